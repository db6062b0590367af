/* computer's reads and actions, their failures, and what stands between them and the desktop. */
#include <signal.h>
#include <string.h>

#include "tests/pragma/stand_in.h"

#define OPEN_NOTES                                                                                 \
	"await computer.open({ app: 'Notes' }); var view = await computer.inspect({ app: 'Notes' " \
	"})"
/* Defines how(), which says how a call failed. */
#define HOW "var how = (call) => call.then(() => 'worked', (error) => error.code ?? error.name); 0"

static void
test_a_first_session(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	const char *picture = sandbox_path(gateway->sandbox, "home/notes.png");

	assert_value(OPEN_NOTES "; view", "- application: Notes\n"
					  "  - window: Notes\n"
					  "    - toolbar: Tools\n"
					  "      - button [Save](ref=s1:e2)\n"
					  "      - button [Delete](ref=s1:e3)\n"
					  "    - Locked note\n"
					  "    - textbox [Password](ref=s1:e5) [password]\n"
					  "    - textbox [Title](ref=s1:e6)\n"
					  "    - textbox [Body](ref=s1:e7)");
	pragma_run("var field = view.elements.find((each) => each.editable && !each.secure);"
		   "await client.computer.type({ element: field.id, text: 'Oats, é' })");
	assert_reply(gateway, "'valueOf', 'Title'", "'Oats, é'");

	g_autoptr(Outcome) shot =
		RUN("reins", "exec", "--pragma", "--json", "--screenshot", picture,
		    "var shot = await computer.screenshot({ app: 'Notes', maxWidth: 200 }); shot");
	assert_contains(shot->out, "\"place\":{\"origin\":{\"x\":200,\"y\":120},\"scale\":0.5,");
	assert_lacks(shot->out, "iVBOR");
	g_autoptr(Outcome) shown = RUN("reins", "show", "--graphics", "sixel", picture);
	assert_contains(shown->out, ";200;150");
	assert_value("[shot.data.length === shot.bytes, shot.data[1]]", "[true,80]");

	assert_value("(await computer.end()).ended", "true");
	assert_reply(gateway, "'takeOps'", "['open','inspect','type','screenshot','end']");
}

static void
test_every_field_reaches_the_gateway(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	static const char *const calls[][2] = {
		{ "open", "'app':'Notes','url':'u','file':'f','newInstance':false,'waitReadyMs':5,"
			  "'activate':true" },
		{ "apps", "'installed':true,'query':'no'" },
		{ "windows", "'pid':42" },
		{ "inspect", "'app':'Notes','window':'win:mac:42','query':'e','role':'textField',"
			     "'maxDepth':9,'maxNodes':9,'includeOffscreen':true" },
		{ "screenshot", "'display':'d','region':{'x':-1.5,'y':2,'w':30,'h':40},"
				"'format':'jpeg','maxWidth':10,'out':'o','base64':true" },
		{ "focus", "'app':'Notes','window':'win:mac:42','activate':false" },
		{ "click", "'x':220.5,'y':130,'button':'middle','count':2,'modifiers':['mod'],"
			   "'method':'pointer','allowOutsideWindow':true" },
		{ "type", "'text':'t','element':'s1:e1','replace':true,'secret':false,"
			  "'submit':true,'method':'keys'" },
		{ "key", "'chords':['mod+s','esc'],'app':'Notes','repeat':2" },
		{ "scroll", "'direction':'left','element':'s1:e1','amount':4" },
		{ "move", "'x':220,'y':130,'visualOnly':true" },
		{ "drag", "'from':'s1:e1','to':'310,422','durationMs':9,'modifiers':['alt']" },
		{ "permissions", "'request':true,'permission':'accessibility'" },
		{ "end", "'session':'cs'" },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
		g_autofree char *code = g_strdup_printf(
			"await computer.%s({%s}, { signal: new AbortController().signal }); 0",
			calls[i][0], calls[i][1]);
		g_autofree char *sent =
			g_strdup_printf("[{'op':'%s',%s}]", calls[i][0], calls[i][1]);
		pragma_run(code);
		assert_reply(gateway, "'takeRequests'", sent);
	}
	assert_value("[(await computer.displays())[0].scale, (await computer.status()).enabled]",
		     "[2,true]");
	assert_value("var { id } = await computer.screenshot({ app: 'Notes' });"
		     "await computer.click({ screenshot: id, imageX: 100, imageY: 400 });"
		     "(await computer.inspect({ app: 'Notes' })).grep('focused')",
		     "9:    - textbox \"Body\" [focused] [ref=s2:e7]");
	assert_fails("await computer.click({ elment: 's1:e1' })", "no argument named elment");
}

