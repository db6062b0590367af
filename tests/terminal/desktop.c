/* The whole way: from a hand at a real xterm to the local computer's desktop, and back. */
#include <string.h>

#include "tests/picture/likeness.h"
#include "tests/picture/samples.h"
#include "tests/terminal/puppet.h"
#include "tests/terminal/studio.h"

#define LEAST_SSIM 0.97

static const guint8 orange[1][4] = { { 215, 135, 95 } };
static const guint8 green[1][4] = { { 95, 215, 135 } };

/* Three buttons of about 15 by 17 pixels. The middle one is orange; a press shows green. */
static const char buttons[] =
	"xmessage -geometry +730+410 -buttons a,b,c -print -xrm '*b.background: #d7875f' Pick "
	">~/pressing\n"
	"mv ~/pressing ~/pressed\n"
	"exec xmessage -geometry +730+410 -bg '#5fd787' Done\n";

typedef struct {
	const guint8 (*colour)[4];
	int least_width;
	ReinsRect found;
} Sought;

static const char *
lacks_colour(const ReinsImage *photo, gpointer data)
{
	Sought *sought = data;

	sought->found = photo_find(photo, sought->colour, 1);
	return sought->found.width < sought->least_width ? "the colour is not in view" : NULL;
}

static ReinsRect
wait_for_colour(Studio *studio, const guint8 (*colour)[4], int least_width)
{
	Sought sought = { colour, least_width, { 0 } };

	studio_wait(studio, lacks_colour, &sought);
	return sought.found;
}

static void
run(Studio *studio, const char *code)
{
	g_autofree char *quoted = g_shell_quote(code);

	studio_do(studio, "type --delay 1 %s", quoted);
	studio_do(studio, "key F5");
}

static ReinsImage *
part_of(const ReinsImage *image, ReinsRect area)
{
	ReinsImage *part = reins_image_new(area.width, area.height);

	reins_image_copy(part, 0, 0, image, area);
	return part;
}

/* The wallpaper, which goes all round, shows where the picture is. */
static const char *
differs_from_screenshot(const ReinsImage *photo, gpointer data)
{
	const ReinsImage *screenshot = data;
	guint8 wallpaper[2][4];

	memcpy(wallpaper[0], reins_image_at(screenshot, 0, 0), 4);
	memcpy(wallpaper[1], reins_image_at(screenshot, 0, screenshot->height - 1), 4);

	const ReinsRect place = photo_find(photo, wallpaper, 2);
	if (place.width < 500 ||
	    ABS(place.height - place.width * screenshot->height / screenshot->width) > 1)
		return "there is no picture of the screen's shape";

	g_autoptr(ReinsImage) scaled = likeness_reference(screenshot, place.width, place.height);
	const ReinsRect window = photo_find(scaled, orange, 1);
	g_autoptr(ReinsImage) expected = part_of(scaled, window);
	g_autoptr(ReinsImage) picture = part_of(photo, place);
	g_autoptr(ReinsImage) shown = part_of(picture, window);

	return likeness_ssim(shown, expected) < LEAST_SSIM ? "the window is not as it was captured"
							   : NULL;
}

static void
test_an_application_shows(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Studio) studio = studio_open(sandbox, STUDIO_XTERM "reins");

	/* It turns orange, and is done when the terminal has answered the question after that. */
	sandbox_write(sandbox, "home/paint",
		      "printf '\\033[48;5;173m\\033[2J\\033[H'; ls -C /usr/bin | head -20\n"
		      "printf '\\033[5n'; read -rsd n; touch ~/painted; read -r\n");
	run(studio, "await machine.open({ app: 'xterm' }); "
		    "await machine.type({ text: 'bash ~/paint', withReturn: true })");
	wait_for_file(sandbox_path(sandbox, "home/painted"));
	studio_do(studio, "key F2");
	wait_for_colour(studio, orange, 150);

	studio_do(studio, "key alt+3");
	studio_do(studio, "type ':save-picture saved'");
	studio_do(studio, "key Return");
	wait_for_file(sandbox_path(sandbox, "home/saved"));
	g_autoptr(ReinsImage) screenshot = sample_load(sandbox_path(sandbox, "home/saved"));
	studio_wait(studio, differs_from_screenshot, screenshot);
}

