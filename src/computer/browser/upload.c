/* The file dialog that a page opens. It is a window of the desktop, with no elements to read. */
#include "computer/browser/internal.h"
#include "computer/desktop/windows.h"
#include "computer/waiting.h"

#define DIALOG_SECONDS 10
#define LOOK_SECONDS 0.01

static gboolean
was_asked_for(const ReinsPage *page, gint64 since)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	return page->tab->asked_for_file >= since;
}

static gboolean
dialog_has_focus(const ReinsPage *page)
{
	g_autoptr(GPtrArray) windows = reins_windows_now(page->computer, page->cancellable, NULL);

	for (guint i = 0; windows != NULL && i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (window->focused && window->owner != 0)
			return TRUE;
	}
	return FALSE;
}

void
reins_page_await_file_dialog(const ReinsPage *page, gint64 since)
{
	if (!was_asked_for(page, since))
		return;

	const gint64 deadline = reins_deadline(DIALOG_SECONDS);
	while (!dialog_has_focus(page)) {
		if (g_get_monotonic_time() > deadline ||
		    !reins_sleep(LOOK_SECONDS, page->cancellable, NULL))
			return;
	}
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	reins_tab_tell(page->tab, "[dialog] a file dialog is open; to choose a file, call "
				  "machine.type({ text: PATH, withReturn: true })");
}