static void
test_all_failures_are_typed_and_none_retried(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autofree char *expected = g_strdup(stand_in_do(gateway, "'failInEveryWay'"));

	assert_value(
		"var errors = [];"
		"while (errors.length < 25) errors.push(await computer.focus().catch((e) => e));"
		"errors.map((error) => [error.code, error.retryable])",
		expected);
	assert_value("errors.every((e) => e instanceof PragmaComputerError && e instanceof Error &&"
		     "  e.hint === `Mend ${e.code}` && e.details.code === e.code)",
		     "true");
	g_auto(GStrv) sent = g_strsplit(stand_in_do(gateway, "'takeOps'"), ",", -1);
	g_assert_cmpuint(g_strv_length(sent), ==, 25);

	stand_in_do(gateway, "'actAsAnother', 'Terminal'");
	assert_fails("await computer.focus({ app: 'Terminal' })",
		     "PragmaComputerError: computer.focus: Terminal is in use (appBusy). Wait");
}

static void
test_faults_of_the_gateway(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	stand_in_do(gateway, "'hangUp'");
	assert_fails("await computer.focus()", "the outcome is unknown");
	stand_in_do(gateway, "'respondWith', 500, ''");
	assert_fails("await computer.focus()", "HTTP 500: no reason was given");
	stand_in_do(gateway,
		    "'respondWith', 502, '{\\'code\\':\\'transport\\',\\'message\\':\\'gone\\'}'");
	assert_fails("await computer.focus()", "HTTP 502: gone (transport)");
	stand_in_do(gateway, "'respondWith', 200, '<html>'");
	assert_fails("await computer.focus()", "not JSON");
	stand_in_do(gateway, "'respondWith', 307, '', { 'Location': '/v1/rpc/computer' }");
	assert_fails("await computer.focus()", "HTTP 307");
	stand_in_do(gateway, "'respondWith', 200, '{}'");
	assert_fails("await computer.screenshot()", "sent no image");
	assert_reply(gateway, "'takeOps'",
		     "['focus','focus','focus','focus','focus','screenshot']");

	g_subprocess_force_exit(gateway->process);
	g_subprocess_wait(gateway->process, NULL, NULL);
	assert_fails("await computer.focus()", "(unreachable). Check that Pragma is running");
}

static void
test_element_ids_expire(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(OPEN_NOTES ";" HOW);
	assert_value("how(computer.click({ element: 's1:e2' }))", "worked");
	stand_in_do(gateway, "'passTime', 61000");
	assert_value("how(computer.click({ element: 's1:e2' }))", "snapshotExpired");

	/* After a restart, the s2 that another caller has made is not ours. */
	pragma_run("await computer.inspect({ app: 'Notes' })");
	stand_in_do(gateway, "'failWith', 'helperUnavailable'");
	assert_value("how(computer.focus())", "helperUnavailable");
	assert_fails("await computer.click({ element: 's2:e2' })", "native process restarted");
	assert_value("await computer.inspect({ app: 'Notes' });"
		     "how(computer.click({ element: 's3:e2' }))",
		     "worked");
}

static void
test_adding_text_on_windows_loses_none(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run("await computer.inspect({ app: 'Pad' });"
		   "await computer.type({ element: 's1:e0', text: '!' })");
	g_assert_cmpuint(strlen(stand_in_do(gateway, "'valueOf', 'Page'")), ==,
			 100 + strlen("'!'"));
}

