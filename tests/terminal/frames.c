/* Which frames the console sends, and when. */
#include "tests/picture/samples.h"
#include "tests/terminal/studio.h"
#include "tests/terminal/viewing.h"

#define NATIVE_TMUX "sixel|off|10|20|0|0|bottom|on|0|"
#define TMUX_BYTES (1024 * 1024)
#define BURST 8

static const Script sixel = { PUPPET_SIXEL, .cell = PUPPET_CELL };

static guint
count_pictures(const Viewing *viewing)
{
	return viewing->puppet->playback->pictures->len;
}

static ReinsRect
last_picture(const Viewing *viewing)
{
	return g_array_index(viewing->puppet->playback->pictures, ReinsRect,
			     count_pictures(viewing) - 1);
}

static Viewing *
start_with_card(const Script *script, const char *tmux)
{
	Viewing *viewing = viewing_start(script, 160, 50, tmux);

	viewing_capture(viewing, CARD_SCREEN);
	viewing_wait_for_card(viewing);
	return viewing;
}

/* Frames come in order, so once this one is in, whatever went before it is too. */
static void
assert_only_one_more_picture(Viewing *viewing, guint before)
{
	viewing->card.edition++;
	viewing_capture(viewing, viewing->card);
	viewing_wait_for_card(viewing);
	g_assert_cmpuint(count_pictures(viewing), ==, before + 1);
}

static void
test_only_changes_are_sent(void)
{
	g_autoptr(Viewing) viewing = start_with_card(&sixel, NULL);
	const guint before = count_pictures(viewing);
	const gsize whole = viewing->puppet->picture_bytes;

	viewing_capture(viewing, CARD_SCREEN);
	screen_wait_in(viewing->puppet->screen, "Screen", "block 2, just now");
	assert_only_one_more_picture(viewing, before);
	g_assert_cmpuint(viewing->puppet->picture_bytes - whole, <, whole / 10);
}

static gboolean
has_sent_the_top_left_again(gpointer data)
{
	const Viewing *viewing = data;
	const ReinsRect first = g_array_index(viewing->puppet->playback->pictures, ReinsRect, 0);

	for (guint i = viewing->pictures_judged; i < count_pictures(viewing); i++) {
		const ReinsRect sent =
			g_array_index(viewing->puppet->playback->pictures, ReinsRect, i);
		if (sent.y == first.y && sent.width == first.width)
			return TRUE;
	}
	return FALSE;
}

static void
test_patches_give_way_to_a_whole_frame(void)
{
	g_autoptr(Viewing) viewing = start_with_card(&sixel, NULL);
	const guint first = count_pictures(viewing);

	while (viewing->card.edition < 8) {
		viewing->card.edition++;
		viewing_capture(viewing, viewing->card);
		viewing_wait_for_card(viewing);
	}
	viewing->pictures_judged = first;
	screen_wait_until(viewing->puppet->screen, has_sent_the_top_left_again, viewing,
			  "a whole frame");
	viewing_wait_for_card(viewing);
}

static void
test_a_pop_up_holds_frames_back(void)
{
	g_autoptr(Viewing) viewing = start_with_card(&sixel, NULL);
	Screen *screen = viewing->puppet->screen;
	const guint before = count_pictures(viewing);

	viewing->card.edition = 40;
	card_serve(viewing->service, viewing->card, TRUE);
	screen_press(screen, "F2 F1");
	screen_wait_for(screen, "Type to search");
	service_await(viewing->service, SERVICE_EXEC, 1);
	service_release(viewing->service);
	screen_wait_for(screen, "Screen block 2");
	screen_type(screen, "pan");
	screen_wait_for_cursor(screen, "› pan");
	g_assert_cmpuint(count_pictures(viewing), ==, before);

	screen_press(screen, "Esc");
	viewing_wait_for_card(viewing);
}

/* There, text on any row of the picture deletes it. */
static void
test_tmux_gives_the_picture_its_own_rows(void)
{
	g_autoptr(Viewing) viewing = start_with_card(&sixel, NATIVE_TMUX);
	Screen *screen = viewing->puppet->screen;
	const ReinsRect place = last_picture(viewing);
	const guint before = count_pictures(viewing);

	for (const char *const *pane =
		     (const char *const[]){ "╭ Result", "╭ Logs", "╭ Variables", "╭ Code", NULL };
	     *pane != NULL; pane++)
		g_assert_cmpint(screen_find(screen, *pane).row * 20, >=, place.y + place.height);
	screen_type(screen, "machine.");
	screen_wait_for(screen, "click");
	screen_press(screen, "Esc Ctrl-U");
	screen_run(screen, "6 * 7");
	screen_wait_in(screen, "Result", "42");
	assert_only_one_more_picture(viewing, before);
	g_assert_cmpint(last_picture(viewing).width, ==, place.width);
}

static void
show_sample(Viewing *viewing, const char *recipe, gssize kept)
{
	g_autoptr(GBytes) file = sample_read(sample_make(viewing->sandbox, recipe, "sample.png"));
	g_autoptr(GBytes) served =
		kept < 0 ? g_bytes_ref(file) : g_bytes_new_from_bytes(file, 0, kept);

	viewing->pictures_judged = count_pictures(viewing);
	card_serve_file(viewing->service, served, FALSE);
	screen_press(viewing->puppet->screen, "F2");
}

