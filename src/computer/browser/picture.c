#include "computer/browser/picture.h"

#include "computer/browser/document.h"
#include "computer/desktop/windows.h"

#define DRAWING_SECONDS 0.25 /* allowed for a change to reach the screen */
#define TALLEST_PAGE 16384

static gboolean
has_had_time_to_draw(const ReinsPage *page)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	return g_get_monotonic_time() - page->tab->last_change > DRAWING_SECONDS * G_USEC_PER_SEC;
}

/* NULL unless the page is in front, and fills its window from the toolbar down. */
static GBytes *
from_screen(const ReinsPage *page, const cJSON *view, ReinsCaptureFormat format)
{
	if (!reins_json_is_true(view, "inFront") || !has_had_time_to_draw(page))
		return NULL;

	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(page->computer, page->cancellable, NULL);
	g_autoptr(GPtrArray) windows = desktop != NULL ? reins_windows_list(desktop, NULL) : NULL;
	if (windows == NULL || windows->len == 0)
		return NULL;

	const ReinsWindow *top = windows->pdata[0];
	const int width = (int)reins_json_number(view, "width", 0);
	const int height = (int)reins_json_number(view, "height", 0);
	const ReinsRect area = { top->bounds.x, top->bounds.y + top->bounds.height - height, width,
				 height };
	const ReinsRect shown = reins_rect_intersect(area, reins_screen_bounds(desktop));
	const gboolean is_whole = top->bounds.width == width && shown.width == width &&
				  shown.height == height && height > top->bounds.height * 3 / 4;

	return is_whole && top->focused &&
			       top->pid == reins_program_pid(page->tab->browser->process)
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

GBytes *
reins_picture_of_view(const ReinsPage *page, const cJSON *view, ReinsCaptureFormat format,
		      GError **error)
{
	GBytes *picture = from_screen(page, view, format);
	if (!reins_json_is_true(view, "inFront"))
		reins_page_note_change(page);
	return picture != NULL ? picture : from_browser(page, format, "", error);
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

	g_autoptr(cJSON) view = reins_document_call(page, top, NULL, "view()");
	return reins_picture_of_view(page, view, format, error);
}
