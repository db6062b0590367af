/* What reins makes of a terminal's answers, be they odd, late, split or missing. */
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tests/picture/samples.h"
#include "tests/terminal/viewing.h"

#define EMPTY_EDITOR "1 JavaScript, !shell"
#define TMUX_NAME "\033P>|tmux 3.6a\033\\"
#define PLAIN "\033[?1;2c"

typedef struct {
	const char *name;
	Script script;
	const char *tmux;   /* what "tmux display" prints, if reins is inside one */
	const char *doctor; /* phrases of its report, between bars */
	const char *shows;  /* "sixel", or bytes of whatever else draws the picture */
} Case;

static const Case cases[] = {
	{ "sixel",
	  { PUPPET_SIXEL, .cell = PUPPET_CELL },
	  NULL,
	  "sixel, since the terminal reports sixel|256 colours, up to 1000x1000|10x20 pixels ",
	  "sixel" },
	{ "sixel-before-kitty",
	  { PUPPET_SIXEL, .kitty = "\033_Gi=31;OK\033\\" },
	  NULL,
	  "sixel, since",
	  "sixel" },
	{ "kitty", { PLAIN, .kitty = "\033_Gi=31;OK\033\\" }, NULL, "kitty, since", NULL },
	{ "kitty-refuses",
	  { PLAIN, .kitty = "\033_Gi=31;ENOTSUPPORTED:\033\\" },
	  NULL,
	  "blocks, since the terminal reports neither|xterm -ti vt340",
	  "\033[48;5;" },
	{ "a-name-proves-nothing",
	  { "\033[?64;14;42c", .name = "\033P>|foot(1.16)\033\\" },
	  NULL,
	  "foot(1.16)|blocks, since",
	  "\033[48;5;" },
	{ "four-as-the-model",
	  { "\033[?4;6c", .ignores_marks = TRUE },
	  NULL,
	  "blocks, since",
	  "\033[48;5;" },
	{ "true-colour",
	  { PLAIN, .colour = "\033P1$r0;48:2::1:2:3m\033\\" },
	  NULL,
	  "blocks, since",
	  "\033[48;2;215;135;95m" },
	{ "silence",
	  { .ignores_marks = TRUE },
	  NULL,
	  "blocks, since the terminal has not answered",
	  "\033[48;5;" },
	{ "no-marks",
	  { PUPPET_SIXEL, .cell = PUPPET_CELL, .ignores_marks = TRUE },
	  NULL,
	  "sixel, since",
	  "sixel" },
	{ "refusals",
	  { PUPPET_SIXEL, "\033[?1;0;64S", "\033[?1;3;0S", .cell = PUPPET_CELL },
	  NULL,
	  "64 colours, up to 1000x1000",
	  "sixel" },
	{ "zeros",
	  { PUPPET_SIXEL, "\033[?1;0;0S", "\033[?2;0;0;0S", .cell = "\033[6;0;0t" },
	  NULL,
	  "256 colours, up to 1000x1000|10x20 pixels, a guess",
	  "sixel" },
	{ "nonsense",
	  { PUPPET_SIXEL, "\033[?1;3S", "\033[?2;0;99999999999;99999999999S", "\033[6;1;700t",
	    .name = "\033P>|\xff\xfe\033\\" },
	  NULL,
	  "a guess",
	  "sixel" },
	{ "tmux-native",
	  { PUPPET_SIXEL, .name = TMUX_NAME },
	  "RGB,sixel|off|10|20|0|0|bottom|on|0|",
	  "tmux and the terminal around it have sixel",
	  "sixel" },
	{ "tmux-claims-falsely",
	  { PUPPET_SIXEL, .name = TMUX_NAME },
	  "title|off|10|20|0|0|bottom|on|0|",
	  "blocks, since tmux does not report sixel",
	  "\033[48;5;" },
	{ "tmux-passes-through",
	  { PLAIN, .name = TMUX_NAME },
	  "sixel|on|10|20|0|0|bottom|on|0|",
	  "tmux passes sixel through|set -g focus-events on",
	  "sixel" },
	{ "tmux-passes-nothing",
	  { PLAIN, .name = TMUX_NAME },
	  "sixel|off|10|20|0|0|bottom|on|1|",
	  "blocks, since|set -g allow-passthrough on",
	  "\033[48;5;" },
	{ "tmux-elsewhere",
	  { PUPPET_SIXEL, .name = TMUX_NAME },
	  NULL,
	  "blocks, since tmux runs on another machine|--graphics sixel",
	  "\033[48;5;" },
};

static void
consult_doctor(const Case *tried)
{
	g_autoptr(Puppet) puppet = PUPPET(&tried->script, 250, 24, "reins", "doctor");
	g_auto(GStrv) phrases = g_strsplit(tried->doctor, "|", -1);

	screen_wait_for(puppet->screen, "accepts it");
	for (char **phrase = phrases; *phrase != NULL; phrase++)
		assert_contains(screen_text(puppet->screen), *phrase);
}

static gboolean
has_pictures(gpointer puppet)
{
	return ((const Puppet *)puppet)->picture_bytes > 10000;
}

