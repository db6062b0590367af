/* Pages change between the recording and the check. One browser serves all of these tests. */
#include <stdlib.h>
#include <string.h>

#include "recording/pins.h"
#include "tests/browser/site.h"
#include "tests/recording/support.h"

#define PASSWORD "c0rrect-h0rse"
#define FORM(button)                                                                               \
	"<form method=post action=http://127.0.0.1:%u/submit>"                                     \
	"<label>Name <input name=name></label><label>City <input name=city></label>"               \
	"<label>PIN <input name=pin type=password></label><button>" button "</button></form>"
#define DECOYS                                                                                     \
	"<table><tr><td>Old<td><input aria-label=Name><td><a href=#>Open</a>"                      \
	"<tr><td>Older<td><input aria-label=Name><td><button>Send</button></table>"
#define BUTTON(name) "<button onclick=\"document.title='" name "'\">Edit</button>"
#define ROW(number, name) "<tr><td>" number "<td>" name "<td>" BUTTON(name)
#define CARD(name) "<div><p>" name "<p>Member</p>" BUTTON(name) "</div>"

static Sandbox *sandbox;
static guint16 port;

G_GNUC_PRINTF(1, 2)
static void
set_page(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *html = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	sandbox_write(sandbox, "page.html", html);
}

/* Returns its outline. */
static char *
record_opening(const char *path)
{
	return record(path,
		      "var tab = await machine.browser.newtab('file://%s');\n"
		      "(await tab.snapshot()).snapshot",
		      sandbox_path(sandbox, "page.html"));
}

static void
assert_gives(const char *code, const char *expected)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", code);
	g_assert_cmpstr(g_strchomp(outcome->out), ==, expected);
}

/* What the site was last sent is then replaced, so that it cannot pass for the next. */
static void
assert_submitted(const char *expected)
{
	g_autofree char *code = g_strdup_printf(
		"var site = await machine.browser.newtab('http://127.0.0.1:%u/received');"
		"await site.evaluate({ fn: `async () => { const text = document.body.innerText;"
		"await fetch('/submit', { method: 'POST', body: 'nothing' }); return text }` })",
		port);
	assert_gives(code, expected);
}

static Outcome *
check(const char *path)
{
	return RUN("env", "REINS_SECRET_PIN=" PASSWORD, "reins", "check", path);
}

static void
record_form(const char *path)
{
	set_page(FORM("Send"), port);

	g_autofree char *outline = record_opening(path);
	g_autofree char *name = ref_after(outline, "textbox [Name]");
	g_autofree char *city = ref_after(outline, "textbox [City]");
	g_autofree char *pin = ref_after(outline, "textbox [PIN]");
	g_autofree char *send = ref_after(outline, "button [Send]");

	RECORD(path, "await tab.type({ ref: '%s', text: 'Ada' })", name);
	RECORD(path,
	       "await tab.fill({ fields: [{ ref: '%s', value: 'Turin' },"
	       " { value: '" PASSWORD "', ref: \"%s\" }] })",
	       city, pin);
	RECORD(path, "await tab.click({ ref: '%s' }); await tab.wait({ text: 'Thank you' })", send);
}

static void
test_a_form_with_rows_added_above(void)
{
	const char *path = sandbox_path(sandbox, "state/form.reins");
	const char *script = sandbox_path(sandbox, "state/form.js");

	record_form(path);
	assert_submitted("name=Ada&city=Turin&pin=<secret PIN>");

	set_page(DECOYS FORM("Send"), port);
	g_autoptr(Outcome) checked = check(path);
	g_assert_cmpint(checked->status, ==, 0);
	assert_submitted("name=Ada&city=Turin&pin=<secret PIN>");

	g_autoptr(Outcome) exported = RUN("reins", "export", "--js", path, "-o", script);
	g_autoptr(Outcome) ran =
		RUN("env", "REINS_SECRET_PIN=" PASSWORD, "reins", "exec", "-f", script);
	g_assert_cmpstr(exported->err, ==, "");
	g_assert_cmpstr(ran->err, ==, "");
	assert_submitted("name=Ada&city=Turin&pin=<secret PIN>");

	g_autoptr(Outcome) again = RUN("reins", "exec", "await main({ city: 'Oslo' })");
	assert_submitted("name=Ada&city=Oslo&pin=<secret PIN>");
	assert_nowhere(sandbox_path(sandbox, "state"), PASSWORD);

	set_page(DECOYS FORM("Order"), port);
	g_autoptr(Outcome) renamed = check(path);
	g_assert_cmpint(renamed->status, ==, 1);
	assert_contains(renamed->out, "Block 4 differs");
	assert_contains(renamed->out, "no elements match button \"Send\"");
	assert_submitted("nothing");
}

