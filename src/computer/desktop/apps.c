#include "computer/desktop/apps.h"

#include <gio/gdesktopappinfo.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/json.h"
#include "computer/desktop/internal.h"
#include "computer/desktop/program.h"
#include "computer/waiting.h"

#define WINDOW_SECONDS 30
/* For a window from another process, once the one started has ended. */
#define HAND_OVER_SECONDS 3
#define LOOK_SECONDS 0.01

/* What scripts written for other systems call the commonest kinds, as menu categories. */
static const char *const kinds[][2] = {
	{ "notepad", "TextEditor;" },        { "textedit", "TextEditor;" },
	{ "editor", "TextEditor;" },         { "text editor", "TextEditor;" },
	{ "calc", "Calculator;" },           { "calculator", "Calculator;" },
	{ "terminal", "TerminalEmulator;" }, { "cmd", "TerminalEmulator;" },
	{ "explorer", "FileManager;" },      { "finder", "FileManager;" },
	{ "files", "FileManager;" },
};

GList *
reins_apps_installed(void)
{
	g_autolist(GAppInfo) all = g_app_info_get_all();
	GList *shown = NULL;

	for (const GList *at = all; at != NULL; at = at->next) {
		if (g_app_info_should_show(at->data) &&
		    !g_desktop_app_info_get_boolean(at->data, "Terminal"))
			shown = g_list_prepend(shown, g_object_ref(at->data));
	}
	return shown;
}

static gboolean
mentions(const char *text, const char *name)
{
	return text != NULL && strlen(name) >= 3 && g_str_match_string(name, text, TRUE);
}

static gboolean
is_of_kind(GDesktopAppInfo *app, const char *name)
{
	const char *categories = g_desktop_app_info_get_categories(app);
	const char *description = g_app_info_get_description(G_APP_INFO(app));

	for (gsize i = 0; categories != NULL && i < G_N_ELEMENTS(kinds); i++) {
		if (g_ascii_strcasecmp(kinds[i][0], name) != 0)
			continue;
		/* Not every calculator is filed as one. */
		return strstr(categories, kinds[i][1]) != NULL ||
		       (g_str_has_prefix(kinds[i][0], "calc") && mentions(description, "calculat"));
	}
	return FALSE;
}

/* From 0, for not at all. */
static int
fitness(GAppInfo *app, const char *name)
{
	if (g_ascii_strcasecmp(g_app_info_get_name(app), name) == 0)
		return 3;
	if (is_of_kind(G_DESKTOP_APP_INFO(app), name))
		return 2;
	return mentions(g_app_info_get_name(app), name) ||
	       mentions(g_desktop_app_info_get_generic_name(G_DESKTOP_APP_INFO(app)), name);
}

/* The entry's command, less the places for files. */
static char **
entry_command(GAppInfo *app)
{
	g_auto(GStrv) words = NULL;
	if (g_app_info_get_commandline(app) == NULL ||
	    !g_shell_parse_argv(g_app_info_get_commandline(app), NULL, &words, NULL))
		return NULL;

	g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
	for (char **word = words; *word != NULL; word++) {
		if (word == words || **word != '%')
			g_strv_builder_add(argv, *word);
	}
	return g_strv_builder_end(argv);
}

/* A program that is given arguments, such as python3 or libreoffice, may stand for many apps. */
static char *
entry_mark(GDesktopAppInfo *app, char **argv)
{
	const char *class_name = g_desktop_app_info_get_startup_wm_class(app);
	const char *id = g_app_info_get_id(G_APP_INFO(app));

	if (argv[1] == NULL)
		return g_strdup(argv[0]);
	return class_name != NULL ? g_strdup(class_name)
				  : g_strndup(id, strlen(id) - strlen(".desktop"));
}

/* Also sets *@mark, to the program or the class by which the app's windows are known. */
static char **
find_command(const char *name, char **mark)
{
	g_autofree char *lower = g_ascii_strdown(name, -1);
	const char *const spellings[] = { name, lower };

	for (gsize i = 0; i < G_N_ELEMENTS(spellings) && !g_str_equal(lower, "editor"); i++) {
		*mark = g_find_program_in_path(spellings[i]);
		if (*mark != NULL)
			return g_strdupv((char *[]){ *mark, NULL });
	}

	g_autolist(GAppInfo) apps = reins_apps_installed();
	GAppInfo *best = NULL;
	for (const GList *at = apps; at != NULL; at = at->next) {
		if (fitness(at->data, name) > (best != NULL ? fitness(best, name) : 0))
			best = at->data;
	}
	char **argv = best != NULL ? entry_command(best) : NULL;
	*mark = argv != NULL ? entry_mark(G_DESKTOP_APP_INFO(best), argv) : g_strdup(name);
	return argv;
}

