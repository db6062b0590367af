/* The pointer in a page. It only ever presses where the element meant is the one under it. */
#include "base/error.h"
#include "computer/browser/action.h"
#include "computer/waiting.h"

#define OBSTACLE_SECONDS 3 /* for an element to be enabled, uncovered or still */
#define RETRY_SECONDS 0.03
#define DRAG_STEPS 6

#define MOUSE "Input.dispatchMouseEvent"
#define EVENT "\"type\":\"%s\",\"x\":%d,\"y\":%d,\"button\":\"%s\",\"clickCount\":%d"
#define HELD_EVENT EVENT ",\"modifiers\":%d"

static ReinsCdpRequest *
send_mouse(const ReinsPage *page, const char *type, ReinsPoint at, const char *button, int count)
{
	return reins_cdp_send(REINS_PAGE_CDP(page), page->tab->session, MOUSE, EVENT, type, at.x,
			      at.y, button, count);
}

static void
post_mouse(const ReinsPage *page, const char *type, ReinsPoint at, const char *button, int count)
{
	reins_cdp_post(REINS_PAGE_CDP(page), page->tab->session, MOUSE, EVENT, type, at.x, at.y,
		       button, count);
}

static gboolean
move(ReinsAction *action, ReinsPoint to, const char *held, GError **error)
{
	return reins_action_deliver(action, send_mouse(action->page, "mouseMoved", to, held, 0),
				    error);
}

typedef struct {
	gint64 deadline;
	int attempt;
	const char *purpose;           /* as page/aiming.js has it */
	const ReinsPointing *pointing; /* or NULL for the middle */
	ReinsPoint point;
} Aim;

static Aim
aim_new(const char *purpose)
{
	return (Aim){ reins_deadline(OBSTACLE_SECONDS), .purpose = purpose };
}

/* { x, y } in the tab's viewport, or { obstacle }. */
static cJSON *
sight(const ReinsPage *page, const ReinsNode *node, const Aim *aim, GError **error)
{
	const ReinsPointing *pointing =
		aim->pointing != NULL ? aim->pointing : &(ReinsPointing){ 0 };
	g_autofree char *text = reins_json_quote(pointing->text != NULL ? pointing->text : "");
	cJSON *spot = reins_document_call(page, node->document, error,
					  "aim(%u,'%s',%d,{x:%d,y:%d,text:%s})", node->number,
					  aim->purpose, aim->attempt, pointing->gesture.side.x,
					  pointing->gesture.side.y, text);

	for (const ReinsDocument *at = node->document;
	     at->parent != NULL && reins_json_member(spot, "x") != NULL; at = at->parent) {
		g_autofree char *inner = reins_json_print(spot);
		cJSON_Delete(spot);
		spot = reins_node_call(page, &(ReinsNode){ at->parent, at->owner }, "aimThrough",
				       inner, error);
	}
	return spot;
}

/* The browser learns where a frame is only as it draws, so events may still go to its parent. */
static gboolean
reaches_frame(ReinsAction *action, const ReinsNode *node, ReinsPoint point)
{
	g_autoptr(cJSON) hovered =
		move(action, point, "none", NULL)
			? reins_node_call(action->page, node, "isHovered", NULL, NULL)
			: NULL;
	return cJSON_IsTrue(hovered);
}

static gboolean
wait_out(const ReinsPage *page, Aim *aim, const char *obstacle, GError **error)
{
	aim->attempt++;
	if (g_get_monotonic_time() < aim->deadline)
		return reins_sleep(RETRY_SECONDS, page->cancellable, error);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "%s", obstacle);
	return FALSE;
}

static gboolean
take_aim(ReinsAction *action, const ReinsNode *node, Aim *aim, GError **error)
{
	for (;;) {
		g_autoptr(cJSON) spot = sight(action->page, node, aim, error);
		if (spot == NULL)
			return FALSE;

		const char *obstacle = reins_json_string(spot, "obstacle", NULL);
		reins_action_heed(action, spot);
		aim->point = (ReinsPoint){ reins_json_number(spot, "x", 0),
					   reins_json_number(spot, "y", 0) };
		if (obstacle == NULL &&
		    (node->document->parent == NULL || g_str_equal(aim->purpose, "drop") ||
		     reaches_frame(action, node, aim->point)))
			return TRUE;
		if (!wait_out(action->page, aim,
			      obstacle != NULL ? obstacle : "the pointer does not reach its frame",
			      error))
			return FALSE;
	}
}

static ReinsCdpRequest *
send_clicks(const ReinsPage *page, ReinsPoint at, const ReinsGesture *gesture)
{
	static const char *const buttons[] = { [REINS_BUTTON_LEFT] = "left",
					       [REINS_BUTTON_MIDDLE] = "middle",
					       [REINS_BUTTON_RIGHT] = "right" };
	const char *button = buttons[gesture->button];
	ReinsCdp *cdp = REINS_PAGE_CDP(page);
	const char *session = page->tab->session;

	post_mouse(page, "mouseMoved", at, "none", 0);
	for (int click = 1;; click++) {
		reins_cdp_post(cdp, session, MOUSE, HELD_EVENT, "mousePressed", at.x, at.y, button,
			       click, gesture->modifiers);
		if (click == gesture->clicks)
			return reins_cdp_send(cdp, session, MOUSE, HELD_EVENT, "mouseReleased",
					      at.x, at.y, button, click, gesture->modifiers);
		reins_cdp_post(cdp, session, MOUSE, HELD_EVENT, "mouseReleased", at.x, at.y, button,
			       click, gesture->modifiers);
	}
}