static void
test_approvals(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	static const char *const refusals[][2] = {
		{ "'answer', 'deny'", "(denied)" }, { "'answer', 'expired'", "(approvalRequired)" }
	};

	stand_in_do(gateway, "'set', { 'access': 'ask' }");
	for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
		GSubprocess *block = START_BLOCK("await computer.open({ app: 'Notes' })");
		stand_in_do(gateway, refusals[i][0]);
		assert_ends(block, 1, refusals[i][1]);
	}
	GSubprocess *block = START_BLOCK(OPEN_NOTES);
	stand_in_do(gateway, "'answer', 'session'");
	assert_ends(block, 0, "");

	/* Left open, the prompt could be approved later, and the text typed after all. */
	block = START_BLOCK("await computer.type({ element: 's1:e5', text: 'x', secret: true })");
	assert_reply(gateway, "'prompted'", "'type on Password'");
	g_subprocess_send_signal(block, SIGINT);
	assert_ends(block, 1, "session was ended, so that the abandoned type cannot run later");
	assert_value("(await computer.status()).approvals", "[]");
	assert_reply(gateway, "'valueOf', 'Password'", "null");
}

static void
test_signals(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(HOW);
	assert_value("how(computer.displays({ signal: AbortSignal.abort() }))", "AbortError");
	assert_value("how(computer.apps({}, { signal: 1 }))", "TypeError");
	assert_reply(gateway, "'takeOps'", "[]");

	stand_in_do(gateway, "'set', { 'access': 'ask' }");
	pragma_run("var stop = new AbortController(), other = how(computer.apps()),"
		   "  stopped = how(computer.windows({ signal: stop.signal })); 0");
	stand_in_do(gateway, "'requested', 'apps'");
	stand_in_do(gateway, "'requested', 'windows'");
	assert_value("stop.abort(); stopped", "AbortError");
	stand_in_do(gateway, "'answer', 'once'");
	stand_in_do(gateway, "'answer', 'once'");
	assert_value("other", "worked");
	assert_value(
		"how(computer.apps({}, { signal: AbortSignal.any([AbortSignal.timeout(1)]) }))",
		"TimeoutError");
	assert_lacks(stand_in_do(gateway, "'takeOps'"), "end");
}

static void
test_activity(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	assert_value(
		"var seen = [];"
		"for await (const { type, payload } of computer.activity()) {"
		"  seen.push(payload.type ?? type);"
		"  if (type === 'snapshot') await computer.open({ app: 'Notes' });"
		"  if (payload.type === 'actionCompleted') break;"
		"} seen",
		"['snapshot','sessionStarted','actionStarted','cursorMoved','actionCompleted']");
	/* Only reins's own subscription is left. */
	stand_in_do(gateway, "'subscribers', 1");

	assert_fails("var stop = new AbortController();"
		     "for await (const event of computer.activity({ signal: stop.signal }))"
		     "  setTimeout(() => stop.abort())",
		     "AbortError");
	stand_in_do(gateway, "'subscribers', 1");

	GSubprocess *block = START_BLOCK("for await (const event of computer.activity());");
	stand_in_do(gateway, "'subscribers', 2");
	stand_in_do(gateway, "'cutStreams'");
	assert_ends(block, 1, "(connectionLost)");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/computer/a-first-session", test_a_first_session);
	g_test_add_func("/computer/every-field-reaches-the-gateway",
			test_every_field_reaches_the_gateway);
	g_test_add_func("/computer/all-failures-are-typed-and-none-retried",
			test_all_failures_are_typed_and_none_retried);
	g_test_add_func("/computer/faults-of-the-gateway", test_faults_of_the_gateway);
	g_test_add_func("/computer/element-ids-expire", test_element_ids_expire);
	g_test_add_func("/computer/adding-text-on-windows-loses-none",
			test_adding_text_on_windows_loses_none);
	g_test_add_func("/computer/approvals", test_approvals);
	g_test_add_func("/computer/signals", test_signals);
	g_test_add_func("/computer/activity", test_activity);
	return g_test_run();
}
