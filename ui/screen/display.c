#include "ui/screen/display.h"

#include <gio/gio.h>
#include <string.h>

#include "picture/layers.h"
#include "picture/memory.h"
#include "ui/screen/pacer.h"

/* A terminal keeps only so many pictures, and loses the others when it redraws. */
#define MOST_LAYERS 8
/* Longer than a caret blinks. */
#define LEAST_QUIET_MS 700
#define MOST_QUIET_MS 10000
#define QUIET_TO_BUSY 10

typedef struct {
	ReinsView view; /* holds its images */
	ReinsCanvas canvas;
	ReinsPainter *painter;
} Scene;

struct ReinsDisplay {
	ReinsTerminal *terminal;
	ReinsPacer *pacer;
	Scene wanted; /* with no image, if nothing is */

	gboolean stale;    /* what is wanted has not been painted */
	gboolean painting; /* the painter belongs to the worker */
	gboolean damaged;  /* since the last painting began */
	gboolean doubtful; /* tmux may still redraw over the last frame */
	guint base_layers; /* of the last whole frame */
	gsize base_bytes;
	gint64 sent_at;
	guint quiet_timer;
	GError *trouble;

	void (*changed)(gpointer data);
	gpointer data;
};

static void
view_hold(const ReinsView *view, gboolean hold)
{
	const ReinsImage *images[] = { view->image, view->since };

	for (gsize i = 0; i < G_N_ELEMENTS(images); i++) {
		if (images[i] != NULL && hold)
			reins_image_ref((ReinsImage *)images[i]);
		else if (images[i] != NULL)
			reins_image_unref((ReinsImage *)images[i]);
	}
}

static void
scene_free(gpointer data)
{
	view_hold(&((Scene *)data)->view, FALSE);
	g_free(data);
}

static void
paint(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *c G_GNUC_UNUSED)
{
	const Scene *scene = data;
	GError *error = NULL;
	ReinsFrame *frame =
		reins_painter_paint(scene->painter, &scene->view, &scene->canvas, &error);

	reins_memory_release();
	if (frame != NULL)
		g_task_return_pointer(task, frame, (GDestroyNotify)reins_frame_free);
	else
		g_task_return_error(task, error);
}

static gboolean
keeps_one_picture(const ReinsDisplay *display)
{
	return reins_probe_verdict(reins_terminal_probe(display->terminal)).keeps_one_picture;
}

static gboolean
is_doubtful(const ReinsDisplay *display)
{
	return display->doubtful && display->wanted.canvas.passthrough;
}

/* An uncut frame holds up typing, so the slower the link, the longer a pause it waits for. */
static guint
quiet_ms(const ReinsDisplay *display)
{
	const double seconds =
		keeps_one_picture(display)
			? reins_pacer_seconds_for(display->pacer, display->base_bytes)
			: 0;
	return (guint)CLAMP(seconds * 1000 * QUIET_TO_BUSY, LEAST_QUIET_MS, MOST_QUIET_MS);
}

static void start_painting(ReinsDisplay *display, gboolean uncut);
static void advance(gpointer data);

/* Sends the picture again, whole, in place of the patches that make it up. */
static void
on_quiet(gpointer data)
{
	ReinsDisplay *display = data;
	const gint64 since = MAX(display->sent_at, reins_terminal_used_at(display->terminal));
	const gboolean quiet = (g_get_monotonic_time() - since) / 1000 >= quiet_ms(display);

	display->quiet_timer = 0;
	if (reins_display_is_busy(display) || !(quiet || is_doubtful(display))) {
		display->quiet_timer = g_timeout_add_once(LEAST_QUIET_MS, on_quiet, display);
	} else {
		display->doubtful = FALSE;
		display->damaged = TRUE;
		start_painting(display, keeps_one_picture(display));
	}
}

static gboolean
is_fragile(const ReinsDisplay *display, const ReinsFrame *frame)
{
	if (is_doubtful(display))
		return TRUE;
	return frame->layers >=
	       (keeps_one_picture(display) ? 2 : MAX(MOST_LAYERS, display->base_layers + 2));
}

static void
send_frame(ReinsDisplay *display, const ReinsFrame *frame)
{
	reins_pacer_send(display->pacer, frame->pieces);
	if (frame->whole) {
		display->base_layers = frame->layers;
		display->base_bytes = 0;
		for (guint i = 0; i < frame->pieces->len; i++)
			display->base_bytes += g_bytes_get_size(frame->pieces->pdata[i]);
	}
	if (frame->pieces->len == 0)
		return;

	display->sent_at = g_get_monotonic_time();
	g_clear_handle_id(&display->quiet_timer, g_source_remove);
	if (is_fragile(display, frame))
		display->quiet_timer = g_timeout_add_once(LEAST_QUIET_MS, on_quiet, display);
}

