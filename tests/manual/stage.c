#include "tests/manual/stage.h"

#include <string.h>

#include "tests/browser/site.h"
#include "tests/pragma/stand_in.h"
#include "tests/support/service.h"
#include "tests/support/sshd.h"

#define PRELUDE SOURCE_TREE "/tests/manual/prelude.sh"
#define BASH(script) "bash", "-c", ". \"$1\"; eval \"$2\"", "example", PRELUDE, script
#define MAC_GATEWAY "home/mac/Library/Application Support/com.pragma.app/pragma/gateway.json"

static char *
replaced(const char *text, const char *pattern, const char *replacement)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

static char *
joined(const Recipe *recipe, const char *example)
{
	return g_strjoin("\n", recipe->before != NULL ? recipe->before : "", example, recipe->after,
			 NULL);
}

/* Takes @outcome. */
static void
assert_printed(Outcome *outcome, const char *expected)
{
	if (outcome->status != 0)
		g_error("status %d:\n%s%s", outcome->status, outcome->out, outcome->err);
	if (expected != NULL)
		assert_contains(outcome->out, expected);
	outcome_free(outcome);
}

static char *
site_address(const char *send_label)
{
	static guint16 port;
	g_autofree char *page = NULL;

	if (port == 0)
		port = site_listen();
	g_assert_true(
		g_file_get_contents(SOURCE_TREE "/tests/manual/site.html", &page, NULL, NULL));

	g_autofree char *labelled = replaced(page, "(?<=>)Send(?=<)", send_label);
	g_autofree char *escaped = g_uri_escape_string(labelled, NULL, FALSE);
	return g_strdup_printf("http://127.0.0.1:%u/page?html=%s", port, escaped);
}

static char *
with_local_site(const char *code)
{
	g_autofree char *address = site_address("Send");
	return replaced(code, "(https://example\\.(com|org)|localhost:8000)[\\w/]*", address);
}

static void
run_blocks(const char *computer, const Recipe *recipe, const char *example)
{
	const char *const blocks[] = { recipe->before, example, recipe->after };
	const gsize last = recipe->after != NULL ? 2 : 1;

	for (gsize i = recipe->before != NULL ? 0 : 1; i <= last; i++) {
		g_autofree char *code = with_local_site(blocks[i]);
		assert_printed(RUN("env", "REINS_SECRET_PASSWORD=opensesame", "reins", "exec",
				   computer, code),
			       i == last ? recipe->expected : NULL);
	}
}

void
in_repl(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	run_blocks("--local", recipe, example);
}

void
in_pragma_repl(const Recipe *recipe, const char *example)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	run_blocks("--pragma", recipe, example);
}

void
with_pragma_task(const Recipe *recipe, const char *example)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(GSubprocess) block = START_BLOCK(example);

	stand_in_do(gateway, "'requested', 'task'");
	stand_in_do(gateway, "'complete', 'It is open'");
	assert_printed(program_finish(block, ""), recipe->expected);
}

void
as_slides(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *script = with_local_site(example);
	g_auto(GStrv) slides = g_strsplit(example, "// %%", -1);
	g_autoptr(Screen) screen =
		SCREEN(120, 36, "reins", "present", sandbox_write(sandbox, "demo.js", script));

	for (guint i = 1; slides[i] != NULL; i++) {
		g_autofree char *title = g_strdup_printf("Result block %u ✓", i);

		screen_press(screen, "Space Enter");
		screen_wait_for(screen, title);
	}
	assert_printed(RUN("reins", "exec", recipe->after), recipe->expected);
}

static void
run_commands(const Recipe *recipe, const char *example)
{
	g_autofree char *script = joined(recipe, example);
	assert_printed(RUN(BASH(script)), recipe->expected);
}

void
in_shell(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	run_commands(recipe, example);
}

void
with_free_port(const Recipe *recipe, const char *example)
{
	g_autoptr(GSocketListener) listener = g_socket_listener_new();
	g_autofree char *address = g_strdup_printf("127.0.0.1:%u", listen_on_loopback(listener));
	g_autofree char *moved = replaced(example, "127\\.0\\.0\\.1:\\d+", address);

	g_socket_listener_close(listener);
	in_shell(recipe, moved);
}

