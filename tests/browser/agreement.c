/*
 * Our roles and names beside Chromium's own accessibility tree, on HTML that we did not write.
 * The judge is a second Chromium, which this program drives itself.
 */
#include <string.h>

#include "computer/browser/cdp.h"
#include "computer/desktop/program.h"
#include "tests/support/scripted.h"

#define LEAST_AGREEMENT 0.98
#define SOME_ELEMENTS 500

typedef struct {
	const char *folder;
	const char *pages[12];
} Manual;

static const Manual python = {
	"/usr/share/doc/python3-doc/html",
	{ "index.html", "search.html", "library/json.html", "library/functions.html",
	  "tutorial/classes.html", "reference/expressions.html", "py-modindex.html",
	  "howto/logging.html" },
};
static const Manual sqlite = {
	"/usr/share/doc/sqlite3",
	{ "index.html", "docs.html", "lang_select.html", "pragma.html", "c3ref/open.html",
	  "datatype3.html", "wal.html", "faq.html" },
};

/* Links and controls: each role as Chromium calls it, then as ARIA does if that differs. */
static const char *const roles[][2] = {
	{ "link" },
	{ "button" },
	{ "textbox" },
	{ "searchbox" },
	{ "checkbox" },
	{ "radio" },
	{ "combobox" },
	{ "listbox" },
	{ "slider" },
	{ "spinbutton" },
	{ "tab" },
	{ "DisclosureTriangle", "button" },
	{ "doc-noteref", "link" },
	{ "doc-backlink", "link" },
};

typedef struct {
	GSubprocess *process;
	ReinsCdp *cdp;
	char *session;
	gboolean loaded;
} Judge;

static void
hear(gpointer data, const char *session G_GNUC_UNUSED, const char *event,
     const cJSON *parameters G_GNUC_UNUSED)
{
	((Judge *)data)->loaded |= g_str_equal(event, "Page.loadEventFired");
}

static gint64
load_due(gconstpointer judge)
{
	return ((const Judge *)judge)->loaded ? 0 : REINS_NEVER;
}

static cJSON *
ask(Judge *judge, const char *method, const char *parameters)
{
	g_autoptr(GError) error = NULL;
	cJSON *answer = reins_cdp_finish(
		reins_cdp_send(judge->cdp, judge->session, method, "%s", parameters), REINS_NEVER,
		NULL, &error);
	g_assert_no_error(error);
	return answer;
}

#define OFFLINE "--host-resolver-rules=MAP * ~NOTFOUND"

static void
judge_start(Judge *judge, Sandbox *sandbox)
{
	g_autofree char *profile =
		g_strconcat("--user-data-dir=", sandbox_path(sandbox, "judge"), NULL);
	const char *const argv[] = { "chromium",
				     "--headless",
				     "--no-sandbox",
				     "--remote-debugging-pipe",
				     "--window-size=1280,800",
				     "--no-proxy-server",
				     OFFLINE,
				     profile,
				     NULL };
	g_auto(GStrv) environment = g_get_environ();
	int channel;

	judge->process = reins_program_start(argv, environment, NULL, &channel, NULL);
	g_assert_nonnull(judge->process);
	judge->cdp = reins_cdp_new(channel);
	reins_cdp_listen(judge->cdp, hear, judge);

	g_autoptr(cJSON) tab = ask(judge, "Target.createTarget", "\"url\":\"about:blank\"");
	g_autofree char *which = g_strdup_printf("\"targetId\":\"%s\",\"flatten\":true",
						 reins_json_string(tab, "targetId", ""));
	g_autoptr(cJSON) attached = ask(judge, "Target.attachToTarget", which);
	judge->session = g_strdup(reins_json_string(attached, "sessionId", ""));
	cJSON_Delete(ask(judge, "Page.enable", ""));
}

