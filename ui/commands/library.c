/* Code to choose from: the elements in view, the history, the reference, and what has worked. */
#include <string.h>

#include "block/snippet.h"
#include "recording/export/export.h"
#include "ui/commands/table.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/picker.h"
#include "ui/editor/history.h"

static void
search_history(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(GPtrArray) entries = reins_history_load();
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(ReinsListing) listing = reins_listing_new();

	for (guint i = entries->len; i-- > 0;) {
		if (!g_hash_table_add(seen, entries->pdata[i]))
			continue;

		g_autofree char *line = g_strdelimit(g_strdup(entries->pdata[i]), "\n\t", ' ');
		reins_listing_start_clipped(listing, entries->pdata[i]);
		reins_listing_add(listing, REINS_ROLE_TEXT, line);
	}

	const char *code =
		reins_pick(console, &(ReinsPicker){ .title = "History",
						    .listing = listing,
						    .describe = (ReinsDescribeFunc)g_strdup,
						    .description_rows = 5 });
	if (code != NULL) {
		reins_console_edit(console);
		reins_source_set(console->editor->source, code, 0);
	}
}

typedef struct {
	const ReinsOwner *owner;
	const ReinsMember *member;
} Call;

static char *
describe_call(gconstpointer item)
{
	const Call *call = item;
	const ReinsMember *member = call->member;
	g_autofree char *signature = reins_member_signature(call->owner, member);
	GString *text = g_string_new(signature);

	if (member->returns != NULL)
		g_string_append_printf(text, " → %s", member->returns);
	for (const ReinsParameter *each = member->parameters; each != NULL && each->name != NULL;
	     each++)
		g_string_append_printf(text, "\n  %s: %s", each->name, each->help);
	return g_string_free(text, FALSE);
}

static void
list_calls(ReinsListing *listing, GPtrArray *calls, const ReinsOwner *owner)
{
	for (const ReinsMember *member = owner->members; member->name != NULL; member++) {
		g_autofree char *name = reins_member_full_name(owner, member);
		const gboolean billed = member->model != REINS_MODEL_NEVER;

		g_ptr_array_add(calls, g_memdup2(&(Call){ owner, member }, sizeof(Call)));
		reins_listing_start_clipped(listing, calls->pdata[calls->len - 1]);
		reins_listing_printf(listing, REINS_ROLE_CALL, "%-29s ", name);
		reins_listing_add(listing, REINS_ROLE_TEXT, member->summary);
		reins_listing_add(listing, REINS_ROLE_WARNING, billed ? "  $ model" : "");
	}
}

static void
search_reference(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(ReinsListing) listing = reins_listing_new();

	for (const ReinsOwner *const *owner = reins_owners; *owner != NULL; owner++)
		list_calls(listing, calls, *owner);
	reins_listing_set_filter(listing, order->argument);

	const Call *call = reins_pick(console, &(ReinsPicker){ .title = "Simulang",
							       .listing = listing,
							       .describe = describe_call,
							       .description_rows = 7 });
	if (call == NULL)
		return;

	g_autofree char *receiver = call->owner->is_type ? g_ascii_strdown(call->owner->name, -1)
							 : g_strdup(call->owner->name);
	g_autofree char *code =
		g_strconcat(call->member->kind == REINS_MEMBER_ASYNC ? "await " : "", receiver,
			    *receiver != '\0' ? "." : "", call->member->name,
			    reins_completion_opening(call->member), NULL);
	reins_console_offer_line(console, code, 0);
	reins_editor_offer(console->editor, FALSE);
}

static void
list_elements(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const char *handle = console->knowledge->handle;

	if (handle == NULL) {
		reins_console_say(console, REINS_ROLE_WARNING,
				  "Keep a page or an app in a variable first: var page = await "
				  "machine.browser.newtab(URL), or machine.launch(NAME).");
		return;
	}

	g_autofree char *code = reins_snippet_elements(handle);
	if (reins_runner_run(console, code))
		reins_console_focus(console, REINS_PANE_RESULT);
}

static void
warn(const char *message, gpointer console)
{
	reins_console_note(console, message);
}

static char *
export_script(ReinsConsole *console, GError **error)
{
	g_autoptr(ReinsWriter) blocks = reins_timeline_gather(console->timeline, error);
	if (blocks == NULL)
		return NULL;

	g_autofree char *script = NULL;
	size_t length;
	const ReinsExport export = { .recording = reins_writer_recording(blocks),
				     .out = open_memstream(&script, &length),
				     .warn = warn,
				     .warn_data = console };
	const gboolean written = reins_export_script(&export, error);

	fclose(export.out);
	return written ? g_strchomp(g_steal_pointer(&script)) : NULL;
}

static void
gather_script(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(GError) error = NULL;
	g_autofree char *script = export_script(console, &error);

	if (script == NULL) {
		reins_console_complain(console, error);
		return;
	}
	reins_console_offer_line(console, script, strlen(script));
	reins_console_say(console, REINS_ROLE_TEXT,
			  "These are the blocks that worked. :save FILE keeps them.");
}

static const ReinsCommand commands[] = {
	{ "elements", "Alt-O", "List the elements of the page or app, to choose from",
	  list_elements, .label = "elements" },
	{ "history", "Ctrl-R", "Search the blocks that you have run", search_history,
	  .label = "history" },
	{ "reference", "Alt-H", "Search Simulang's calls", search_reference, .label = "reference",
	  .argument = "[WORD]" },
	{ "script", NULL, "Gather the blocks that worked into the editor", .run = gather_script },
	{ 0 },
};

const ReinsCommandGroup reins_library_commands = {
	.title = "Finding code",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