static void
on_painted(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
	ReinsDisplay *display = data;

	g_clear_error(&display->trouble);
	g_autoptr(ReinsFrame) frame = g_task_propagate_pointer(G_TASK(result), &display->trouble);

	display->painting = FALSE;
	if (frame != NULL && !display->damaged)
		send_frame(display, frame);
	else
		advance(display);
}

static void
start_painting(ReinsDisplay *display, gboolean uncut)
{
	g_autoptr(GTask) task = g_task_new(NULL, NULL, on_painted, display);
	Scene *scene = g_memdup2(&display->wanted, sizeof *scene);

	view_hold(&scene->view, TRUE);
	scene->canvas.piece_bytes =
		uncut || scene->canvas.passthrough ? 0 : reins_pacer_piece_bytes(display->pacer);
	if (display->damaged)
		reins_painter_forget(scene->painter);
	display->damaged = display->stale = FALSE;
	display->painting = TRUE;
	reins_pacer_sound(display->pacer);
	g_task_set_task_data(task, scene, scene_free);
	g_task_run_in_thread(task, paint);
}

static void
advance(gpointer data)
{
	ReinsDisplay *display = data;

	if (display->painting || !reins_pacer_is_ready(display->pacer))
		return;
	if (display->stale && display->wanted.view.image != NULL)
		start_painting(display, FALSE);
	else
		display->changed(display->data);
}

void
reins_display_damage(ReinsDisplay *display)
{
	reins_pacer_drop(display->pacer);
	g_clear_handle_id(&display->quiet_timer, g_source_remove);
	display->damaged = display->stale = display->doubtful = TRUE;
}

void
reins_display_hide(ReinsDisplay *display)
{
	if (display->wanted.view.image == NULL)
		return;

	g_autoptr(GBytes) erase = reins_canvas_erase(&display->wanted.canvas);
	reins_terminal_write(display->terminal, g_bytes_get_data(erase, NULL),
			     g_bytes_get_size(erase));
	reins_display_damage(display);
	view_hold(&display->wanted.view, FALSE);
	display->wanted.view = (ReinsView){ 0 };
}

static gboolean
is_same_view(const ReinsView *one, const ReinsView *other)
{
	return one->image == other->image && one->since == other->since &&
	       memcmp(&one->crop, &other->crop, sizeof one->crop) == 0 &&
	       one->crosshair == other->crosshair && one->crosshair_x == other->crosshair_x &&
	       one->crosshair_y == other->crosshair_y;
}

static gboolean
is_same_canvas(const ReinsCanvas *one, const ReinsCanvas *other)
{
	return one->graphics == other->graphics && one->row == other->row &&
	       one->column == other->column && one->width == other->width &&
	       one->height == other->height && one->cell_width == other->cell_width &&
	       one->cell_height == other->cell_height && one->colours == other->colours &&
	       one->enlarge == other->enlarge && one->passthrough == other->passthrough;
}

void
reins_display_show(ReinsDisplay *display, const ReinsView *view, const ReinsCanvas *canvas)
{
	Scene *wanted = &display->wanted;

	if (!is_same_canvas(canvas, &wanted->canvas))
		reins_display_hide(display);
	if (!is_same_view(view, &wanted->view)) {
		view_hold(view, TRUE);
		view_hold(&wanted->view, FALSE);
		wanted->view = *view;
		display->stale = TRUE;
	}
	wanted->canvas = *canvas;
	if (display->stale)
		advance(display);
}

void
reins_display_caught_up(ReinsDisplay *display)
{
	reins_pacer_caught_up(display->pacer);
}

gboolean
reins_display_is_busy(const ReinsDisplay *display)
{
	return display->painting || !reins_pacer_is_ready(display->pacer);
}

const char *
reins_display_trouble(const ReinsDisplay *display)
{
	return display->trouble != NULL ? display->trouble->message : NULL;
}

ReinsDisplay *
reins_display_new(ReinsTerminal *terminal, void (*changed)(gpointer data), gpointer data)
{
	ReinsDisplay *display = g_new(ReinsDisplay, 1);

	reins_memory_stay_lean();
	*display = (ReinsDisplay){
		.terminal = terminal,
		.pacer = reins_pacer_new(terminal, advance, display),
		.wanted.painter = reins_painter_new(),
		.changed = changed,
		.data = data,
	};
	return display;
}

void
reins_display_free(ReinsDisplay *display)
{
	reins_display_hide(display);
	while (display->painting)
		g_main_context_iteration(NULL, TRUE);
	reins_pacer_free(display->pacer);
	reins_painter_free(display->wanted.painter);
	g_clear_error(&display->trouble);
	g_free(display);
}