#define TITLE "await tab.evaluate({ fn: '() => document.title' })"

static void
test_twins(gconstpointer data)
{
	const char *const *pages = data;
	g_autofree char *name = g_strconcat(strrchr(g_test_get_path(), '/') + 1, ".reins", NULL);
	const char *path = sandbox_path(sandbox, name);

	set_page("%s", pages[0]);
	g_autofree char *outline = record_opening(path);
	g_autofree char *edit = ref_after(outline, "Bob");
	RECORD(path, "await tab.click({ ref: '%s' })", edit);

	set_page("%s", pages[1]);
	g_autoptr(Outcome) moved = check(path);
	g_assert_cmpint(moved->status, ==, 0);
	assert_gives(TITLE, "Bob");

	set_page("<title>untouched</title>%s", pages[2]);
	g_autoptr(Outcome) unclear = check(path);
	g_assert_cmpint(unclear->status, ==, 1);
	assert_contains(unclear->out, pages[3]);
	assert_gives(TITLE, "untouched");
}

static void
test_refs_wherever_code_has_them(void)
{
	const char *path = sandbox_path(sandbox, "anywhere.reins");
	const char *button = "<button onclick=\"document.title += '!'\">Go</button>";

	set_page("<title>-</title>%s", button);
	g_autofree char *outline = record_opening(path);
	g_autofree char *go = ref_after(outline, "[Go]");
	RECORD(path, "var go = '%s'; await tab.click({ ref: go })", go);
	RECORD(path, "function press() { return tab.click({ ref: '%s' }) }\nawait press()", go);
	RECORD(path, "await Promise.all([1].map((n) => tab.click({ ref: `%s` })))", go);
	RECORD(path, "for (const ref of ['%s']) { await tab.click({ ref }) }", go);
	RECORD(path, "await (async () => { await tab.click({ 'ref': '%s' }) })()", go);

	set_page("<title>-</title><button>Stop</button>%s", button);
	g_autoptr(Outcome) checked = check(path);
	g_assert_cmpint(checked->status, ==, 0);
	assert_gives(TITLE, "-!!!!!");
}

static void
test_passwords_however_they_are_aimed(void)
{
	const char *path = sandbox_path(sandbox, "state/aimed.reins");

	set_page("<input aria-label=User><input aria-label=Code type=password>");
	g_autofree char *outline = record_opening(path);
	g_autofree char *user = ref_after(outline, "[User]");
	g_autofree char *code = ref_after(outline, "[Code]");
	RECORD(path, "var box = await tab.find('input[type=password]')");
	RECORD(path, "await tab.type({ ref: box.ref, text: 'hidden-1' })");
	RECORD(path, "await tab.click({ ref: '%s' })", code);
	RECORD(path, "await tab.type({ text: 'hidden-2' })");
	RECORD(path, "await tab.type({ ref: '%s', text: 'in the open' })", user);
	RECORD(path, "await machine.press({ key: 'tab' }); await machine.press({ key: 'end' })");
	RECORD(path, "await tab.type({ text: 'hidden-3' })");
	RECORD(path, "const word = 'hidden-4'\nawait tab.type({ ref: '%s', text: word })", code);
	RECORD(path, "var adminPassword = 'hidden-5', passwordHint = 'a hint'");
	RECORD(path, "await tab.type({ ref: (await tab.find('password')).ref, text: 'hidden-6' })");

	g_autofree char *text = contents_of(path);
	assert_lacks(text, "hidden-");
	assert_contains(text, "in the open");
	assert_contains(text, "a hint");
	assert_gives("await tab.evaluate({ ref: box.ref, fn: '(e) => e.value.length' })", "40");
}

