#include "cli/target.h"

#include <signal.h>
#include <string.h>

#include "base/credential.h"
#include "base/error.h"
#include "base/settings.h"
#include "cli/command.h"

#define LARGEST_SCREEN_SIDE 8192

/* Their values are file names to GLib, so that it takes the bytes as they are in any locale. */
static const struct {
	GOptionEntry entry;
	gsize offset;
} options[] = {
	{ { "machine", 'm', 0, G_OPTION_ARG_FILENAME, NULL, "A Sai computer (needs SAI_API_KEY)",
	    "ID-or-NAME" },
	  offsetof(ReinsTarget, machine) },
	{ { "local", 0, 0, G_OPTION_ARG_NONE, NULL,
	    "A private desktop here (the default with no key)", NULL },
	  offsetof(ReinsTarget, local) },
	{ { "ssh", 0, 0, G_OPTION_ARG_FILENAME, NULL, "A private desktop on another Linux machine",
	    "[USER@]HOST" },
	  offsetof(ReinsTarget, host) },
	{ { "pragma", 0, 0, G_OPTION_ARG_NONE, NULL, "The Mac or PC behind Pragma's gateway",
	    NULL },
	  offsetof(ReinsTarget, pragma) },
	{ { "screen", 0, 0, G_OPTION_ARG_FILENAME, NULL, "The size of a private desktop", "WxH" },
	  offsetof(ReinsTarget, screen) },
	{ { "display", 0, 0, G_OPTION_ARG_FILENAME, NULL,
	    "Drive this X display instead of a private one", ":N" },
	  offsetof(ReinsTarget, display) },
};

void
reins_target_clear(ReinsTarget *target)
{
	g_free(target->machine);
	g_free(target->host);
	g_free(target->screen);
	g_free(target->display);
}

static int
words_taken_by(const char *word)
{
	for (gsize i = 0; word != NULL && i < G_N_ELEMENTS(options); i++) {
		const GOptionEntry *entry = &options[i].entry;
		const char short_form[] = { '-', entry->short_name, '\0' };
		g_autofree char *long_form = g_strconcat("--", entry->long_name, NULL);

		if (strcmp(word, long_form) == 0 ||
		    (entry->short_name != 0 && strcmp(word, short_form) == 0))
			return entry->arg == G_OPTION_ARG_NONE ? 1 : 2;
		if (g_str_has_prefix(word, long_form) && word[strlen(long_form)] == '=')
			return 1;
	}
	return 0;
}

int
reins_target_count_options(char *const *words)
{
	int count = 0;
	int taken;

	while ((taken = words_taken_by(words[count])) > 0 && words[count + taken - 1] != NULL)
		count += taken;
	return count;
}

static gboolean
check(const ReinsTarget *target, GError **error)
{
	const char *mistake = NULL;
	const int chosen = (target->machine != NULL) + (target->host != NULL) + !!target->local +
			   !!target->pragma;
	int width, height;

	if (chosen > 1)
		mistake = "Give only one of -m, --local, --ssh and --pragma.";
	else if (target->machine != NULL && (target->screen != NULL || target->display != NULL))
		mistake = "--screen and --display do not apply to a Sai computer.";
	else if (target->pragma && (target->screen != NULL || target->display != NULL))
		mistake = "--screen and --display do not apply to Pragma.";
	else if (target->screen != NULL && target->display != NULL)
		mistake = "--screen sizes a private desktop, so it does not go with --display.";
	else if (target->host != NULL && (*target->host == '\0' || *target->host == '-'))
		mistake = "--ssh takes [USER@]HOST.";

	if (mistake != NULL) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID, mistake);
		return FALSE;
	}
	return target->screen == NULL ||
	       reins_size_parse(target->screen, LARGEST_SCREEN_SIDE, &width, &height, error);
}

gboolean
reins_target_parse(ReinsTarget *target, const ReinsUsage *usage, int *argc, char ***argv,
		   GError **error)
{
	GOptionEntry entries[G_N_ELEMENTS(options) + 1] = { 0 };

	for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
		entries[i] = options[i].entry;
		entries[i].arg_data = G_STRUCT_MEMBER_P(target, options[i].offset);
	}
	return reins_usage_parse(usage, entries, argc, argv, error) && check(target, error);
}

static GStrv
computer_options(const ReinsTarget *target)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	if (target->screen != NULL)
		g_strv_builder_add_many(words, "--screen", target->screen, NULL);
	if (target->display != NULL)
		g_strv_builder_add_many(words, "--display", target->display, NULL);
	return g_strv_builder_end(words);
}

static ReinsEndpoint *
choose_endpoint(const ReinsTarget *target, const char *key, GError **error)
{
	if (target->machine != NULL && key == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "-m names a Sai computer, and SAI_API_KEY is not set. Set it, or use "
			    "--local.");
		return NULL;
	}
	if (target->pragma)
		return reins_endpoint_new_pragma();
	if (key == NULL || target->local || target->host != NULL || target->screen != NULL ||
	    target->display != NULL)
		return reins_endpoint_new_computer(target->host, computer_options(target));
	return reins_endpoint_new_sai(g_getenv("SAI_API_URL"), key, error);
}

ReinsClient *
reins_target_connect(const ReinsTarget *target, GError **error)
{
	g_autofree char *key = reins_variable_trimmed("SAI_API_KEY");
	ReinsEndpoint *endpoint = choose_endpoint(target, key, error);

	g_unsetenv("SAI_API_KEY");
	if (endpoint == NULL)
		return NULL;

	/* A connection that the far end has closed is an error to report, not a reason to die. */
	signal(SIGPIPE, SIG_IGN);
	ReinsClient *client = reins_client_new(endpoint);
	reins_client_on_wait(client, reins_cli_say, NULL);
	return client;
}

ReinsMachine *
reins_target_machine(const ReinsTarget *target, ReinsClient *client, GError **error)
{
	ReinsMachine *only = reins_machine_of_endpoint(reins_client_endpoint(client));
	if (only != NULL)
		return only;

	g_autoptr(cJSON) body =
		reins_client_call_and_wait(client, REINS_ROUTE_MACHINES, NULL, error);
	if (body == NULL)
		return NULL;

	g_autoptr(GPtrArray) machines = reins_machines_parse(body);
	return reins_machines_choose(machines, target->machine, error);
}
