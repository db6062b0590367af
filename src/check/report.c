#include "check/report.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

#define SHOWN_CHARACTERS 400
#define WHY_SKIPPED "it did not succeed when it was recorded"
#define WHY_NOT_RUN "the check stopped before it"

static const char *const verdict_names[] = { "not run", "skipped", "passed", "differed", "broken" };

static void
print_side(const char *name, const char *text)
{
	g_autofree char *visible = reins_text_visible_line(text);
	g_autofree char *start =
		g_utf8_substring(visible, 0, MIN(g_utf8_strlen(visible, -1), SHOWN_CHARACTERS));

	printf("  %-10s%s%s\n", name, start, strlen(start) < strlen(visible) ? "…" : "");
}

static void
text_step(const ReinsCheck *check, guint number)
{
	static const char *const marks[] = { "", "skip", "ok", "FAIL", "LOST" };
	const ReinsStep *step = &check->steps[number - 1];

	printf("%-4s %3u  %s", marks[step->verdict], number, step->title);
	if (step->verdict != REINS_VERDICT_SKIPPED)
		printf("  (%.2f s)", (double)step->duration_ms / 1000);
	putchar('\n');
}

static void
text_finish(const ReinsCheck *check, const char *computer)
{
	g_autofree char *path = reins_text_visible_line(check->recording->path);
	g_autofree char *name = reins_text_visible_line(computer);

	if (check->difference != NULL) {
		g_autofree char *what = reins_text_visible_line(check->difference->what);
		printf("\nBlock %u differs in %s.\n", check->reached, what);
		print_side("expected:", check->difference->expected);
		print_side("actual:", check->difference->actual);
	}
	printf("\n%s on %s: %u passed", path, name, reins_check_tally(check, REINS_VERDICT_PASSED));
	for (int verdict = REINS_VERDICT_BROKEN; verdict >= 0; verdict--) {
		const guint tally = reins_check_tally(check, verdict);
		if (tally > 0 && verdict != REINS_VERDICT_PASSED)
			printf(", %u %s", tally, verdict_names[verdict]);
	}
	putchar('\n');
}

static void
print_yaml(const char *key, const char *text)
{
	g_autofree char *quoted = reins_json_quote(text);
	printf("  %s: %s\n", key, quoted);
}

static void
tap_step(const ReinsCheck *check, guint number)
{
	const ReinsStep *step = &check->steps[number - 1];
	const gboolean failed = step->verdict > REINS_VERDICT_PASSED;
	g_autoptr(GString) title = g_string_new(step->title);

	if (number == 1)
		printf("TAP version 13\n1..%u\n", check->count);
	g_string_replace(title, "\\", "\\\\", 0);
	g_string_replace(title, "#", "\\#", 0);
	if (step->verdict < REINS_VERDICT_PASSED)
		g_string_append_printf(title, " # SKIP %s",
				       step->verdict == REINS_VERDICT_SKIPPED ? WHY_SKIPPED
									      : WHY_NOT_RUN);
	printf("%sok %u - %s\n", failed ? "not " : "", number, title->str);
	if (!failed)
		return;

	puts("  ---");
	print_yaml("message",
		   check->trouble != NULL ? check->trouble->message : check->difference->what);
	if (check->difference != NULL) {
		print_yaml("expected", check->difference->expected);
		print_yaml("actual", check->difference->actual);
	}
	puts("  ...");
}

static void
tap_finish(const ReinsCheck *check, const char *computer G_GNUC_UNUSED)
{
	for (guint number = check->reached + 1; number <= check->count; number++)
		tap_step(check, number);
}

/* XML cannot hold control characters, escaped or not. */
static void
print_xml(const char *before, const char *text, const char *after)
{
	g_autofree char *visible = reins_text_visible(text);
	g_autoptr(GString) allowed = g_string_new(visible);

	g_string_replace(allowed, "\xef\xbf\xbe", "\\ufffe", 0);
	g_string_replace(allowed, "\xef\xbf\xbf", "\\uffff", 0);
	g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
	printf("%s%s%s", before, escaped, after);
}

