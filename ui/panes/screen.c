/* The screenshot. The pane only sets cells aside for it; the display fills them. */
#include "ui/panes/pane.h"
#include "ui/pointing/calls.h"

#define AGE_STEP_SECONDS 5

static void
show(ReinsConsole *console)
{
	const guint pictured = reins_timeline_pictured(console->timeline, console->shown);

	if (!console->in_past && console->feed.shot.bytes != NULL) {
		reins_slide_load(console->slide, &console->feed.shot);
	} else if (pictured == 0 || pictured != console->slide->newest.block) {
		g_auto(ReinsShot) shot = reins_timeline_shot(console->timeline, console->shown);
		reins_slide_load(console->slide, &shot);
	}
}

/* The older it is, the less often this changes, so that a console left alone sleeps. */
static void
write_age(ReinsConsole *console, ReinsPen *title, gint64 taken_at)
{
	static const struct {
		int below;
		int step;
		int unit;
		const char *name;
	} scales[] = {
		{ 60, AGE_STEP_SECONDS, 1, "s" },
		{ 3600, 60, 60, "min" },
		{ 48 * 3600, 3600, 3600, "h" },
		{ G_MAXINT, 86400, 86400, "days" },
	};
	const gint64 age_ms =
		CLAMP((g_get_real_time() - taken_at) / 1000, 0, G_MAXINT * (gint64)999);
	const int age = (int)(age_ms / 1000);
	gsize i = 0;

	while (age >= scales[i].below)
		i++;
	if (age < AGE_STEP_SECONDS)
		reins_pen_write(title, REINS_ROLE_FAINT, "just now ");
	else
		reins_pen_printf(title, REINS_ROLE_FAINT, "%d %s ago ",
				 (age - age % scales[i].step) / scales[i].unit, scales[i].name);

	const gint64 step_ms = scales[i].step * (gint64)1000;
	reins_console_wake(console, step_ms - age_ms % step_ms);
}

static void
write_title(ReinsConsole *console, ReinsPen *title)
{
	const ReinsShot *shot = &console->slide->shot;
	const ReinsRefresh mode = reins_feed_mode(console);

	if (shot->block > 0 && shot->block == console->shown &&
	    reins_block_is_rehearsed(console->block)) {
		reins_pen_write(title, REINS_ROLE_ALERT, " RECORDED, NOT LIVE ");
	} else if (shot->block > 0) {
		reins_pen_printf(title, REINS_ROLE_FAINT, "block %u, ", shot->block);
		write_age(console, title, shot->taken_at);
	} else if (mode == REINS_REFRESH_LIVE && console->lease_state == REINS_LEASE_OPEN) {
		reins_pen_write(title, REINS_ROLE_SUCCESS, "live ");
	} else {
		reins_pen_write(title, REINS_ROLE_FAINT, "captured ");
		write_age(console, title, MAX(shot->taken_at, console->feed.confirmed_at));
	}
	if (console->slide->comparing)
		reins_pen_write(title, REINS_ROLE_WARNING, "changes marked ");
}

static void
write_footer(const ReinsConsole *console, ReinsPen footer)
{
	const ReinsViewport *viewport = &console->viewport;
	const double scale =
		reins_viewport_shown_scale(viewport) / reins_viewport_actual_scale(viewport);
	g_autofree char *size = g_strdup_printf(" %d×%d at %.0f%% ", viewport->image.width,
						viewport->image.height, scale * 100);

	if (viewport->aiming)
		reins_pen_printf(&footer, REINS_ROLE_ACCENT, " x %d, y %d ", viewport->aim.x,
				 viewport->aim.y);
	if (console->feed.captures > 0)
		reins_pen_printf(&footer, REINS_ROLE_FAINT, " %u %s ", console->feed.captures,
				 console->feed.captures == 1 ? "capture billed as a block"
							     : "captures billed as blocks");
	reins_pen_write_right(&footer, REINS_ROLE_FAINT, size);
}

static char *
excuse(const ReinsConsole *console)
{
	const ReinsSlide *slide = console->slide;
	const ReinsProbe *probe = reins_terminal_probe(console->terminal);

	if (slide->trouble != NULL)
		return g_strconcat("The screenshot cannot be shown: ", slide->trouble->message,
				   NULL);
	if (slide->image == NULL && !(console->powers & REINS_POWER_COMPUTER))
		return g_strdup("No screenshot yet");
	if (slide->image == NULL) {
		g_autofree char *key = reins_keymap_describe(console->keymap, "capture");
		return g_strconcat(key, " captures the screen", NULL);
	}
	if (reins_probe_verdict(probe).graphics == REINS_GRAPHICS_NONE)
		return g_strdup_printf("A screenshot of %d×%d.\nThis terminal shows no pictures; "
				       "\"reins doctor\" says why, and :save-picture keeps it.",
				       slide->image->width, slide->image->height);
	return NULL;
}

static void
draw(ReinsConsole *console, ReinsBox box, ReinsPen *title)
{
	g_autofree char *message = excuse(console);
	ReinsPen footer = reins_pane_footer(console, box);

	if (console->slide->shot.bytes != NULL)
		write_title(console, title);
	if (message != NULL) {
		reins_pane_draw_message(console, box, message);
		return;
	}

	reins_viewport_lay_out(&console->viewport, console->slide->image,
			       reins_terminal_probe(console->terminal), reins_box_inside(box, 0));
	reins_surface_fill(&console->surface, console->viewport.cells, REINS_ROLE_PICTURE);
	if (reins_display_trouble(console->display) != NULL)
		reins_pen_printf(&footer, REINS_ROLE_ERROR, " %s ",
				 reins_display_trouble(console->display));
	write_footer(console, footer);
}

static void
point(ReinsConsole *console, ReinsPaneId pane G_GNUC_UNUSED, const ReinsMouse *mouse)
{
	ReinsViewport *viewport = &console->viewport;
	ReinsPoint from, to;

	reins_viewport_locate(viewport, mouse->x, mouse->y, &to);
	if (viewport->cells.rows == 0)
		return;
	if (reins_mouse_wheel(mouse) != 0)
		reins_viewport_zoom(viewport, -reins_mouse_wheel(mouse), to);
	else if (mouse->action == REINS_MOUSE_RELEASE && (console->powers & REINS_POWER_COMPUTER) &&
		 reins_pointer_gesture(console, mouse, &from, &to))
		reins_point_at_picture(console, from, to, console->grab.button);
}

const ReinsPane reins_screen_pane = { "Screen", show, draw, point, NULL };