gboolean
reins_action_click(ReinsAction *action, ReinsPointing *pointing, GError **error)
{
	Aim aim = aim_new("click");

	aim.pointing = pointing;
	while (take_aim(action, &action->node, &aim, error) &&
	       reins_action_deliver(
		       action, send_clicks(action->page, aim.point, &pointing->gesture), error)) {
		pointing->reached = aim.point;
		if (!reins_action_missed(action))
			return TRUE;
		if (!wait_out(action->page, &aim, "the element keeps moving from under the pointer",
			      error))
			break;
	}
	return FALSE;
}

static gboolean
hover(ReinsAction *action, ReinsPointing *pointing, GError **error)
{
	Aim aim = aim_new("hover");

	aim.pointing = pointing;
	if (!take_aim(action, &action->node, &aim, error))
		return FALSE;
	pointing->reached = aim.point;
	return move(action, aim.point, "none", error);
}

gboolean
reins_page_point(const ReinsPage *page, const char *ref, ReinsPointing *pointing, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	return reins_action_begin(&action, page, ref, error) &&
	       (pointing->gesture.clicks > 0 ? reins_action_click : hover)(&action, pointing,
									   error) &&
	       reins_action_end(&action, error);
}

/* Once the page has begun a drag and drop, the pointer's moves are drag events. */
static gboolean
send_drag(ReinsAction *action, const char *type, ReinsPoint at)
{
	const ReinsPage *page = action->page;
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	g_autofree char *dragged = g_strdup(page->tab->dragged);

	g_clear_pointer(&locker, g_mutex_locker_free);
	if (dragged != NULL)
		cJSON_Delete(REINS_PAGE_ASK(page, page->tab->session, NULL,
					    "Input.dispatchDragEvent",
					    "\"type\":\"%s\",\"x\":%d,\"y\":%d,\"data\":%s", type,
					    at.x, at.y, dragged));
	return dragged != NULL;
}

static gboolean
carry(ReinsAction *action, ReinsPoint from, ReinsPoint to, GError **error)
{
	for (int step = 1; step <= DRAG_STEPS; step++) {
		const ReinsPoint at = { from.x + (to.x - from.x) * step / DRAG_STEPS,
					from.y + (to.y - from.y) * step / DRAG_STEPS };
		if (!send_drag(action, "dragEnter", at) && !move(action, at, "left", error))
			return FALSE;
	}
	return TRUE;
}

static void
intercept_drags(const ReinsPage *page, gboolean enabled)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	g_clear_pointer(&page->tab->dragged, g_free);
	reins_cdp_post(REINS_PAGE_CDP(page), page->tab->session, "Input.setInterceptDrags",
		       "\"enabled\":%s", enabled ? "true" : "false");
}

gboolean
reins_page_drag(const ReinsPage *page, const char *from, const char *to, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	g_auto(ReinsNode) destination = { 0 };
	Aim grip = aim_new("hover"), drop = aim_new("drop");

	if (!reins_action_begin(&action, page, from, error) ||
	    !reins_node_for_ref(page, to, &destination, error) ||
	    !take_aim(&action, &destination, &drop, error) ||
	    !take_aim(&action, &action.node, &grip, error))
		return FALSE;

	/* The drag begins before the page scrolls to its end. */
	const ReinsPoint lifted = { grip.point.x + 12, grip.point.y };
	intercept_drags(page, TRUE);
	post_mouse(page, "mouseMoved", grip.point, "none", 0);
	post_mouse(page, "mousePressed", grip.point, "left", 1);
	drop = aim_new("drop");
	const gboolean carried = carry(&action, grip.point, lifted, error) &&
				 take_aim(&action, &destination, &drop, error) &&
				 carry(&action, lifted, drop.point, error);
	const ReinsPoint end = carried ? drop.point : grip.point;

	send_drag(&action, "dragOver", end);
	send_drag(&action, carried ? "drop" : "dragCancel", end);
	reins_action_deliver(&action, send_mouse(page, "mouseReleased", end, "left", 1), NULL);
	intercept_drags(page, FALSE);
	return carried && reins_action_end(&action, error);
}

gboolean
reins_page_scroll(const ReinsPage *page, ReinsPoint step, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	g_autoptr(cJSON) done = reins_action_begin(&action, page, NULL, error)
					? reins_document_call(page, action.node.document, error,
							      "scroll(%d,%d)", step.x, step.y)
					: NULL;
	return done != NULL && reins_action_end(&action, error);
}

gboolean
reins_page_wheel(const ReinsPage *page, ReinsPoint at, ReinsPoint step, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	return reins_action_begin(&action, page, NULL, error) &&
	       reins_action_deliver(&action,
				    reins_cdp_send(REINS_PAGE_CDP(page), page->tab->session, MOUSE,
						   EVENT ",\"deltaX\":%d,\"deltaY\":%d",
						   "mouseWheel", at.x, at.y, "none", 0, step.x,
						   step.y),
				    error) &&
	       reins_action_end(&action, error);
}

gboolean
reins_page_reveal(const ReinsPage *page, const char *ref, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	g_autoptr(cJSON) done = reins_action_begin(&action, page, ref, error)
					? reins_node_call(page, &action.node, "reveal", NULL, error)
					: NULL;
	if (done == NULL)
		return FALSE;
	reins_action_heed(&action, done);
	return reins_action_end(&action, error);
}
