/* reins-computer: a Linux computer behind Sai's control protocol. */
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/credential.h"
#include "base/error.h"
#include "computer/backends/backends.h"
#include "computer/daemon/daemon.h"
#include "computer/daemon/relay.h"
#include "computer/pragma/discovery.h"

#define EXIT_USAGE 2
#define DEFAULT_SCREEN "1280x800"
#define SCREEN_MOST_PIXELS 8192
#define LARGE_BYTES (256 * 1024)

typedef struct {
	gboolean background;
	gboolean stdio;
	gboolean version;
	gboolean pragma;
	char *listen;
	char *screen;
	char *display;
} Arguments;

static gboolean
parse_arguments(Arguments *arguments, int argc, char **argv, GError **error)
{
	const GOptionEntry entries[] = {
		{ "background", 0, 0, G_OPTION_ARG_NONE, &arguments->background,
		  "Serve the user's socket, and return once it is served", NULL },
		{ "stdio", 0, 0, G_OPTION_ARG_NONE, &arguments->stdio,
		  "Join standard input and output to that socket", NULL },
		{ "listen", 0, 0, G_OPTION_ARG_STRING, &arguments->listen,
		  "Serve a loopback port, to those with REINS_COMPUTER_TOKEN", "127.0.0.1:PORT" },
		{ "screen", 0, 0, G_OPTION_ARG_STRING, &arguments->screen,
		  "The size of the private desktop (" DEFAULT_SCREEN ")", "WxH" },
		{ "display", 0, 0, G_OPTION_ARG_STRING, &arguments->display,
		  "Drive this X display instead of a private one", ":N" },
		{ "pragma", 0, 0, G_OPTION_ARG_NONE, &arguments->pragma,
		  "Drive the computer behind Pragma's gateway instead", NULL },
		{ "version", 0, 0, G_OPTION_ARG_NONE, &arguments->version, "Print the version",
		  NULL },
		G_OPTION_ENTRY_NULL,
	};
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_autoptr(GError) mistake = NULL;

	g_option_context_set_summary(context, "A Linux computer behind Sai's control protocol. "
					      "reins starts it when it is needed.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &mistake))
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID, mistake->message);
	else if (argc > 1)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "unexpected \"%s\"", argv[1]);
	else if (arguments->background + arguments->stdio + arguments->version +
			 (arguments->listen != NULL) !=
		 1)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "give one of --background, --stdio and --listen; see --help");
	else if (arguments->screen != NULL && arguments->display != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--screen sizes a private desktop, so it does not go with --display");
	else if (arguments->pragma && (arguments->screen != NULL || arguments->display != NULL))
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--screen and --display do not go with --pragma");
	else
		return TRUE;
	return FALSE;
}

/* Wiped as well as unset, or /proc would still show them to the commands that blocks run. */
static void
forget_secrets(void)
{
	static const char *const patterns[] = {
		"SAI_API_KEY",     "SAPI_API_KEY",   "REINS_COMPUTER_TOKEN",
		"REINS_MODEL_KEY", "REINS_SECRET_*", "PRAGMA_*TOKEN",
	};
	g_auto(GStrv) names = g_listenv();

	for (char **name = names; *name != NULL; name++) {
		for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
			char *value = getenv(*name);
			if (value == NULL || !g_pattern_match_simple(patterns[i], *name))
				continue;
			explicit_bzero(value, strlen(value));
			g_unsetenv(*name);
		}
	}
}

/* A daemon must not hold its starter's pipes open, nor pass on the signals that it ignored. */
static void
drop_inheritance(void)
{
	sigset_t none;

	closefrom(STDERR_FILENO + 1);
	for (int number = 1; number < SIGSYS; number++)
		signal(number, SIG_DFL);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
}

static gboolean
run(const Arguments *arguments, GError **error)
{
	g_autofree char *token = reins_variable_trimmed("REINS_COMPUTER_TOKEN");
	g_autofree char *model_key = reins_variable_trimmed("REINS_MODEL_KEY");
	g_autoptr(ReinsGateway) gateway = arguments->pragma ? reins_gateway_discover(error) : NULL;
	if (arguments->pragma && gateway == NULL)
		return FALSE;
	forget_secrets();

	g_autoptr(ReinsSettings) settings = reins_settings_load(error);
	if (settings == NULL)
		return FALSE;

	ReinsComputerOptions options = {
		.backend = arguments->pragma ? &reins_pragma_backend : &reins_linux_backend,
		.settings = settings,
		.display = arguments->display,
		.model_key = model_key,
		.gateway = gateway,
	};
	const char *screen = arguments->screen != NULL ? arguments->screen : settings->screen;
	if (!reins_size_parse(screen != NULL ? screen : DEFAULT_SCREEN, SCREEN_MOST_PIXELS,
			      &options.screen_width, &options.screen_height, error)) {
		g_prefix_error(error, "the screen's size: ");
		return FALSE;
	}

	if (arguments->listen != NULL && token == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--listen needs a token in REINS_COMPUTER_TOKEN");
		return FALSE;
	}
	if (arguments->listen != NULL)
		return reins_daemon_listen(&options, arguments->listen, token, error);

	g_autoptr(GSocket) connection = reins_daemon_reach(&options, error);
	if (connection != NULL && arguments->stdio)
		reins_relay(connection);
	return connection != NULL;
}

int
main(int argc, char **argv)
{
	Arguments arguments = { 0 };
	g_autoptr(GError) error = NULL;

	drop_inheritance();
	/* Otherwise every worker thread keeps as much as its largest snapshot ever took. */
	mallopt(M_ARENA_MAX, 2);
	mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
	setlocale(LC_CTYPE, "");
	if (parse_arguments(&arguments, argc, argv, &error) && arguments.version)
		g_print("reins-computer " PACKAGE_VERSION "\n");
	else if (error == NULL)
		run(&arguments, &error);
	if (error == NULL)
		return EXIT_SUCCESS;

	g_printerr("reins-computer: %s\n", error->message);
	return g_error_matches(error, REINS_ERROR, REINS_ERROR_INVALID) ? EXIT_USAGE : EXIT_FAILURE;
}
