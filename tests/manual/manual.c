/* Runs the examples that the manual has. A new one fails until it is given a recipe here. */
#include <string.h>

#include "tests/manual/examples.h"
#include "tests/manual/stage.h"

#define OPEN_SITE "var tab = await machine.browser.newtab('https://example.com');"
#define RECORD_FORM                                                                                \
	"reins exec --record form.reins 'await machine.pageContent(); 1'\n"                        \
	"reins exec --record form.reins 'throw Error(\"no such field\")' || true\n"                \
	"reins exec --record form.reins 3"
#define RECORD_SIGNUP                                                                              \
	"record() { reins exec --record signup.reins \"$1\"; }\n"                                  \
	"record 'var tab = await machine.browser.newtab(address)'\n"                               \
	"reins exec 'await tab.snapshot(); 0'\n"                                                   \
	"record \"await tab.type({ ref: 'e6', text: 'Ada' })\"\n"                                  \
	"record \"await tab.click({ ref: 'e8' })\""

static const Recipe run[] = {
	{ "README.md", "newtab", in_repl, .after = "(await page.snapshot()).snapshot",
	  .expected = "[Learn more]" },
	{ "README.md", "machine.launch", in_repl, .after = "(await app.snapshot()).snapshot",
	  .expected = "button [7]" },
	{ "README.md", "reins exec", in_shell, .after = "grep -o 'var total' sum.html",
	  .expected = "1 passed\nvar total" },
	{ "agents.md", "claude mcp add", in_shell, .expected = "true" },
	{ "demos.md", "reins present", in_terminal, .expected = "0 of 7" },
	{ "demos.md", "// %%", as_slides,
	  .after = "await tab.evaluate({ fn: () => location.hash })", .expected = "#more" },
	{ "demos.md", "restrict", as_authorized_key, .before = "reins present --record demo.reins",
	  .after = "ssh -t ada@host" },
	{ "demos.md", "# they", with_audience,
	  .before = "command=\"reins watch /home/ada/demo.reins\" ssh-ed25519 AAAA" },
	{ "pragma.md", "scp", beside_mac, .expected = "pragma" },
	{ "pragma.md", "computer.inspect", in_pragma_repl,
	  .after = "await computer.inspect({ app: 'Notes' })", .expected = "Oats" },
	{ "pragma.md", "computer.run", with_pragma_task, .expected = "completed" },
	{ "pro.md", "GetTableColumn", in_repl, .after = "ReadFile({ path: '~/cities.txt' })",
	  .expected = "London\nOslo" },
	{ "recordings.md", "secret(", in_repl, OPEN_SITE "await tab.snapshot(); 0",
	  "await tab.evaluate({ fn: () => password.value })", "<secret PASSWORD>" },
	{ "recordings.md", "$ reins check", as_failing_check, .before = RECORD_SIGNUP },
	{ "recordings.md", "beside:", in_repl, OPEN_SITE,
	  "await tab.evaluate({ fn: () => said.textContent })", "Editing Paris" },
	/* The hosts are all one, so they take turns. */
	{ "recordings.md", "parallel", with_many_computers,
	  "export PARALLEL=-j1; reins exec --local --close --record sum.reins 42",
	  "grep '<testcase' sum.xml", "sum.reins on beta: 1 passed" },
	{ "terminals.md", "set -g", as_file,
	  .after = "tmux -S tmux.sock -f /dev/null start \\; source example \\; show -g "
		   "allow-passthrough",
	  .expected = "allow-passthrough on" },
	{ "reins.1", "desk.jpg", in_shell, .after = "identify -format %m desk.jpg",
	  .expected = "42\n0\nJPEG" },
	{ "reins-computer.1", "--listen", with_free_port, .expected = "42" },
	{ "reins-recording.5", "\"version\"", as_file,
	  .after = "reins exec --record example 42; reins check example", .expected = "1 passed" },
	{ "reins-recording.5", ".error", in_shell, RECORD_FORM, .expected = "no such field" },
	{ "reins-recording.5", "shorter.reins", in_shell, RECORD_FORM, "reins check shorter.reins",
	  "1 passed" },
	{ "reins-recording.5", "last.jpg", in_shell, RECORD_FORM, "identify -format %m last.jpg",
	  "JPEG" },
	{ "reins-settings.5", "[keys]", as_settings, .after = "reins keys", .expected = "Ctrl-T" },
	{ "simulang.7", "waitFor", in_repl, .expected = "3 results for bridles" },
	{ "simulang.7", "Open(", in_repl, .after = "pageContent().text", .expected = "Oslo" },
};

