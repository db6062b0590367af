#include "ui/panes/welcome.h"

static const char *const usual_examples[] = {
	"var page = await machine.browser.newtab('https://example.com')\n"
	"var view = await page.snapshot()\n"
	"view.snapshot",
	"await machine.open({ app: 'xterm' })\n"
	"await machine.type({ text: 'echo hello', withReturn: true })\n"
	"await machine.pageContent(); null",
	"await machine.listApps()",
	"!uname -a",
	NULL,
};

static const char *const pragma_examples[] = {
	"await computer.apps()",
	"await computer.open({ app: 'TextEdit' })\n"
	"await computer.screenshot({ app: 'TextEdit' })\n"
	"await computer.inspect({ app: 'TextEdit' })",
	"await computer.status()",
	NULL,
};

static const struct {
	const char *command;
	const char *invitation;
} first_steps[] = {
	{ "capture", "see the screen" },
	{ "complete", "try an example" },
	{ "drive", "click and type on it by hand" },
	{ "elements", "pick a page's elements" },
	{ "reference", "look up a call" },
	{ "help", "find any command" },
};

void
reins_welcome_list(ReinsListing *listing, const ReinsKeymap *keymap)
{
	reins_listing_start(listing, NULL, 0);
	reins_listing_add(listing, REINS_ROLE_HEADING, "You hold the reins.");
	reins_listing_start(listing, NULL, 0);
	reins_listing_add(listing, REINS_ROLE_TEXT, "Type JavaScript, and Enter runs it.");
	reins_listing_start(listing, NULL, 0);
	for (gsize i = 0; i < G_N_ELEMENTS(first_steps); i++) {
		g_autofree char *key = reins_keymap_describe(keymap, first_steps[i].command);

		reins_listing_start(listing, NULL, 0);
		reins_listing_printf(listing, REINS_ROLE_KEY, "%-6s ", key);
		reins_listing_add(listing, REINS_ROLE_TEXT, first_steps[i].invitation);
	}
}

const char *
reins_welcome_next_example(const char *text, gboolean on_pragma)
{
	const char *const *examples = on_pragma ? pragma_examples : usual_examples;

	for (gsize i = 0; examples[i] != NULL; i++) {
		if (g_str_equal(text, examples[i]))
			return examples[examples[i + 1] != NULL ? i + 1 : 0];
	}
	return *text == '\0' ? examples[0] : NULL;
}