void
with_many_computers(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(Service) service = service_start();

	service_set_machines(service,
			     "[{\"machineId\":\"m_1\",\"name\":\"test-1\",\"online\":true}]");
	run_commands(recipe, example);
}

static void
leave_console(Screen *screen, const char *sign)
{
	screen_wait_for(screen, sign);
	screen_wait_for(screen, "lease open");
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
}

void
in_terminal(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(120, 36, BASH(example));

	leave_console(screen, recipe->expected);
}

void
beside_mac(const Recipe *recipe, const char *example)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(GUri) url = g_uri_parse(g_getenv("PRAGMA_GATEWAY_URL"), 0, NULL);
	g_autofree char *port = g_strdup_printf("%d", g_uri_get_port(url));
	g_autofree char *script = g_strdup_printf("stand_in_for_mac %s\n%s", port, example);

	g_unsetenv("PRAGMA_GATEWAY_URL");
	g_unsetenv("PRAGMA_LOCAL_GATEWAY_TOKEN");
	sandbox_write(gateway->sandbox, MAC_GATEWAY, gateway->discovery);

	g_autoptr(Screen) screen = SCREEN(120, 36, BASH(script));
	leave_console(screen, recipe->expected);
}

static void
give_demo(Sandbox *sandbox, const char *key_line, const char *presenter, const char *viewer)
{
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autofree char *at_home = replaced(key_line, "/home/ada", sandbox_path(sandbox, "home"));
	g_autofree char *keyed = replaced(at_home, "ssh-ed25519 AAAA\\S*", sshd_public_key(sshd));
	g_autofree char *login = sshd_makes_ptys() ? replaced(viewer, "ada@host", SSHD_HOST)
						   : replaced(viewer, "ssh -t ada@host",
							      "stty raw -echo; ssh -T " SSHD_HOST);

	sshd_authorize_on_pty(sshd, keyed);

	g_autoptr(Screen) screen = SCREEN(120, 36, BASH(presenter));
	g_autoptr(Screen) audience = SCREEN(120, 36, BASH(login));
	screen_wait_for(screen, "lease open");
	screen_press(screen, "Space Enter");
	screen_wait_in(audience, "Result", "Linux");
	leave_console(screen, "block 1 ✓");
}

void
with_audience(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_auto(GStrv) commands = g_strsplit(example, "\n", 2);

	give_demo(sandbox, recipe->before, commands[0], commands[1]);
}

void
as_authorized_key(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	give_demo(sandbox, example, recipe->before, recipe->after);
}

static void
set_address(const char *send_label)
{
	g_autofree char *address = site_address(send_label);
	g_autofree char *code = g_strdup_printf("var address = '%s'", address);

	assert_printed(RUN("reins", "exec", code), NULL);
}

/* @before records a site, whose button then changes. The example is a command and its output. */
void
as_failing_check(const Recipe *recipe, const char *example)
{
	static const char times[] = "\\([\\d.]+ s\\)";
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_auto(GStrv) parts = g_strsplit(example + strlen("$ "), "\n", 2);

	set_address("Send");
	assert_printed(RUN(BASH(recipe->before)), NULL);
	set_address("Post");

	g_autoptr(Outcome) outcome = RUN(BASH(parts[0]));
	g_autofree char *printed = replaced(outcome->out, times, "");
	g_autofree char *shown = replaced(parts[1], times, "");
	assert_contains(printed, shown);
	g_assert_cmpint(outcome->status, ==, 1);
}

void
as_file(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *contents = g_strconcat(example, "\n", NULL);

	sandbox_write(sandbox, "home/example", contents);
	run_commands(recipe, "");
}

void
as_settings(const Recipe *recipe, const char *example)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_settings(sandbox, example);
	run_commands(recipe, "");

	g_autoptr(Screen) screen = SCREEN(120, 36, "reins");
	leave_console(screen, "You hold the reins");
}
