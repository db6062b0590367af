#include "ui/screen/shot.h"

#include <gio/gio.h>

void
reins_shot_clear(ReinsShot *shot)
{
	g_bytes_unref(shot->bytes);
	g_bytes_unref(shot->earlier);
	*shot = (ReinsShot){ 0 };
}

static ReinsShot
shot_copy(const ReinsShot *shot)
{
	if (shot->bytes != NULL)
		g_bytes_ref(shot->bytes);
	if (shot->earlier != NULL)
		g_bytes_ref(shot->earlier);
	return *shot;
}

static void
clear_decoded(ReinsSlide *slide)
{
	reins_shot_clear(&slide->shot);
	g_clear_pointer(&slide->image, reins_image_unref);
	g_clear_pointer(&slide->earlier, reins_image_unref);
	g_clear_error(&slide->trouble);
}

/* The worker fills a slide of its own. */
static void
decode(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *c G_GNUC_UNUSED)
{
	ReinsSlide *work = data;

	if (work->shot.bytes != NULL)
		work->image = reins_image_decode(work->shot.bytes, &work->trouble);
	if (work->comparing && work->shot.earlier != NULL)
		work->earlier = reins_image_decode(work->shot.earlier, NULL);
	g_task_return_boolean(task, TRUE);
}

static void start_decoding(ReinsSlide *slide);

static void
on_decoded(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
	const ReinsSlide *work = g_task_get_task_data(G_TASK(result));
	ReinsSlide *slide = data;

	clear_decoded(slide);
	slide->shot = work->shot;
	slide->image = work->image;
	slide->earlier = work->earlier;
	slide->trouble = work->trouble;
	slide->decoding = FALSE;
	if (slide->outdated)
		start_decoding(slide);
	slide->changed(slide->data);
}

static void
start_decoding(ReinsSlide *slide)
{
	slide->outdated = slide->decoding;
	if (slide->decoding)
		return;

	g_autoptr(GTask) task = g_task_new(NULL, NULL, on_decoded, slide);
	const ReinsSlide work = { .shot = shot_copy(&slide->newest),
				  .comparing = slide->comparing };

	slide->decoding = TRUE;
	g_task_set_task_data(task, g_memdup2(&work, sizeof work), g_free);
	g_task_run_in_thread(task, decode);
}

void
reins_slide_load(ReinsSlide *slide, const ReinsShot *shot)
{
	if (shot->block == slide->newest.block && shot->taken_at == slide->newest.taken_at)
		return;

	const ReinsShot copy = shot_copy(shot);
	reins_shot_clear(&slide->newest);
	slide->newest = copy;
	start_decoding(slide);
}

void
reins_slide_compare(ReinsSlide *slide, gboolean comparing)
{
	slide->comparing = comparing;
	start_decoding(slide);
}

ReinsSlide *
reins_slide_new(void (*changed)(gpointer data), gpointer data)
{
	const ReinsSlide slide = { .changed = changed, .data = data };
	return g_memdup2(&slide, sizeof slide);
}

void
reins_slide_free(ReinsSlide *slide)
{
	slide->outdated = FALSE;
	while (slide->decoding)
		g_main_context_iteration(NULL, TRUE);
	clear_decoded(slide);
	reins_shot_clear(&slide->newest);
	g_free(slide);
}