/* Adds @amount to the count of the elements with this role and name, however that is spaced. */
static guint
tally(GHashTable *counts, const char *role, const char *name, int amount)
{
	for (gsize i = 0; i < G_N_ELEMENTS(roles); i++) {
		if (!g_str_equal(roles[i][0], role))
			continue;
		g_autoptr(GRegex) space = g_regex_new("[\\s\\x{a0}]+", 0, 0, NULL);
		g_autofree char *plain = g_regex_replace_literal(space, name, -1, 0, " ", 0, NULL);
		char *key = g_strdup_printf("%s \"%s\"", roles[i][roles[i][1] != NULL],
					    g_strstrip(plain));
		g_hash_table_insert(
			counts, key,
			GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) +
					amount));
		return 1;
	}
	return 0;
}

static guint
tally_theirs(Judge *judge, const char *url, GHashTable *counts)
{
	g_autofree char *where = g_strdup_printf("\"url\":\"%s\"", url);
	const cJSON *node;
	guint total = 0;

	judge->loaded = FALSE;
	cJSON_Delete(ask(judge, "Page.navigate", where));
	g_assert_true(reins_cdp_await(judge->cdp, load_due, judge, REINS_NEVER, NULL, NULL));

	g_autoptr(cJSON) tree = ask(judge, "Accessibility.getFullAXTree", "");
	cJSON_ArrayForEach (node, reins_json_member(tree, "nodes")) {
		if (!reins_json_is_true(node, "ignored"))
			total += tally(
				counts,
				reins_json_string(reins_json_member(node, "role"), "value", ""),
				reins_json_string(reins_json_member(node, "name"), "value", ""), 1);
	}
	return total;
}

static guint
tally_ours(const char *url, GHashTable *counts)
{
	g_autofree char *code =
		g_strdup_printf("var page = page ?? await machine.browser.newtab();"
				"await page.goto({ url: '%s' }); (await page.snapshot()).refs",
				url);
	g_autofree char *json = block_value(code);
	g_autoptr(cJSON) refs = reins_json_parse(json, strlen(json), NULL);
	const cJSON *entry;
	guint total = 0;

	cJSON_ArrayForEach (entry, refs) {
		total += tally(counts, reins_json_string(entry, "role", ""),
			       reins_json_string(entry, "name", ""), -1);
	}
	return total;
}

/* Returns how many elements only Chromium has. */
static guint
report_differences(GHashTable *counts, const char *page)
{
	GHashTableIter elements;
	gpointer element, value;
	guint missing = 0;

	g_hash_table_iter_init(&elements, counts);
	while (g_hash_table_iter_next(&elements, &element, &value)) {
		const int surplus = GPOINTER_TO_INT(value);
		if (surplus != 0)
			g_test_message("%s: only %s has %s (%d)", page,
				       surplus > 0 ? "Chromium" : "reins", (const char *)element,
				       ABS(surplus));
		missing += MAX(surplus, 0);
	}
	return missing;
}

static void
test_manual(gconstpointer data)
{
	const Manual *manual = data;
	g_autoptr(Sandbox) sandbox = sandbox_new();
	Judge judge = { 0 };
	guint agreed = 0, total = 0;

	scripted_choose_browser(sandbox, "#!/bin/sh\nexec chromium --no-proxy-server '" OFFLINE
					 "' \"$@\"\n");
	judge_start(&judge, sandbox);
	for (const char *const *page = manual->pages; *page != NULL; page++) {
		g_autofree char *url = g_strdup_printf("file://%s/%s", manual->folder, *page);
		g_autoptr(GHashTable) counts =
			g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		const guint ours = tally_ours(url, counts);
		const guint theirs = tally_theirs(&judge, url, counts);

		agreed += theirs - report_differences(counts, *page);
		total += MAX(ours, theirs);
	}
	reins_cdp_free(judge.cdp);
	reins_program_end(judge.process);
	g_free(judge.session);

	g_test_message("%u of %u links and controls agree", agreed, total);
	g_assert_cmpuint(total, >, SOME_ELEMENTS);
	g_assert_cmpfloat(agreed, >=, LEAST_AGREEMENT * total);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_data_func("/browser/agreement/python", &python, test_manual);
	g_test_add_data_func("/browser/agreement/sqlite", &sqlite, test_manual);
	return g_test_run();
}
