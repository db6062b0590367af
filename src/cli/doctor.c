/* "reins doctor": what reins finds around it, and how to mend what is amiss. */
#include <stdio.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/target.h"
#include "ui/terminal/inquiry.h"

typedef enum {
	GOOD,
	COULD_BE_BETTER,
	BROKEN
} Health;

typedef struct {
	const char *names; /* any one of them will do */
	const char *purpose;
	const char *package;
	Health without;
} Helper;

static const Helper helpers[] = {
	{ "Xvfb", "the private desktop", "xvfb", BROKEN },
	{ "openbox", "its windows", "openbox", BROKEN },
	{ "dbus-daemon", "its apps' element trees", "dbus-daemon and at-spi2-core", BROKEN },
	{ REINS_USUAL_BROWSERS, "machine.browser", "chromium", COULD_BE_BETTER },
	{ "tesseract", "finding text by sight", "tesseract-ocr", COULD_BE_BETTER },
};

G_GNUC_PRINTF(3, 4)
static Health
report(Health health, const char *topic, const char *format, ...)
{
	static const char *const words[] = { "ok", "note", "FAIL" };
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *finding = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *visible = reins_text_visible_line(finding);
	printf("%-5s %-10s %s\n", words[health], topic, visible);
	return health;
}

static Health
check_terminal(const ReinsOverride *override)
{
	g_autoptr(GError) error = NULL;
	ReinsProbe probe;

	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return report(COULD_BE_BETTER, "terminal", "not checked, as this is no terminal");
	if (!reins_terminal_inquire(override, &probe, &error))
		return report(BROKEN, "terminal", "%s", error->message);

	const ReinsVerdict verdict = reins_probe_verdict(&probe);
	report(probe.utf8 ? GOOD : COULD_BE_BETTER, "terminal", "%s, %d colours, %s",
	       *probe.name != '\0' ? probe.name : g_getenv("TERM"), probe.colours,
	       probe.utf8 ? "UTF-8" : "ASCII borders; a UTF-8 locale looks better");
	report(verdict.advice == NULL ? GOOD : COULD_BE_BETTER, "pictures", "%s, since %s. %s",
	       reins_graphics_name(verdict.graphics), verdict.reason,
	       verdict.advice != NULL ? verdict.advice : "");
	if (verdict.graphics == REINS_GRAPHICS_SIXEL) {
		const ReinsCanvas most = reins_probe_canvas(&probe, 0, 0, G_MAXINT16, G_MAXINT16);
		report(most.colours < 256 ? COULD_BE_BETTER : GOOD, "sixel",
		       "%d colours, up to %dx%d pixels", most.colours, most.width, most.height);
	}
	report(verdict.cell_guessed ? COULD_BE_BETTER : GOOD, "cell", "%dx%d pixels%s",
	       verdict.cell.width, verdict.cell.height,
	       verdict.cell_guessed ? ", a guess; --cell WxH sets it" : "");
	return report(GOOD, "mouse",
		      probe.pixel_mouse ? "points at pixels"
					: "points at cells; the crosshair is exact");
}

static Health
check_helper(const Helper *helper, const char *names)
{
	g_autofree char *path = reins_path_of_program(names);

	if (path != NULL)
		return report(GOOD, "program", "%s, for %s", path, helper->purpose);
	return report(helper->without, "program", "%.*s is missing, for %s. On Debian, install %s.",
		      (int)strcspn(names, "|"), names, helper->purpose, helper->package);
}

static Health
check_helpers(const ReinsSettings *settings)
{
	Health worst = GOOD;

	for (gsize i = 0; i < G_N_ELEMENTS(helpers); i++) {
		const gboolean chosen = settings->browser != NULL &&
					g_str_equal(helpers[i].names, REINS_USUAL_BROWSERS);
		const Health health =
			check_helper(&helpers[i], chosen ? settings->browser : helpers[i].names);

		worst = MAX(worst, health);
	}
	return worst;
}

static Health
check_account(ReinsClient *client, const ReinsTarget *target)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) account =
		reins_client_call_and_wait(client, REINS_ROUTE_ACCOUNT, NULL, &error);
	if (account == NULL)
		return report(BROKEN, "account", "%s", error->message);

	const cJSON *dollars = reins_json_member(reins_json_member(account, "credits"), "usd");
	g_autofree char *credit =
		cJSON_IsNumber(dollars) ? g_strdup_printf(", $%.2f of credit", dollars->valuedouble)
					: NULL;
	report(GOOD, "account", "plan %s%s",
	       reins_json_string(reins_json_member(account, "plan"), "title", "unknown"),
	       credit != NULL ? credit : "");

	g_autoptr(ReinsMachine) machine = reins_target_machine(target, client, &error);
	return machine != NULL ? report(GOOD, "computer", "%s, %s, %s", machine->name, machine->os,
					machine->state)
			       : report(COULD_BE_BETTER, "computer", "%s", error->message);
}

static Health
check_computer(const ReinsTarget *target, const ReinsSettings *settings)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsClient) client = reins_target_connect(target, &error);
	if (client == NULL)
		return report(BROKEN, "key", "%s", error->message);

	const ReinsEndpoint *endpoint = reins_client_endpoint(client);
	const gboolean on_sai = endpoint->kind == REINS_ENDPOINT_SAI;
	g_autoptr(cJSON) body = reins_client_call_and_wait(client, REINS_ROUTE_AUTH, NULL, &error);

	if (body == NULL)
		return report(BROKEN, on_sai ? "key" : "computer", "%s", error->message);
	if (on_sai) {
		report(GOOD, "key", "%s accepts it", endpoint->url);
		return check_account(client, target);
	}
	report(GOOD, "computer", "%s answers; with SAI_API_KEY, Sai's can be used too",
	       reins_endpoint_name(endpoint));
	return endpoint->kind == REINS_ENDPOINT_LOCAL ? check_helpers(settings) : GOOD;
}

ReinsExit
reins_cli_doctor(int argc, char **argv)
{
	g_auto(ReinsLookOptions) look = { 0 };
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;
	g_autofree GOptionEntry *entries = reins_look_entries(&look, NULL);
	const ReinsUsage usage = {
		NULL, "Check the terminal, the key, the computer and the programs it needs.",
		entries
	};

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error) ||
	    !reins_look_options_settle(&look, &error))
		return reins_cli_fail(error);

	const Health terminal = check_terminal(&look.override);
	const Health computer = check_computer(&target, look.settings);
	if (computer == BROKEN)
		return REINS_EXIT_COMPUTER;
	return terminal == BROKEN ? REINS_EXIT_USAGE : REINS_EXIT_DONE;
}