static void
junit_case(const ReinsCheck *check, guint number)
{
	const ReinsStep *step = &check->steps[number - 1];

	print_xml("    <testcase classname=\"", check->recording->path, "\"");
	printf(" time=\"%.3f\" name=\"block %u: ", (double)step->duration_ms / 1000, number);
	print_xml("", step->title, "\">");
	if (step->verdict < REINS_VERDICT_PASSED) {
		print_xml("<skipped message=\"",
			  step->verdict == REINS_VERDICT_SKIPPED ? WHY_SKIPPED : WHY_NOT_RUN,
			  "\"/>");
	} else if (step->verdict == REINS_VERDICT_BROKEN) {
		print_xml("<error message=\"", check->trouble->message, "\"/>");
	} else if (step->verdict == REINS_VERDICT_DIFFERED) {
		print_xml("<failure message=\"It differs in ", check->difference->what, "\">");
		print_xml("expected: ", check->difference->expected, "\n");
		print_xml("actual:   ", check->difference->actual, "</failure>");
	}
	puts("</testcase>");
}

static void
junit_finish(const ReinsCheck *check, const char *computer)
{
	puts("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>");
	print_xml("  <testsuite name=\"", check->recording->path, "\"");
	print_xml(" hostname=\"", computer, "\"");
	printf(" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n", check->count,
	       reins_check_tally(check, REINS_VERDICT_DIFFERED),
	       reins_check_tally(check, REINS_VERDICT_BROKEN),
	       reins_check_tally(check, REINS_VERDICT_SKIPPED) +
		       reins_check_tally(check, REINS_VERDICT_NOT_RUN));
	for (guint number = 1; number <= check->count; number++)
		junit_case(check, number);
	puts("  </testsuite>\n</testsuites>");
}

static void
json_finish(const ReinsCheck *check, const char *computer)
{
	g_autoptr(cJSON) report = cJSON_CreateObject();

	cJSON_AddStringToObject(report, "recording", check->recording->path);
	cJSON_AddStringToObject(report, "computer", computer);
	cJSON_AddBoolToObject(report, "passed",
			      check->difference == NULL && check->trouble == NULL);
	if (check->trouble != NULL)
		cJSON_AddStringToObject(report, "error", check->trouble->message);
	if (check->difference != NULL) {
		cJSON *difference = cJSON_AddObjectToObject(report, "difference");
		cJSON_AddNumberToObject(difference, "block", check->reached);
		cJSON_AddStringToObject(difference, "what", check->difference->what);
		cJSON_AddStringToObject(difference, "expected", check->difference->expected);
		cJSON_AddStringToObject(difference, "actual", check->difference->actual);
	}

	cJSON *blocks = cJSON_AddArrayToObject(report, "blocks");
	for (guint i = 0; i < check->count; i++) {
		cJSON *block = cJSON_CreateObject();
		cJSON_AddNumberToObject(block, "block", i + 1);
		cJSON_AddStringToObject(block, "title", check->steps[i].title);
		cJSON_AddStringToObject(block, "verdict", verdict_names[check->steps[i].verdict]);
		cJSON_AddNumberToObject(block, "durationMs", (double)check->steps[i].duration_ms);
		cJSON_AddItemToArray(blocks, block);
	}
	g_autofree char *json = reins_json_print(report);
	puts(json);
}

const ReinsReport *
reins_report_find(const char *name, GError **error)
{
	static const ReinsReport reports[] = {
		{ "text", text_step, text_finish },
		{ "tap", tap_step, tap_finish },
		{ "junit", NULL, junit_finish },
		{ "json", NULL, json_finish },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
		if (g_str_equal(reports[i].name, name))
			return &reports[i];
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "--format takes text, tap, junit or json, not \"%s\".", name);
	return NULL;
}
