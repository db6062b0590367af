/* Every path on which pictures cross threads, with inputs that are small enough for TSan. */
#include "tests/terminal/viewing.h"

#define BURST 6
/* The least whose memory is kept for the next image. */
#define CARD(edition, seed) ((Card){ 680, 400, (edition), (seed) })

static gboolean
has_sent_pictures(gpointer puppet)
{
	return ((const Puppet *)puppet)->picture_bytes > 0;
}

/* The puppet paints only sixel. */
static void
wait_for_block(Viewing *viewing, guint number)
{
	Puppet *puppet = viewing->puppet;
	g_autofree char *title = g_strdup_printf("Screen block %u", number);

	screen_wait_for(puppet->screen, title);
	if (puppet->script.kitty != NULL)
		screen_wait_until(puppet->screen, has_sent_pictures, puppet, "a picture");
	else if (puppet->script.cell != NULL)
		viewing_wait_for_card(viewing);
	else
		screen_wait_in(puppet->screen, "Screen", "▀");
	puppet->picture_bytes = 0;
}

static void
test_console(gconstpointer script)
{
	g_autoptr(Viewing) viewing = viewing_start(script, 100, 36, NULL);
	Screen *screen = viewing->puppet->screen;

	viewing_capture(viewing, CARD(0, 0));
	wait_for_block(viewing, 1);
	viewing_capture(viewing, CARD(1, 0));
	wait_for_block(viewing, 2);

	/* These overtake each other while they are compared, and a pop-up spoils what is painted.
	 */
	screen_press(screen, "Alt-3 c");
	for (guint i = 1; i <= BURST; i++)
		card_serve(viewing->service, viewing->card = CARD(1 + i, i), FALSE);
	for (guint i = 1; i <= BURST; i++)
		screen_press(screen, "F2");
	screen_press(screen, "c F1");
	screen_wait_for(screen, "Type to search");
	screen_press(screen, "Esc");
	wait_for_block(viewing, 2 + BURST);

	/* It leaves while a frame is being painted. */
	screen_press(screen, "F3 Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
}

static const char *
save(Sandbox *sandbox, const char *name, Card card)
{
	g_autoptr(GBytes) png = card_png(card);
	const char *path = sandbox_path(sandbox, name);

	g_assert_true(g_file_set_contents(path, g_bytes_get_data(png, NULL),
					  (gssize)g_bytes_get_size(png), NULL));
	return path;
}

/* Each image is decoded while the one before it is painted. */
static void
test_show(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *first = save(sandbox, "first.png", CARD(0, 0));
	const char *second = save(sandbox, "second.png", CARD(1, 0));
	g_autoptr(Outcome) shown =
		RUN("reins", "show", "--size", "400x300", "--cell", "10x20", first, first, second);
	g_autoptr(GBytes) stream = g_bytes_new(shown->out, shown->out_length);
	g_autoptr(Playback) playback = playback_new(400, 300, 10, 20);

	playback_feed(playback, stream);
	g_assert_cmpstr(card_fault(playback->glass, CARD(1, 0), FALSE), ==, NULL);
}

int
main(int argc, char **argv)
{
	/* On a slow link, frames are cut into strips. */
	static const Script sixel = { PUPPET_SIXEL, .cell = PUPPET_CELL,
				      .bytes_per_second = PUPPET_SLOW_LINK };
	static const Script kitty = { "\033[?62;22c", .cell = PUPPET_CELL,
				      .kitty = "\033_Gi=31;OK\033\\",
				      .bytes_per_second = PUPPET_SLOW_LINK };
	static const Script blocks = { .attributes = "\033[?62;22c" };

	sandbox_init(&argc, &argv);
	g_test_add_data_func("/threads/sixel", &sixel, test_console);
	g_test_add_data_func("/threads/kitty", &kitty, test_console);
	g_test_add_data_func("/threads/blocks", &blocks, test_console);
	g_test_add_func("/threads/show", test_show);
	return g_test_run();
}
