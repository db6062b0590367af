#include "computer/native/frames.h"

#include <stdlib.h>

/* Frames, title bars and shadows make the two accounts of a window differ by less than this. */
#define SLACK_PIXELS 200

static void
add_frames_of(ReinsBus *bus, ReinsObject application, GArray *frames)
{
	GVariant *children =
		reins_bus_call(bus, application, "Accessible.GetChildren", NULL, "a(so)");

	for (gsize i = 0; children != NULL && i < g_variant_n_children(children); i++) {
		const ReinsAppFrame frame = { .node = reins_accessible_fetch(
						      bus, reins_bus_item(children, i)) };
		if (reins_accessible_has(&frame.node, ATSPI_STATE_VISIBLE))
			g_array_append_val(frames, frame);
	}
}

/* The less, the likelier that they are one window. */
static int
unlikeness(const ReinsAppFrame *frame, const ReinsWindow *window)
{
	const ReinsRect a = reins_accessible_bounds(&frame->node), b = window->bounds;
	const gboolean same_title = g_str_equal(reins_accessible_name(&frame->node), window->title);

	return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.width - b.width) + abs(a.height - b.height) +
	       (same_title ? 0 : 100 * SLACK_PIXELS) +
	       (reins_accessible_has(&frame->node, ATSPI_STATE_ACTIVE) != window->focused);
}

static void
pair(GArray *frames, const ReinsWindow *window)
{
	ReinsAppFrame *best = NULL;

	for (guint i = 0; i < frames->len; i++) {
		ReinsAppFrame *frame = &g_array_index(frames, ReinsAppFrame, i);
		if (frame->window == NULL &&
		    (best == NULL || unlikeness(frame, window) < unlikeness(best, window)))
			best = frame;
	}
	if (best == NULL || unlikeness(best, window) > 101 * SLACK_PIXELS)
		return;

	/* GTK 4 does not know where its windows are, and counts from their corners. */
	const ReinsRect told = reins_accessible_bounds(&best->node);
	best->window = window;
	if (told.x == 0 && told.y == 0 && told.height <= window->bounds.height)
		best->offset = (ReinsPoint){
			window->bounds.x + (window->bounds.width - told.width) / 2,
			window->bounds.y + (window->bounds.height - told.height) / 2,
		};
}

GArray *
reins_app_frames_list(ReinsBus *bus, int pid, const GPtrArray *windows)
{
	g_autoptr(GArray) applications = reins_bus_find_applications(bus, pid);
	GArray *frames = g_array_new(FALSE, FALSE, sizeof(ReinsAppFrame));

	for (guint i = 0; i < applications->len; i++)
		add_frames_of(bus, g_array_index(applications, ReinsObject, i), frames);
	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (window->pid == pid)
			pair(frames, window);
	}
	return frames;
}

ReinsRect
reins_app_frame_place(const ReinsAppFrame *frame, const ReinsAccessible *node)
{
	ReinsRect bounds = reins_accessible_bounds(node);

	bounds.x += frame->offset.x;
	bounds.y += frame->offset.y;
	return bounds;
}
