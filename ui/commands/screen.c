/* The keys of the screen pane. */
#include "base/file.h"
#include "ui/commands/table.h"
#include "ui/commands/words.h"
#include "ui/dialogs/confirm.h"
#include "ui/pointing/calls.h"

#define STEPS_ACROSS 48

enum {
	LEFT,
	RIGHT,
	UP,
	DOWN
};

static gboolean
has_picture(ReinsConsole *console)
{
	if (console->slide->image == NULL)
		reins_console_say(console, REINS_ROLE_WARNING, "There is no picture.");
	return console->slide->image != NULL;
}

static ReinsPoint
towards(int direction, int distance)
{
	const int signed_distance = direction == LEFT || direction == UP ? -distance : distance;
	return direction <= RIGHT ? (ReinsPoint){ signed_distance, 0 }
				  : (ReinsPoint){ 0, signed_distance };
}

static void
aim(const ReinsOrder *order)
{
	ReinsViewport *viewport = &order->console->viewport;
	const ReinsPoint step = towards(
		order->detail, order->shifted ? 1 : MAX(1, viewport->crop.width / STEPS_ACROSS));

	if (has_picture(order->console))
		reins_viewport_aim(viewport, step.x, step.y);
}

static void
pan(const ReinsOrder *order)
{
	ReinsViewport *viewport = &order->console->viewport;
	const ReinsPoint step = towards(order->detail, viewport->crop.height / 3);

	reins_viewport_pan(viewport, step.x, step.y);
}

static ReinsPoint
point_of_interest(const ReinsViewport *viewport)
{
	return viewport->aiming ? viewport->aim : viewport->centre;
}

static void
magnify(const ReinsOrder *order)
{
	ReinsViewport *viewport = &order->console->viewport;

	if (has_picture(order->console))
		reins_viewport_zoom(viewport, order->detail, point_of_interest(viewport));
}

static void
set_scale(const ReinsOrder *order)
{
	ReinsViewport *viewport = &order->console->viewport;

	if (has_picture(order->console))
		reins_viewport_set_scale(viewport,
					 order->detail * reins_viewport_actual_scale(viewport),
					 point_of_interest(viewport));
}

static void
click(const ReinsOrder *order)
{
	ReinsViewport *viewport = &order->console->viewport;

	if (!has_picture(order->console))
		return;
	if (viewport->aiming)
		reins_point_at_picture(order->console, viewport->aim, viewport->aim, order->detail);
	else
		reins_viewport_aim(viewport, 0, 0);
}

static void
compare(const ReinsOrder *order)
{
	ReinsSlide *slide = order->console->slide;
	reins_slide_compare(slide, !slide->comparing);
}

static char *
picture_name(GBytes *bytes)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	const gboolean png = *(const guint8 *)g_bytes_get_data(bytes, NULL) == 0x89;

	return g_date_time_format(now,
				  png ? "screen-%Y%m%d-%H%M%S.png" : "screen-%Y%m%d-%H%M%S.jpg");
}

static void
save(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	if (!has_picture(console))
		return;

	g_autoptr(GBytes) bytes = g_bytes_ref(console->slide->shot.bytes);
	g_autofree char *path =
		*order->argument != '\0' ? reins_words_path(order->argument) : picture_name(bytes);
	g_autoptr(GError) error = NULL;

	if (!reins_confirm_replacing(console, path))
		return;
	if (reins_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error))
		reins_console_say(console, REINS_ROLE_SUCCESS, "Saved the picture as %s", path);
	else
		reins_console_complain(console, error);
}

static const ReinsCommand commands[] = {
	{ "click", "Enter", "Write a click at the crosshair", click, REINS_BUTTON_LEFT,
	  .label = "click", .needs = REINS_POWER_COMPUTER },
	{ "right-click", "r", "Write a right click there", click, REINS_BUTTON_RIGHT,
	  .needs = REINS_POWER_COMPUTER },
	{ "aim-left", "Left", "Move the crosshair; with Shift, by one pixel", aim, .detail = LEFT },
	{ "aim-right", "Right", "Move the crosshair right", aim, .detail = RIGHT },
	{ "aim-up", "Up", "Move the crosshair up", aim, .detail = UP },
	{ "aim-down", "Down", "Move the crosshair down", aim, .detail = DOWN },
	{ "magnify", "+ =", "Look closer; the wheel does too", magnify, 1, .label = "closer" },
	{ "shrink", "-", "Look from further", magnify, .detail = -1 },
	{ "actual-size", "1", "Show every pixel", set_scale, 1, .label = "actual" },
	{ "fit", "0", "Show the whole picture", set_scale, 0, .label = "fit" },
	{ "pan-left", "h", "Pan left", pan, .detail = LEFT },
	{ "pan-right", "l", "Pan right", pan, .detail = RIGHT },
	{ "pan-up", "k PgUp", "Pan up", pan, .detail = UP },
	{ "pan-down", "j PgDn", "Pan down", pan, .detail = DOWN },
	{ "changes", "c", "Mark what changed since the picture before", compare,
	  .label = "changes" },
	{ "save-picture", "s", "Save the picture's original file", save, .label = "save",
	  .argument = "[FILE]", .complete = reins_words_complete_path,
	  .needs = REINS_POWER_ACCOUNT },
	{ 0 },
};

const ReinsCommandGroup reins_screen_commands = {
	.title = "Screen",
	.where = REINS_IN_SCREEN,
	.commands = commands,
};
