/* What the calls of machine become on their way to Pragma. */
#include "simulang/description.h"
#include "tests/pragma/stand_in.h"

#define NOTES "'app':'app:mac:test.notes'"
#define LOOK "{'op':'windows'},"

static void
test_input(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	static const char *const calls[][2] = {
		{ "open({ app: 'Notes' })", "[{'op':'open','app':'Notes'}]" },
		{ "scroll({})", "[{'op':'scroll'," NOTES ",'direction':'down','amount':5}]" },
		{ "click({ x: 30, y: 50, clickType: 'right' })",
		  "[" LOOK "{'op':'click','app':'app:mac:test.terminal','x':30,'y':50,"
		  "'button':'right'}]" },
		{ "click({ x: 300, y: 240, clickType: 'doubleClick', withCommand: true })",
		  "[" LOOK "{'op':'click'," NOTES
		  ",'x':300,'y':240,'count':2,'modifiers':['mod']}]" },
		{ "type({ text: 'hay', withReturn: true })",
		  "[{'op':'type'," NOTES ",'text':'hay','submit':true}]" },
		{ "press({ key: 'pageUp' })", "[{'op':'key'," NOTES ",'chords':['pageup']}]" },
		{ "press({ key: 'left' })", "[{'op':'key'," NOTES ",'chords':['arrowleft']}]" },
		{ "press({ key: 'T' })", "[{'op':'key'," NOTES ",'chords':['shift+t']}]" },
		{ "shortCut({ key: 'S', cmd: true })",
		  "[{'op':'key'," NOTES ",'chords':['cmd+s']}]" },
		{ "shortCut({ key: 'T', cmd: true, option: true, shift: true })",
		  "[{'op':'key'," NOTES ",'chords':['cmd+alt+shift+t']}]" },
		{ "shortCut({ key: '+', ctrl: true })",
		  "[{'op':'key'," NOTES ",'chords':['ctrl+plus']}]" },
		{ "scroll({ direction: 'up', distance: 1 })",
		  "[{'op':'scroll'," NOTES ",'direction':'up','amount':1,'x':300,'y':240}]" },
		{ "move({ x: 210, y: 130 })", "[" LOOK "{'op':'move'," NOTES ",'x':210,'y':130}]" },
		{ "drag({ fromX: 210, fromY: 130, toX: 5.5, toY: -6 })",
		  "[" LOOK "{'op':'drag'," NOTES ",'from':'210,130','to':'5.5,-6'}]" },
	};

	assert_fails("await machine.type({ text: 'ls' })", "none is chosen");
	for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
		g_autofree char *code = g_strconcat("await machine.", calls[i][0], NULL);
		pragma_run(code);
		assert_reply(gateway, "'takeRequests'", calls[i][1]);
	}
	assert_reply(gateway, "'valueOf', 'Title'", "'hay'");
}

static void
test_screen_and_windows(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	assert_value(
		"var app = await machine.launch('notes'), { refs } = await app.snapshot();"
		"await app.type({ ref: 's1:e7', text: 'straw' }); await app.press({ key: 'tab' });"
		"await app.click({ ref: 's1:e2' }); [app.title(), refs['s1:e7']]",
		"['Notes',{'role':'textbox','name':'Body'}]");
	assert_value(
		"var [found] = await machine.getWindow('NOT'); await found.focus();"
		"[found.pid, found.boundingBox(), (await machine.focusedWindow())[0].title,"
		" (await machine.listApps()).length, (await machine.getAppWindow(44))[0].name]",
		"[42,{'left':200,'top':120,'right':600,'bottom':420},'Terminal',4,'Pad']");

	/* The display has two pixels to a point, and the picture must have one. */
	g_autoptr(Outcome) page =
		RUN("reins", "exec", "--pragma", "--json", "(await machine.pageContent()).text");
	assert_contains(page->out, "\"origin\":{\"x\":0,\"y\":0},\"scale\":1}");
	assert_contains(page->out, "[Body](ref=s2:e7) [focused]: \\\"straw");
}

static void
test_what_cannot_be_done_says_so(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	assert_fails("await machine.exec({ command: 'true' })", "cannot be done through Pragma");
	assert_fails("await machine.browser.newtab()", "cannot be done through Pragma");
	assert_fails("await (await machine.listWindows())[0].close()", "cannot be done through");
	assert_fails("await machine.click({ concept: 'Save' })", "a concept cannot be located");
	assert_ends(START("reins", "exec", "--local", "await computer.apps()"), 1,
		    "it needs reins --pragma");
}

static void
test_description_is_bound(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(GString) names = g_string_new(NULL);
	guint count = 0;

	for (const ReinsMember *each = reins_owner_find("computer")->members; each->name; each++)
		g_string_append_printf(names, "%s'%s'", count++ > 0 ? "," : "", each->name);
	g_assert_cmpuint(count, ==, 22);

	g_autofree char *code = g_strdup_printf(
		"await Promise.all([%s].map(async (name) => {"
		"  try { await computer[name]({ nonsense: 1 }) } catch (e) { return e.message }"
		"})).then((all) => all.filter((message) => !message.includes('It is called as')))",
		names->str);
	assert_value(code, "[]");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/machine/input", test_input);
	g_test_add_func("/machine/screen-and-windows", test_screen_and_windows);
	g_test_add_func("/machine/what-cannot-be-done-says-so", test_what_cannot_be_done_says_so);
	g_test_add_func("/machine/description-is-bound", test_description_is_bound);
	return g_test_run();
}