static gboolean
has_painted(gpointer data)
{
	const Viewing *viewing = data;
	return count_pictures(viewing) > viewing->pictures_judged;
}

static void
wait_for_a_picture(Viewing *viewing)
{
	screen_wait_until(viewing->puppet->screen, has_painted, viewing, "a picture");
}

static void
test_tmux_takes_a_megabyte_at_most(void)
{
	g_autoptr(Viewing) viewing = viewing_start(&sixel, 110, 56, NATIVE_TMUX);

	screen_press(viewing->puppet->screen, "Alt-Z");
	show_sample(viewing, "-seed 1 -size 1000x1000 xc: +noise Random -depth 8", -1);
	wait_for_a_picture(viewing);
	g_assert_cmpuint(viewing->puppet->longest_picture, <, TMUX_BYTES);

	/* The mouse is placed by this size. */
	g_assert_cmpint(last_picture(viewing).width, ==, 1000);
}

static void
test_odd_images(void)
{
	static const guint8 orange[4] = { 215, 135, 95 };
	static const struct {
		const char *recipe;
		int width;
		int height;
	} images[] = {
		{ "-size 1x1 xc:#d7875f", 1, 1 },
		{ "-size 90x16000 xc:#d7875f", 3, 600 },
		{ "-size 16000x1 xc:#d7875f", 940, 1 },
		{ "-size 30x20 xc:#d7875f -depth 16 -alpha on", 30, 20 },
	};
	g_autoptr(Viewing) viewing = viewing_start(&sixel, 160, 50, NULL);

	show_sample(viewing, "-size 300x200 gradient:", 300);
	screen_wait_in(viewing->puppet->screen, "Screen", "The screenshot cannot be shown");
	for (gsize i = 0; i < G_N_ELEMENTS(images); i++) {
		show_sample(viewing, images[i].recipe, -1);
		wait_for_a_picture(viewing);

		const ReinsRect place = last_picture(viewing);
		g_assert_cmpint(place.width, ==, images[i].width);
		g_assert_cmpint(place.height, ==, images[i].height);
		g_assert_true(pixel_is_like(
			reins_image_at(viewing->puppet->playback->glass, place.x, place.y),
			orange));
	}
}

static void
test_a_slow_link(void)
{
	const Script slow = { PUPPET_SIXEL, .cell = PUPPET_CELL,
			      .bytes_per_second = PUPPET_SLOW_LINK };
	g_autoptr(Viewing) viewing = viewing_start(&slow, 160, 50, NULL);
	const Puppet *puppet = viewing->puppet;

	viewing_capture(viewing, CARD_SCREEN);
	wait_for_a_picture(viewing);
	screen_type(puppet->screen, "1");
	screen_wait_for_cursor(puppet->screen, "│ 1 1");

	const gsize before_echo = puppet->picture_bytes;
	viewing_wait_for_card(viewing);
	const gsize whole = puppet->picture_bytes;
	g_assert_cmpuint(before_echo, <, whole);

	/* Each differs all over from the one before. */
	for (guint i = 1; i <= BURST; i++)
		card_serve(viewing->service,
			   viewing->card = (Card){ 1280, 800, i < BURST ? 0 : 40, i }, FALSE);
	for (guint i = 1; i <= BURST; i++)
		screen_press(puppet->screen, "F2");
	viewing_wait_for_card(viewing);
	g_assert_cmpuint(puppet->picture_bytes - whole, <, whole * BURST / 2);
	g_assert_cmpuint(puppet->most_delayed, <, whole / 2);
}

static void
test_captures_on_sai_are_counted(void)
{
	g_autoptr(Viewing) viewing = viewing_start(&sixel, 160, 50, NULL);
	Screen *screen = viewing->puppet->screen;

	card_serve(viewing->service, viewing->card = CARD_SCREEN, FALSE);
	screen_command(screen, "refresh blocks");
	viewing_wait_for_card(viewing);
	screen_wait_in(screen, "Screen", "1 capture billed");
	assert_lacks(screen_pane_text(screen, "Logs"), "pageContent");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/frames/only-changes-are-sent", test_only_changes_are_sent);
	g_test_add_func("/frames/patches-give-way-to-a-whole-frame",
			test_patches_give_way_to_a_whole_frame);
	g_test_add_func("/frames/a-pop-up-holds-frames-back", test_a_pop_up_holds_frames_back);
	g_test_add_func("/frames/tmux-gives-the-picture-its-own-rows",
			test_tmux_gives_the_picture_its_own_rows);
	g_test_add_func("/frames/tmux-takes-a-megabyte-at-most",
			test_tmux_takes_a_megabyte_at_most);
	g_test_add_func("/frames/odd-images", test_odd_images);
	g_test_add_func("/frames/a-slow-link", test_a_slow_link);
	g_test_add_func("/frames/captures-on-sai-are-counted", test_captures_on_sai_are_counted);
	return g_test_run();
}