static gboolean
is_called(const ReinsWindow *window, const char *program)
{
	g_autofree char *name = g_path_get_basename(program);
	g_autofree char *link = g_strdup_printf("/proc/%d/exe", window->pid);
	g_autofree char *running = g_file_read_link(link, NULL);
	g_autofree char *real = realpath(program, NULL);

	return g_ascii_strcasecmp(window->instance, name) == 0 ||
	       g_ascii_strcasecmp(window->class_name, name) == 0 ||
	       (real != NULL && g_strcmp0(running, real) == 0);
}

static gboolean
has_id(gconstpointer window, gconstpointer wanted)
{
	return ((const ReinsWindow *)window)->id == ((const ReinsWindow *)wanted)->id;
}

/* What marks the window that is wanted. */
typedef struct {
	const char *program;
	int session;          /* of the process started, or 0 */
	GPtrArray *before;    /* the windows that were there when it was */
	gboolean handed_over; /* it has ended, so any new window is taken for its work */
} Wanted;

static gboolean
is_wanted(const ReinsWindow *window, const Wanted *wanted)
{
	if (is_called(window, wanted->program))
		return TRUE;
	if (wanted->before == NULL ||
	    g_ptr_array_find_with_equal_func(wanted->before, window, has_id, NULL))
		return FALSE;
	return window->pid == 0 || getsid(window->pid) == wanted->session || wanted->handed_over;
}

/* Returns all the windows, and in *@found a focused copy of the one wanted, if it is there. */
static GPtrArray *
look(ReinsComputer *computer, const Wanted *wanted, ReinsWindow **found, GCancellable *cancellable,
     GError **error)
{
	g_autoptr(ReinsDesktop) desktop = reins_desktop_hold(computer, cancellable, error);
	GPtrArray *windows = desktop != NULL ? reins_windows_list(desktop, error) : NULL;

	for (guint i = 0; windows != NULL && i < windows->len && *found == NULL; i++) {
		const ReinsWindow *window = windows->pdata[i];
		/* A failure is passed over: a splash screen takes no focus, and may vanish. */
		if (is_wanted(window, wanted) && reins_window_focus(desktop, window->id, NULL)) {
			*found = reins_window_get(desktop, window->id, NULL);
			desktop->last_input = g_get_monotonic_time();
		}
	}
	return windows;
}

static gboolean
has_failed(GSubprocess *process)
{
	return !reins_program_is_running(process) && !g_subprocess_get_successful(process);
}

static ReinsWindow *
start(ReinsComputer *computer, char **argv, Wanted *wanted, GCancellable *cancellable,
      GError **error)
{
	g_auto(GStrv) environment = reins_computer_environment(computer);
	g_autofree char *log = g_build_filename(reins_computer_folder(computer), "app.log", NULL);
	g_autoptr(GSubprocess) process =
		reins_program_start((const char *const *)argv, environment, log, NULL, error);
	if (process == NULL)
		return NULL;

	gint64 deadline = reins_deadline(WINDOW_SECONDS);
	wanted->session = reins_program_pid(process);
	while (g_get_monotonic_time() < deadline && !has_failed(process)) {
		ReinsWindow *found = NULL;
		g_autoptr(GPtrArray) windows = look(computer, wanted, &found, cancellable, error);
		if (windows == NULL || found != NULL ||
		    !reins_sleep(LOOK_SECONDS, cancellable, error))
			return found;
		if (!wanted->handed_over && !reins_program_is_running(process)) {
			wanted->handed_over = TRUE;
			deadline = reins_deadline(HAND_OVER_SECONDS);
		}
	}

	g_autofree char *reason = reins_program_last_words(log);
	if (reins_program_is_running(process))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "%s showed no window within %d s", argv[0], WINDOW_SECONDS);
	else
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "%s ended without showing a window: %s", argv[0], reason);
	return NULL;
}

ReinsWindow *
reins_app_open(ReinsComputer *computer, const char *name, GCancellable *cancellable, GError **error)
{
	if (*name == '\0') {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "the app's name is empty");
		return NULL;
	}

	g_autofree char *mark = NULL;
	g_auto(GStrv) argv = find_command(name, &mark);
	Wanted wanted = { .program = mark };
	ReinsWindow *found = NULL;
	g_autoptr(GPtrArray) before = look(computer, &wanted, &found, cancellable, error);
	if (before == NULL || found != NULL)
		return found;

	if (argv == NULL) {
		g_autofree char *quoted = reins_json_quote(name);
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "no app called %s is installed; to give a program arguments, use "
			    "machine.exec({ command: 'program arguments &' })",
			    quoted);
		return NULL;
	}
	wanted.before = before;
	return start(computer, argv, &wanted, cancellable, error);
}