static void
test_a_password_that_is_known_too_late(void)
{
	const char *path = sandbox_path(sandbox, "late.reins");

	set_page("<input aria-label=Code type=password>");
	g_autofree char *outline = record_opening(path);
	g_autofree char *ref = ref_after(outline, "[Code]");
	g_autofree char *code = g_strdup_printf("await tab.reload(); await tab.snapshot();"
						"await tab.type({ ref: 'e%ld', text: 'too-late' })",
						strtol(ref + 1, NULL, 10) + 1);
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--record", path, code);

	g_assert_cmpint(outcome->status, ==, 0);
	assert_contains(outcome->err, "Block 2 typed a password, which is in the recording");
}

static void
test_a_password_in_an_app(void)
{
	const char *path = sandbox_path(sandbox, "app.reins");

	RECORD(path, "await machine.exec({ command: 'zenity --password --title=Key >typed "
		     "2>/dev/null &' });"
		     "while ((await machine.focusedWindow())[0]?.title != 'Key') ;"
		     "while (!(await machine.focusedElement())?.password) ;");
	RECORD(path, "await machine.type({ text: 'hidden-7', withReturn: true })");
	assert_gives("while (!(await machine.readFile({ path: 'typed' }))) ;"
		     "(await machine.readFile({ path: 'typed' })).trim().length",
		     "8");
	assert_nowhere(path, "hidden-7");
}

static void
test_pinned_line_and_picture(void)
{
	const char *path = sandbox_path(sandbox, "pinned.reins");

	set_page("<input aria-label=Total value=7>");
	g_autofree char *outline = record_opening(path);
	pin_last(path, reins_pin_line(g_strchomp(outline)));
	pin_last(path, reins_pin_picture(0.05));

	set_page("<a href=#>New</a><input aria-label=Total value=7>");
	g_autoptr(Outcome) alike = check(path);
	g_assert_cmpint(alike->status, ==, 0);

	set_page("<input aria-label=Total value=8>");
	g_autoptr(Outcome) other_line = check(path);
	assert_contains(other_line->out, "expected: textbox [Total]: \"7\"\n"
					 "  actual:   textbox [Total]: \"8\"");

	set_page("<body bgcolor=navy><input aria-label=Total value=7>");
	g_autoptr(Outcome) other_picture = check(path);
	assert_contains(other_picture->out, "differs in the picture");
}

int
main(int argc, char **argv)
{
	static const char *const rows[] = {
		"<table>" ROW("1", "Ann") ROW("2", "Bob"),
		"<table>" ROW("1", "Cy") ROW("2", "Di") ROW("3", "Ann") ROW("4", "Bob"),
		"<table>" ROW("1", "Ann"),
		"no elements match button \"Edit\" beside \"Bob\"",
	};
	static const char *const cards[] = {
		CARD("Ann") CARD("Bob"),
		CARD("Cy") CARD("Ann") CARD("Di") CARD("Bob"),
		CARD("Bob") CARD("Bob"),
		"2 elements match",
	};

	sandbox_init(&argc, &argv);
	sandbox = sandbox_new();
	port = site_listen();
	g_test_add_func("/refs/form", test_a_form_with_rows_added_above);
	g_test_add_data_func("/refs/rows", rows, test_twins);
	g_test_add_data_func("/refs/cards", cards, test_twins);
	g_test_add_func("/refs/anywhere", test_refs_wherever_code_has_them);
	g_test_add_func("/refs/passwords", test_passwords_however_they_are_aimed);
	g_test_add_func("/refs/late-password", test_a_password_that_is_known_too_late);
	g_test_add_func("/refs/app-password", test_a_password_in_an_app);
	g_test_add_func("/refs/pins", test_pinned_line_and_picture);

	const int status = g_test_run();
	sandbox_free(sandbox);
	return status;
}
