/* Files, here and on the computer, and the user's own editor. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/paths.h"
#include "ui/commands/table.h"
#include "ui/commands/words.h"
#include "ui/computer/errands.h"
#include "ui/dialogs/confirm.h"

#define SCRIPT_MAX_BYTES (16 * 1024 * 1024)

static gboolean
load(ReinsEditor *editor, const char *path, GError **error)
{
	/* A path of "-" would be the terminal. */
	g_autofree char *whole = g_canonicalize_filename(path, NULL);
	g_autofree char *text = reins_file_read_text(whole, SCRIPT_MAX_BYTES, error);

	if (text != NULL && g_str_has_suffix(text, "\n"))
		text[strlen(text) - 1] = '\0';
	if (text != NULL)
		reins_source_set(editor->source, text, 0);
	return text != NULL;
}

static gboolean
store(const ReinsEditor *editor, const char *path, GError **error)
{
	g_autofree char *text = g_strconcat(editor->buffer->text->str, "\n", NULL);
	return reins_file_write(path, text, strlen(text), error);
}

static void
remember_path(ReinsEditor *editor, const char *path)
{
	g_free(editor->path);
	editor->path = g_strdup(path);
	editor->path_revision = editor->buffer->revision;
}

static void
open_file(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autofree char *path = reins_words_path(order->argument);
	g_autoptr(GError) error = NULL;

	reins_console_edit(console);
	if (load(console->editor, path, &error))
		remember_path(console->editor, path);
	else
		reins_console_complain(console, error);
}

static void
save_file(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsEditor *editor = console->editor;
	g_autofree char *path = *order->argument != '\0' ? reins_words_path(order->argument)
							 : g_strdup(editor->path);
	g_autoptr(GError) error = NULL;

	if (editor->buffer->text->len == 0) {
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"The editor is empty. :script fills it with the blocks that worked.");
	} else if (path == NULL) {
		reins_console_say(console, REINS_ROLE_ERROR, "Name the file: :save FILE");
	} else if (g_strcmp0(path, editor->path) != 0 && !reins_confirm_replacing(console, path)) {
		return;
	} else if (store(editor, path, &error)) {
		remember_path(editor, path);
		reins_console_say(console, REINS_ROLE_SUCCESS, "Saved as %s", path);
	} else {
		reins_console_complain(console, error);
	}
}

static void
on_exited(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
	*(GAsyncResult **)kept = g_object_ref(result);
}

/* The main loop runs meanwhile, and the heartbeats with it. */
static gboolean
run_editor(ReinsTerminal *terminal, const char *path, GError **error)
{
	g_autoptr(GAsyncResult) result = NULL;

	reins_terminal_lend(terminal);
	g_autoptr(GSubprocess) editor = g_subprocess_new(
		G_SUBPROCESS_FLAGS_STDIN_INHERIT, error, "/bin/sh", "-c",
		"eval \"exec ${VISUAL:-${EDITOR:-vi}}\" '\"$1\"'", "sh", path, NULL);
	if (editor != NULL)
		g_subprocess_wait_check_async(editor, NULL, on_exited, &result);
	while (editor != NULL && result == NULL)
		g_main_context_iteration(NULL, TRUE);
	reins_terminal_reclaim(terminal);
	return editor != NULL && g_subprocess_wait_check_finish(editor, result, error);
}

static void
edit_outside(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autofree char *name = g_strdup_printf("block-%d.js", getpid());
	g_autoptr(GError) error = NULL;
	g_autofree char *path = reins_path_runtime(name, &error);

	reins_console_edit(console);
	if (path == NULL || !store(console->editor, path, &error)) {
		reins_console_complain(console, error);
	} else if (run_editor(console->terminal, path, &error) &&
		   load(console->editor, path, &error)) {
		g_unlink(path);
	} else {
		reins_console_say(console, REINS_ROLE_ERROR,
				  "Your editor ($VISUAL, $EDITOR or vi) failed, so the block is "
				  "unchanged: %s. Its file is %s",
				  error->message, path);
	}
}

static char *
last_part(const char *path)
{
	g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
	return g_path_get_basename(slashed);
}

static gboolean
has_one_or_two(ReinsConsole *console, GStrv words)
{
	const gboolean good = g_strv_length(words) == 1 || g_strv_length(words) == 2;

	if (!good)
		reins_console_say(console, REINS_ROLE_ERROR,
				  "Give one or two paths, with quotes around one that has spaces.");
	return good;
}

static void
get(const ReinsOrder *order)
{
	g_auto(GStrv) words = reins_words_split(order->argument);
	if (!has_one_or_two(order->console, words))
		return;

	g_autofree char *name = last_part(words[0]);
	g_autofree char *given = reins_words_path(words[1] != NULL ? words[1] : ".");
	g_autofree char *path = g_file_test(given, G_FILE_TEST_IS_DIR)
					? g_build_filename(given, name, NULL)
					: g_strdup(given);

	if (reins_confirm_replacing(order->console, path))
		reins_errands_get(order->console, words[0], path);
}

/* Tab completes a name that has spaces without quoting it. */
static GStrv
split_unless_a_file(const char *argument)
{
	g_autofree char *whole = reins_words_path(argument + strspn(argument, " "));

	return g_file_test(whole, G_FILE_TEST_IS_REGULAR) ? g_strdupv((char *[]){ whole, NULL })
							  : reins_words_split(argument);
}

static void
put(const ReinsOrder *order)
{
	const gboolean replace =
		strcspn(order->argument, " ") == 2 && g_str_has_prefix(order->argument, "-f");
	g_auto(GStrv) words = split_unless_a_file(order->argument + (replace ? 2 : 0));
	if (!has_one_or_two(order->console, words))
		return;

	g_autofree char *given = reins_words_path(words[0]);
	g_autofree char *path = g_canonicalize_filename(given, NULL);
	g_autofree char *name = g_path_get_basename(path);
	const char *place = words[1] != NULL ? words[1] : "";
	const gboolean is_folder =
		*place == '\0' || g_str_has_suffix(place, "/") || g_str_has_suffix(place, "\\");
	g_autofree char *remote = g_strconcat(place, is_folder ? name : "", NULL);

	reins_errands_put(order->console, path, remote, replace);
}

static const ReinsCommand commands[] = {
	{ "edit", "Alt-E", "Edit the block in $VISUAL or $EDITOR", .run = edit_outside },
	{ "open", NULL, "Read a file into the editor", open_file, .argument = "FILE",
	  .complete = reins_words_complete_path },
	{ "save", NULL, "Write the editor to a file", save_file, .argument = "[FILE]",
	  .complete = reins_words_complete_path },
	{ "get", NULL, "Fetch a file from the computer", get, .argument = "REMOTE [LOCAL]" },
	{ "put", NULL, "Send a file to the computer; -f first replaces", put,
	  .argument = "LOCAL [REMOTE]", .complete = reins_words_complete_path },
	{ 0 },
};

const ReinsCommandGroup reins_file_commands = {
	.title = "Files",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER | REINS_POWER_ACCOUNT,
	.commands = commands,
};
