#include "computer/browser/launch.h"

#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"
#include "computer/desktop/desktop.h"
#include "computer/desktop/program.h"
#include "computer/script.h"

/* For services with no switch to turn them off: an unknown scheme never reaches the network. */
#define NOWHERE "nowhere://none/"

static const char *const switches[] = {
	"--remote-debugging-pipe",
	"--start-maximized",
	"--ozone-platform=x11",
	"--disable-gpu",
	"--disk-cache-size=50000000",

	/* Nothing comes between a script and its page. */
	"--no-first-run",
	"--no-default-browser-check",
	"--test-type",
	"--password-store=basic",
	"--hide-crash-restore-bubble",
	"--disable-search-engine-choice-screen",
	"--disable-hang-monitor",
	"--disable-prompt-on-repost",
	"--disable-popup-blocking",
	"--disable-smooth-scrolling",
	"--disable-back-forward-cache",
	"--allow-pre-commit-input",
	"--disable-background-timer-throttling",
	"--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection",

	/* The browser makes no requests of its own. */
	"--disable-background-networking",
	"--disable-component-update",
	"--disable-component-extensions-with-background-pages",
	"--disable-default-apps",
	"--disable-extensions",
	"--disable-sync",
	"--disable-breakpad",
	"--disable-domain-reliability",
	"--disable-field-trial-config",
	"--disable-client-side-phishing-detection",
	("--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,"
	 "NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,PaintHolding,HttpsUpgrades,"
	 "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
	 "DeferRendererTasksAfterInput"),
	("--gcm-checkin-url=" NOWHERE),
	("--gaia-config-contents={\"urls\":{\"list_accounts_url\":{\"url\":\"" NOWHERE "\"}}}"),
	("--component-updater=url-source=" NOWHERE),
	NULL,
};

static char *
find_program(const char *chosen, GError **error)
{
	char *path = reins_path_of_program(chosen != NULL ? chosen : REINS_USUAL_BROWSERS);

	if (path != NULL)
		return path;
	if (chosen != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the browser named in settings.ini, %s, is not a program", chosen);
	else
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_FAILED,
			"no browser is installed: install Chromium (Debian's package: chromium), "
			"or name one as browser under [computer] in settings.ini");
	return NULL;
}

static gboolean
prepare_profile(const char *profile, GError **error)
{
	g_autofree char *folder = g_build_filename(profile, "Default", NULL);
	g_autofree char *path = g_build_filename(folder, "Preferences", NULL);

	g_mkdir_with_parents(folder, 0700);
	return g_file_set_contents_full(path, reins_script("browser/preferences.json"), -1,
					G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static char *
log_path(ReinsComputer *computer)
{
	return g_build_filename(reins_computer_folder(computer), "browser.log", NULL);
}

GSubprocess *
reins_browser_launch(ReinsComputer *computer, int *channel, GCancellable *cancellable,
		     GError **error)
{
	g_autofree char *program =
		find_program(reins_computer_options(computer)->settings->browser, error);
	g_autofree char *profile =
		g_build_filename(reins_computer_folder(computer), "browser", NULL);
	if (program == NULL || !prepare_profile(profile, error) ||
	    !reins_desktop_prepare(computer, cancellable, error))
		return NULL;

	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_autofree char *profile_switch = g_strconcat("--user-data-dir=", profile, NULL);
	g_strv_builder_add_many(builder, program, profile_switch, NULL);
	g_strv_builder_addv(builder, (const char **)switches);
	if (geteuid() == 0)
		g_strv_builder_add(builder, "--no-sandbox"); /* it will not run as root with one */
	g_strv_builder_add(builder, "about:blank");

	g_auto(GStrv) argv = g_strv_builder_end(builder);
	/* Crash dumps would otherwise go among those of the user's own browser. */
	g_auto(GStrv) environment = g_environ_setenv(reins_computer_environment(computer),
						     "CHROME_CONFIG_HOME", profile, TRUE);
	g_autofree char *log = log_path(computer);
	return reins_program_start((const char *const *)argv, environment, log, channel, error);
}

char *
reins_browser_last_words(ReinsComputer *computer)
{
	g_autofree char *log = log_path(computer);
	return reins_program_last_words(log);
}
