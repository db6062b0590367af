#include "computer/browser/picture.h"

#include "computer/browser/document.h"
#include "computer/desktop/program.h"
#include "computer/desktop/windows.h"

#define DRAWING_SECONDS 0.25 /* allowed for a change to reach the screen */
#define TALLEST_PAGE 16384

struct ReinsTabShot {
	ReinsPage page;
	ReinsCaptureFormat format;
	ReinsViewSize view; /* by which it was cut from the screen, if it was */
	GThread *thread;
	GBytes *picture;
};

/* NULL unless the browser is on top, and a page of this size fills it from the toolbar down. */
static GBytes *
from_screen(const ReinsPage *page, ReinsViewSize view, ReinsCaptureFormat format)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(page->computer, page->cancellable, NULL);
	g_autoptr(GPtrArray) windows = desktop != NULL ? reins_windows_list(desktop, NULL) : NULL;
	if (windows == NULL || windows->len == 0)
		return NULL;

	const ReinsWindow *top = windows->pdata[0];
	const ReinsRect area = { top->bounds.x, top->bounds.y + top->bounds.height - view.height,
				 view.width, view.height };
	const ReinsRect shown = reins_rect_intersect(area, reins_screen_bounds(desktop));
	const gboolean is_browser =
		top->focused && top->pid == reins_program_pid(page->tab->browser->process);
	const gboolean fills_it =
		view.width == top->bounds.width && view.height > top->bounds.height * 3 / 4;

	return is_browser && fills_it && shown.width == view.width && shown.height == view.height
		       ? reins_capture(desktop, &area, format, NULL)
		       : NULL;
}

static GBytes *
from_browser(const ReinsPage *page, ReinsCaptureFormat format, const char *area, GError **error)
{
	reins_page_bring_to_front(page);
	g_autoptr(cJSON) answer =
		REINS_PAGE_ASK(page, page->tab->session, error, "Page.captureScreenshot",
			       "\"format\":\"%s\",\"optimizeForSpeed\":true%s",
			       format == REINS_CAPTURE_PNG ? "png" : "jpeg", area);
	if (answer == NULL)
		return NULL;

	gsize size;
	guchar *image = g_base64_decode(reins_json_string(answer, "data", ""), &size);
	return g_bytes_new_take(image, size);
}

static gpointer
shoot(gpointer data)
{
	ReinsTabShot *shot = data;

	if (shot->view.width > 0)
		shot->picture = from_screen(&shot->page, shot->view, shot->format);
	if (shot->picture == NULL) {
		shot->view = (ReinsViewSize){ 0 };
		shot->picture = from_browser(&shot->page, shot->format, "", NULL);
	}
	return NULL;
}

ReinsTabShot *
reins_tab_shot_start(const ReinsPage *page, ReinsCaptureFormat format)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	const gint64 stillness = g_get_monotonic_time() - page->tab->last_change;
	ReinsTabShot *shot = g_new(ReinsTabShot, 1);

	*shot = (ReinsTabShot){ *page, .format = format };
	if (stillness > (gint64)(DRAWING_SECONDS * G_USEC_PER_SEC))
		shot->view = page->tab->view;
	shot->thread = g_thread_new("shot", shoot, shot);
	return shot;
}

/* Whether the view is what @shot took it to be. */
static gboolean
confirm_view(const ReinsTabShot *shot, const cJSON *told)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(&shot->page));
	const ReinsViewSize view = { (int)reins_json_number(told, "width", 0),
				     (int)reins_json_number(told, "height", 0) };

	shot->page.tab->view = view;
	return shot->view.width == 0 ||
	       (shot->view.width == view.width && shot->view.height == view.height);
}

GBytes *
reins_tab_shot_finish(ReinsTabShot *shot, const cJSON *view, GError **error)
{
	g_thread_join(g_steal_pointer(&shot->thread));
	if (confirm_view(shot, view) && shot->picture != NULL)
		return g_steal_pointer(&shot->picture);
	return from_browser(&shot->page, shot->format, "", error);
}

void
reins_tab_shot_free(ReinsTabShot *shot)
{
	g_clear_pointer(&shot->thread, g_thread_join);
	g_clear_pointer(&shot->picture, g_bytes_unref);
	g_free(shot);
}

static GBytes *
picture_of_all(const ReinsPage *page, ReinsCaptureFormat format, GError **error)
{
	g_autoptr(cJSON) metrics =
		REINS_PAGE_ASK(page, page->tab->session, error, "Page.getLayoutMetrics", NULL);
	if (metrics == NULL)
		return NULL;

	const cJSON *size = reins_json_member(metrics, "cssContentSize");
	const int width = (int)reins_json_number(size, "width", 1);
	const int height = (int)reins_json_number(size, "height", 1);
	if (MAX(width, height) > TALLEST_PAGE) {
		g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
		reins_tab_tell(page->tab,
			       "[screenshot] the page is %dx%d, and was cut at %d pixels", width,
			       height, TALLEST_PAGE);
	}
	g_autofree char *area =
		g_strdup_printf(",\"captureBeyondViewport\":true,"
				"\"clip\":{\"x\":0,\"y\":0,\"width\":%d,\"height\":%d,\"scale\":1}",
				MIN(width, TALLEST_PAGE), MIN(height, TALLEST_PAGE));
	GBytes *picture = from_browser(page, format, area, error);
	reins_page_note_change(page);
	return picture;
}

GBytes *
reins_page_picture(const ReinsPage *page, ReinsCaptureFormat format, gboolean full_page,
		   GError **error)
{
	g_autoptr(ReinsDocument) top = reins_page_settle(page, REINS_NEVER, error)
					       ? reins_document_top(page, error)
					       : NULL;
	if (top == NULL)
		return NULL;
	if (full_page)
		return picture_of_all(page, format, error);

	g_autoptr(ReinsTabShot) shot = reins_tab_shot_start(page, format);
	g_autoptr(cJSON) view = reins_document_call(page, top, NULL, "view()");
	return reins_tab_shot_finish(shot, view, error);
}
