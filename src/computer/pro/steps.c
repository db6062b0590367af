#include "computer/pro/steps.h"

#include "computer/browser/front.h"
#include "computer/desktop/keyboard.h"
#include "computer/pro/scene.h"
#include "computer/vocabulary/browser.h"

#define BUSY_PAGE_SECONDS 1

static ReinsDesktop *
hold_desktop(const ReinsCall *call, GError **error)
{
	return reins_desktop_hold(call->computer, call->cancellable, error);
}

gboolean
reins_step_finish(ReinsCall *call, gboolean loaded, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop == NULL || !reins_desktop_await_application(desktop, error))
		return FALSE;
	g_clear_pointer(&desktop, reins_desktop_let_go);

	g_autoptr(ReinsWindow) window = reins_frontmost_window(call, NULL);
	if (window == NULL)
		return TRUE;
	g_autoptr(ReinsTab) tab = loaded ? reins_window_tab(call, window)
					 : reins_front_tab(call->computer, window,
							   BUSY_PAGE_SECONDS, call->cancellable);
	if (tab == NULL)
		return TRUE;

	/* The input may well have closed the tab, or with the last one the browser. */
	reins_page_catch_up(REINS_SCENE_PAGE(call, tab), loaded, NULL);
	reins_log_news(call, tab);
	return !g_cancellable_set_error_if_cancelled(call->cancellable, error);
}

gboolean
reins_step_open(ReinsCall *call, const char *app, const char *url, gboolean loaded, GError **error)
{
	g_autoptr(ReinsTab) tab = url != NULL ? reins_open_url(call, url, loaded, error) : NULL;
	g_autoptr(ReinsWindow) window =
		url == NULL || tab != NULL
			? reins_open_app(call, url != NULL ? "browser" : app, error)
			: NULL;

	return window != NULL && (!loaded || reins_step_finish(call, TRUE, error));
}

static gboolean
type(ReinsCall *call, const char *text, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	return desktop != NULL && reins_keyboard_type(desktop, text, error);
}

gboolean
reins_step_type(ReinsCall *call, const char *text, gboolean with_return, GError **error)
{
	if (!type(call, text, error) || !reins_step_finish(call, FALSE, error))
		return FALSE;
	return !with_return || reins_step_press(call, "enter", 0, error);
}

static gboolean
press(ReinsCall *call, const ReinsKey *key, ReinsModifiers modifiers, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	return desktop != NULL && reins_keyboard_press(desktop, key, modifiers, error);
}

gboolean
reins_step_press(ReinsCall *call, const char *name, ReinsModifiers modifiers, GError **error)
{
	static const char *const short_names[][2] = { { "esc", "escape" }, { "del", "delete" } };
	ReinsKey key;

	for (gsize i = 0; i < G_N_ELEMENTS(short_names); i++) {
		if (g_ascii_strcasecmp(name, short_names[i][0]) == 0)
			name = short_names[i][1];
	}
	if (modifiers & REINS_MODIFIER_SUPER)
		modifiers = (modifiers & ~REINS_MODIFIER_SUPER) | REINS_MODIFIER_CONTROL;
	return reins_key_parse(name, &key, error) && press(call, &key, modifiers, error) &&
	       reins_step_finish(call, FALSE, error);
}

gboolean
reins_step_point(ReinsCall *call, ReinsPoint at, const ReinsGesture *gesture, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop == NULL || !reins_pointer_perform(desktop, at, gesture, error))
		return FALSE;

	g_clear_pointer(&desktop, reins_desktop_let_go);
	return reins_step_finish(call, FALSE, error);
}

static gboolean
bring_pointer_into(ReinsCall *call, ReinsRect area, ReinsPoint *at, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop == NULL)
		return FALSE;

	*at = reins_pointer_position(desktop);
	if (reins_rect_holds(area, *at))
		return TRUE;
	*at = reins_rect_centre(area);
	return reins_pointer_move(desktop, *at, error);
}

/* A page can be scrolled by the pixel, where the real wheel goes by notches. */
static gboolean
scroll_page(ReinsCall *call, const ReinsPage *page, const ReinsWindow *window, ReinsPoint step,
	    GError **error)
{
	ReinsTabViewport viewport;
	ReinsPoint at;

	if (!reins_front_viewport(page, window, &viewport, error) ||
	    !bring_pointer_into(call, viewport.area, &at, error))
		return FALSE;
	at = (ReinsPoint){ (int)((at.x - viewport.area.x) / viewport.zoom),
			   (int)((at.y - viewport.area.y) / viewport.zoom) };
	return reins_page_wheel(page, at, step, error);
}

static gboolean
scroll_app(ReinsCall *call, const ReinsWindow *window, ReinsPoint step, GError **error)
{
	ReinsPoint at;
	g_autoptr(ReinsDesktop) desktop = bring_pointer_into(call, window->bounds, &at, error)
						  ? hold_desktop(call, error)
						  : NULL;

	return desktop != NULL && reins_pointer_scroll(desktop, step.x, step.y, error);
}

gboolean
reins_step_scroll(ReinsCall *call, ReinsPoint step, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_frontmost_window(call, error);
	if (window == NULL)
		return FALSE;

	g_autoptr(ReinsTab) tab = reins_window_tab(call, window);
	return (tab != NULL ? scroll_page(call, REINS_SCENE_PAGE(call, tab), window, step, error)
			    : scroll_app(call, window, step, error)) &&
	       reins_step_finish(call, FALSE, error);
}