static Studio *
show_buttons(Sandbox *sandbox, const char *command)
{
	Studio *studio = studio_open(sandbox, command);

	sandbox_write(sandbox, "home/buttons", buttons);
	run(studio, "await machine.pageContent(); "
		    "await machine.exec({ command: 'sh ~/buttons >/dev/null 2>&1 &' })");
	return studio;
}

static void
click_at(Studio *studio, ReinsRect place, const char *clicks)
{
	studio_do(studio, "mousemove %d %d click %s", place.x + place.width / 2,
		  place.y + place.height / 2, clicks);
}

static void
assert_pressed(Studio *studio, Sandbox *sandbox)
{
	wait_for_colour(studio, green, 10);

	g_autoptr(Outcome) pressed = RUN("cat", sandbox_path(sandbox, "home/pressed"));
	g_assert_cmpstr(pressed->out, ==, "b\n");
}

static void
test_a_click(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[console]\nrefresh = live\n");
	g_autoptr(Studio) studio = show_buttons(sandbox, STUDIO_XTERM "reins");
	const ReinsRect button = wait_for_colour(studio, orange, 3);

	g_assert_cmpint(button.width, <, 10);
	click_at(studio, button, "1");
	studio_do(studio, "key F5");
	assert_pressed(studio, sandbox);
}

/* @data is the terminal: one without a pixel mouse needs the zoom. */
static void
test_a_click_at_a_zoom(gconstpointer data)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[console]\nrefresh = live\n");
	g_autoptr(Studio) studio = show_buttons(sandbox, data);

	click_at(studio, wait_for_colour(studio, orange, 3), "--repeat 8 --delay 1 4");
	click_at(studio, wait_for_colour(studio, orange, 45), "1");
	studio_do(studio, "key F5");
	assert_pressed(studio, sandbox);
}

static void
test_a_click_in_drive_mode(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Studio) studio = show_buttons(sandbox, STUDIO_XTERM "reins");

	studio_do(studio, "key F4");
	click_at(studio, wait_for_colour(studio, orange, 3), "1");
	assert_pressed(studio, sandbox);
}

static gboolean
has_painted_orange(gpointer puppet)
{
	return photo_find(((const Puppet *)puppet)->playback->glass, orange, 1).width > 3;
}

static void
test_live_mode_disturbs_nothing(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const Script sixel = { PUPPET_SIXEL, .cell = PUPPET_CELL };
	g_autoptr(Puppet) puppet = PUPPET(&sixel, 160, 50, "reins");
	Screen *screen = puppet->screen;

	screen_wait_for(screen, "lease open");
	screen_run(screen, "await machine.pageContent(); var seen = $lastVisualObservation; 1");
	screen_wait_in(screen, "Screen", "block 1");
	screen_command(screen, "refresh live");
	sandbox_write(sandbox, "home/buttons", buttons);
	screen_run(screen, "!sh ~/buttons >/dev/null 2>&1 &");
	screen_wait_until(screen, has_painted_orange, puppet, "the new window");
	screen_wait_in(screen, "Screen", "live");

	screen_run(screen, "seen === $lastVisualObservation && 'un' + 'disturbed'");
	screen_wait_in(screen, "Result", "undisturbed");
	screen_wait_in(screen, "Result", "block 3");
	screen_press(screen, "Up Up Up");
	screen_wait_in(screen, "Code", "var seen");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/xterm/an-application-shows", test_an_application_shows);
	g_test_add_func("/xterm/a-click", test_a_click);
	g_test_add_data_func("/xterm/a-click-at-a-zoom", STUDIO_XTERM "reins",
			     test_a_click_at_a_zoom);
	g_test_add_data_func("/mlterm/a-click-at-a-zoom", STUDIO_MLTERM "reins",
			     test_a_click_at_a_zoom);
	g_test_add_func("/xterm/a-click-in-drive-mode", test_a_click_in_drive_mode);
	g_test_add_func("/live/disturbs-nothing", test_live_mode_disturbs_nothing);
	return g_test_run();
}
