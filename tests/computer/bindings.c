/* Whatever is described can be called, and handles last for just as long as they are held. */
#include "simulang/description.h"
#include "tests/computer/client.h"

#define UNBOUND "this computer cannot do that"

/* A call is looked up before it is checked, and with these it gets no further than that. */
static void
assert_bound(const ReinsOwner *owner, const ReinsMember *member)
{
	g_autofree char *code = g_strdup_printf(
		member->kind == REINS_MEMBER_ASYNC || member->kind == REINS_MEMBER_BLOCKING
			? "await owners['%s'].%s.call(null, Symbol()); 0"
			: "if (!Reflect.has(owners['%1$s'], '%2$s')) throw '" UNBOUND
			  "'; owners['%1$s'].%2$s; 0",
		owner->name, member->name);
	g_autoptr(Reply) reply = run(code);
	const char *error = reply_json(reply, "error", "message", NULL);

	g_test_message("%s", code);
	assert_lacks(error, UNBOUND);
	assert_lacks(error, "TypeError");
}

static void
test_description_is_bound(void)
{
	static const char *const of_pragma[] = { "computer", "client", "Activity", NULL };
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	assert_result("var owners = { '': globalThis, machine, 'machine.browser': machine.browser,"
		      "  Page: await machine.browser.newtab(), App: await machine.launch('xterm'),"
		      "  Window: (await machine.listWindows())[0],"
		      "  UIElement: GetElements({ elementRoles: ['window'] })[0],"
		      "  Snapshot: (await machine.pageContent()).text }",
		      "");

	for (const ReinsOwner *const *owner = reins_owners; *owner != NULL; owner++) {
		if (g_strv_contains(of_pragma, (*owner)->name))
			continue;
		for (const ReinsMember *member = (*owner)->members; member->name != NULL;
		     member++) {
			if (member->standing != REINS_STANDING_PRAGMA)
				assert_bound(*owner, member);
		}
	}
	const ReinsOwner *globals = reins_owner_find("");
	for (const ReinsMember *member = globals->more->members; member->name != NULL; member++)
		assert_bound(globals, member);
}

static void
test_handles_outlive_collections(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_result("var kept = (await machine.pageContent()).text;"
		      "var seen = false, watch = new FinalizationRegistry(() => seen = true);"
		      "0",
		      "0");
	assert_result("while (!seen) watch.register((await machine.pageContent()).text, 0);"
		      "kept.outline()",
		      "\"(empty)\"");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/bindings/description-is-bound", test_description_is_bound);
	g_test_add_func("/bindings/handles-outlive-collections", test_handles_outlive_collections);
	return g_test_run();
}