static void
test_case(gconstpointer data)
{
	const Case *tried = data;
	g_autoptr(Viewing) viewing = viewing_start(&tried->script, 120, 40, tried->tmux);
	Screen *screen = viewing->puppet->screen;

	viewing_capture(viewing, CARD_SCREEN);
	if (tried->shows == NULL)
		screen_wait_until(screen, has_pictures, viewing->puppet, "kitty's picture");
	else if (g_str_equal(tried->shows, "sixel"))
		viewing_wait_for_card(viewing);
	else
		screen_wait_for_output(screen, tried->shows);
	screen_wait_for(screen, EMPTY_EDITOR);
	consult_doctor(tried);
}

static int
open_tty(const Screen *screen)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/fd/0", screen_pid(screen));
	const int tty = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);

	g_assert_no_errno(tty);
	return tty;
}

static gboolean
is_drained(gpointer tty)
{
	struct pollfd unread = { *(int *)tty, POLLIN, 0 };
	return poll(&unread, 1, 0) == 0;
}

/* Each piece is read before the next is sent. None ends in a lone ESC, which is a key as well. */
static void
send_in_pieces(Screen *screen, const char *bytes)
{
	int tty = open_tty(screen);

	while (*bytes != '\0') {
		g_autofree char *piece = g_strndup(bytes, *bytes == '\033' ? 2 : 1);

		screen_type(screen, piece);
		screen_wait_until(screen, is_drained, &tty, "reins to read");
		bytes += strlen(piece);
	}
	close(tty);
}

static void
test_late_and_split(void)
{
	const Script script = { PUPPET_SIXEL,
				"\033[?1;0;1024S",
				"\033[?2;0;1200;800S",
				PUPPET_CELL,
				"\033P>|Slow(1)\033\\",
				"\033_Gi=31;OK\033\\",
				"\033P1$r0;48;2;1;2;3m\033\\",
				.late = TRUE };
	g_autoptr(Viewing) viewing = viewing_start(&script, 120, 40, NULL);
	Puppet *puppet = viewing->puppet;

	viewing_capture(viewing, CARD_SCREEN);
	screen_wait_in(puppet->screen, "Screen", "▀▀▀");
	screen_type(puppet->screen, "12");
	screen_wait_for_cursor(puppet->screen, " 12");

	g_autoptr(GString) replies = g_steal_pointer(&puppet->unsaid);
	send_in_pieces(puppet->screen, replies->str);
	viewing_wait_for_card(viewing);
	screen_type(puppet->screen, "3");
	screen_wait_for_cursor(puppet->screen, "│ 1 123");
}

/* Windows' ssh always reports this one. */
static void
test_a_false_window_size(void)
{
	const Script script = { PUPPET_SIXEL, .cell = PUPPET_CELL };
	g_autoptr(Viewing) viewing = viewing_start(&script, 120, 40, NULL);
	const int tty = open_tty(viewing->puppet->screen);

	g_assert_no_errno(ioctl(tty, TIOCSWINSZ, &(struct winsize){ 40, 120, 640, 480 }));
	close(tty);
	viewing_capture(viewing, CARD_SCREEN);
	g_assert_cmpint(viewing_wait_for_card(viewing).width, ==, 700);
}

static void
test_limits(void)
{
	const Script script = { PUPPET_SIXEL, "\033[?1;0;16S", "\033[?2;0;405;300S",
				.cell = PUPPET_CELL };
	g_autoptr(Viewing) viewing = viewing_start(&script, 120, 40, NULL);

	viewing_capture(viewing, CARD_SCREEN);
	g_assert_cmpint(viewing_wait_for_card(viewing).width, ==, 400);
	g_assert_cmpint(viewing->puppet->playback->highest_register, <, 16);
}

static void
test_overriding(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	const Script script = { PUPPET_SIXEL, .cell = PUPPET_CELL };
	g_autoptr(Puppet) puppet = PUPPET(&script, 120, 40, "reins", "--graphics", "none");

	screen_wait_for(puppet->screen, "lease open");
	card_serve(service, CARD_SCREEN, FALSE);
	screen_press(puppet->screen, "F2");
	screen_wait_in(puppet->screen, "Screen", "A screenshot of 1280×800");
	g_assert_cmpuint(puppet->picture_bytes, ==, 0);
}

static void
test_show_asks_too(void)
{
	static const struct {
		Script script;
		const char *text;
	} terminals[] = {
		{ { PUPPET_SIXEL, .registers = "\033[?1;0;16S" }, NULL },
		{ { .attributes = PLAIN }, "▀▀▀" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sample_page(sandbox, "page.png");

	for (gsize i = 0; i < G_N_ELEMENTS(terminals); i++) {
		g_autoptr(Puppet) puppet =
			PUPPET(&terminals[i].script, 80, 30, "reins", "show", path);

		if (terminals[i].text != NULL)
			screen_wait_for(puppet->screen, terminals[i].text);
		else
			screen_wait_until(puppet->screen, has_pictures, puppet, "a picture");
		g_assert_cmpint(puppet->playback->highest_register, <, 16);
		g_assert_cmpint(screen_wait_for_exit(puppet->screen), ==, 0);
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *path = g_strconcat("/replies/", cases[i].name, NULL);
		g_test_add_data_func(path, &cases[i], test_case);
	}
	g_test_add_func("/replies/late-and-split", test_late_and_split);
	g_test_add_func("/replies/a-false-window-size", test_a_false_window_size);
	g_test_add_func("/replies/limits", test_limits);
	g_test_add_func("/replies/overriding", test_overriding);
	g_test_add_func("/replies/show-asks-too", test_show_asks_too);
	return g_test_run();
}