/* They are for other programs, or would start these tests again. */
static const Recipe only_parsed[] = {
	{ "README.md", "./quickstart test", as_file, .after = "bash -n example" },
	{ "agents.md", "[mcp_servers", as_file,
	  .after = "toml_to_json <example | jq .mcp_servers.reins | starts_server" },
	{ "agents.md", "mcpServers", as_file,
	  .after = "jq .mcpServers.reins example | starts_server" },
};

typedef struct {
	const Example *example;
	const Recipe *recipe; /* NULL if it has none */
} Trial;

static void
test_example(gconstpointer data)
{
	const Trial *trial = data;

	if (trial->recipe == NULL)
		g_test_fail_printf("%s has an example with no recipe in " __FILE__ ": %.60s",
				   trial->example->file, trial->example->text);
	else
		trial->recipe->stage(trial->recipe, trial->example->text);
}

/* Of several that fit, the last is the more particular. */
static const Recipe *
find_recipe(const Recipe *recipes, gsize count, const Example *example)
{
	while (count-- > 0) {
		if (g_str_equal(recipes[count].file, example->file) &&
		    strstr(example->text, recipes[count].cue) != NULL)
			return &recipes[count];
	}
	return NULL;
}

static void
add_example(const Example *example, guint number)
{
	const Recipe *parsed = find_recipe(only_parsed, G_N_ELEMENTS(only_parsed), example);
	const Trial trial = { example, parsed != NULL
					       ? parsed
					       : find_recipe(run, G_N_ELEMENTS(run), example) };
	g_autofree char *cue = g_strdup(trial.recipe != NULL ? trial.recipe->cue : "unknown");
	g_autofree char *name = g_strdup_printf(
		"/manual/%s/%s/%u-%s", parsed != NULL ? "only-parsed" : "run", example->file,
		number, g_strcanon(cue, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '-'));

	g_test_add_data_func_full(name, g_memdup2(&trial, sizeof trial), test_example, g_free);
}

/* So that an example cannot drop out unnoticed, as when its markup changes. */
static void
test_every_recipe_is_used(gconstpointer data)
{
	const GPtrArray *examples = data;

	for (gsize i = 0; i < G_N_ELEMENTS(run); i++) {
		gboolean used = FALSE;

		for (guint j = 0; j < examples->len; j++)
			used |= find_recipe(run, G_N_ELEMENTS(run), examples->pdata[j]) == &run[i];
		if (!used)
			g_test_fail_printf("%s has no example with %s", run[i].file, run[i].cue);
	}
}

static void
assert_options_exist(const char *const *words)
{
	g_autoptr(Outcome) help =
		words[1][0] == '-' ? RUN("reins", "--help") : RUN("reins", words[1], "--help");

	g_assert_cmpstr(help->err, ==, "");
	for (const char *const *word = words; *word != NULL; word++) {
		if (**word == '-')
			assert_contains(help->out, *word);
	}
}

static void
test_mentioned_commands_exist(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GPtrArray) mentions = examples_gather_mentions();
	g_autoptr(Outcome) keys = RUN("reins", "keys");

	g_assert_cmpuint(mentions->len, >, 0);
	for (guint i = 0; i < mentions->len; i++) {
		const Example *mention = mentions->pdata[i];
		g_auto(GStrv) words = g_strsplit_set(mention->text, " \n", -1);
		g_autofree char *listed = g_strdup_printf("\\s:?%s\\s", words[0] + 1);

		if (words[0][0] != ':')
			assert_options_exist((const char *const *)words);
		else if (!g_regex_match_simple(listed, keys->out, 0, 0))
			g_test_fail_printf("%s: there is no %s", mention->file, words[0]);
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);

	g_autoptr(GPtrArray) examples = examples_gather();
	for (guint i = 0; i < examples->len; i++)
		add_example(examples->pdata[i], i + 1);
	g_test_add_data_func("/manual/every-recipe-is-used", examples, test_every_recipe_is_used);
	g_test_add_func("/manual/mentioned-commands-exist", test_mentioned_commands_exist);
	return g_test_run();
}
