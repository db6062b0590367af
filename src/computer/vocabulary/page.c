/* The calls of a Page. */
#include "base/error.h"
#include "computer/vocabulary/browser.h"
#include "computer/vocabulary/finding.h"
#include "computer/vocabulary/snapshot.h"
#include "computer/vocabulary/vocabulary.h"
#include "computer/waiting.h"

#define WAIT_SECONDS 30
#define FARTHEST_SCROLL 1e9

#define PAGE(call) (&(const ReinsPage){ (call)->self, (call)->computer, (call)->cancellable })

static const char *
string(const ReinsCall *call, const char *name)
{
	return reins_call_string(call, name, NULL);
}

static cJSON *
reply(ReinsCall *call, cJSON *result)
{
	reins_log_news(call, call->self);
	return result;
}

static cJSON *
with_url(ReinsCall *call, cJSON *result)
{
	g_autofree char *url = reins_tab_url(call->self);
	cJSON_AddStringToObject(result, "url", url);
	return result;
}

static cJSON *
reply_with_url(ReinsCall *call, gboolean arrived)
{
	return reply(call, arrived ? with_url(call, cJSON_CreateObject()) : NULL);
}

static cJSON *
page_go_to(ReinsCall *call, GError **error)
{
	const double seconds = reins_call_number(call, "timeout", 0) / 1000;
	return reply_with_url(call, reins_page_go_to(PAGE(call), string(call, "url"),
						     seconds > 0 ? seconds : G_MAXINT, error));
}

static cJSON *
page_back(ReinsCall *call, GError **error)
{
	return reply_with_url(call, reins_page_travel(PAGE(call), -1, error));
}

static cJSON *
page_forward(ReinsCall *call, GError **error)
{
	return reply_with_url(call, reins_page_travel(PAGE(call), 1, error));
}

static cJSON *
page_reload(ReinsCall *call, GError **error)
{
	return reply_with_url(call, reins_page_reload(PAGE(call), error));
}

static cJSON *
page_url(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	g_autofree char *url = reins_tab_url(call->self);
	return cJSON_CreateString(url);
}

static cJSON *
page_snapshot(ReinsCall *call, GError **error)
{
	g_auto(ReinsPageSnapshot) snapshot = { 0 };
	if (!reins_page_snapshot(PAGE(call), &snapshot, error))
		return reply(call, NULL);

	reins_call_attach_screenshot(call, snapshot.picture,
				     reins_capture_mime_type(REINS_CAPTURE_QUICK_JPEG));
	return reply(call,
		     with_url(call, reins_snapshot_result(call, snapshot.tree, snapshot.title)));
}

static cJSON *
page_screenshot(ReinsCall *call, GError **error)
{
	const ReinsCaptureFormat format = g_strcmp0(string(call, "type"), "png") == 0
						  ? REINS_CAPTURE_PNG
						  : REINS_CAPTURE_QUICK_JPEG;
	g_autoptr(GBytes) picture =
		reins_page_picture(PAGE(call), format, reins_call_flag(call, "fullPage"), error);
	if (picture == NULL)
		return reply(call, NULL);
	return reply(call, cJSON_CreateStringReference(reins_call_attach_screenshot(
				   call, picture, reins_capture_mime_type(format))));
}

static cJSON *
page_click(ReinsCall *call, GError **error)
{
	ReinsPointing pointing = { .gesture.button = reins_button_named(string(call, "button")),
				   .gesture.clicks = reins_call_flag(call, "doubleClick") ? 2 : 1 };

	reins_page_point(PAGE(call), string(call, "ref"), &pointing, error);
	return reply(call, NULL);
}

static cJSON *
page_hover(ReinsCall *call, GError **error)
{
	reins_page_point(PAGE(call), string(call, "ref"), &(ReinsPointing){ 0 }, error);
	return reply(call, NULL);
}

static cJSON *
page_drag(ReinsCall *call, GError **error)
{
	reins_page_drag(PAGE(call), string(call, "from"), string(call, "to"), error);
	return reply(call, NULL);
}

static cJSON *
page_type(ReinsCall *call, GError **error)
{
	const ReinsPageTyping typing = { string(call, "ref"), string(call, "text"),
					 reins_call_flag(call, "clear"),
					 reins_call_flag(call, "submit") };
	reins_page_type(PAGE(call), &typing, error);
	return reply(call, NULL);
}

static cJSON *
page_press(ReinsCall *call, GError **error)
{
	reins_page_press(PAGE(call), string(call, "key"), error);
	return reply(call, NULL);
}

/* The page knows what kind each field is, so its "type" is not needed. */
static cJSON *
page_fill(ReinsCall *call, GError **error)
{
	const cJSON *field;

	cJSON_ArrayForEach (field, reins_json_member(call->arguments, "fields")) {
		const char *ref = reins_json_string(field, "ref", "");
		if (!reins_page_fill(PAGE(call), ref, reins_json_string(field, "value", ""),
				     error)) {
			g_prefix_error(error, "at %s, ", ref);
			break;
		}
	}
	return reply(call, NULL);
}

static cJSON *
page_select(ReinsCall *call, GError **error)
{
	reins_page_select(PAGE(call), string(call, "ref"),
			  reins_json_member(call->arguments, "values"), error);
	return reply(call, NULL);
}

static cJSON *
page_scroll(ReinsCall *call, GError **error)
{
	const int distance = (int)MIN(reins_call_number(call, "distance", 0), FARTHEST_SCROLL);

	if (string(call, "ref") != NULL)
		reins_page_reveal(PAGE(call), string(call, "ref"), error);
	else
		reins_page_scroll(PAGE(call),
				  reins_point_towards(string(call, "direction"), distance), error);
	return reply(call, NULL);
}

static const char *
unmet_condition(const ReinsCall *call, const ReinsTree *tree)
{
	if (string(call, "text") != NULL && !reins_tree_shows(tree, string(call, "text")))
		return "text";
	if (string(call, "textGone") != NULL && reins_tree_shows(tree, string(call, "textGone")))
		return "textGone";
	return string(call, "selector") != NULL && reins_first_matched(tree) == NULL ? "selector"
										     : NULL;
}

static void
await_conditions(ReinsCall *call, double seconds, GError **error)
{
	const char *selector = reins_call_string(call, "selector", "");
	const gint64 deadline = reins_deadline(seconds);

	if (!reins_page_check_selector(PAGE(call), selector, error))
		return;
	for (;;) {
		const gint64 start = g_get_monotonic_time();
		g_autoptr(ReinsTree) tree = reins_page_search(PAGE(call), selector, error);
		const char *unmet = tree != NULL ? unmet_condition(call, tree) : NULL;
		if (unmet == NULL)
			return;
		if (start >= deadline) {
			g_autofree char *quoted = reins_json_quote(string(call, unmet));
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
				    "gave up after %g s of waiting for { %s: %s }", seconds, unmet,
				    quoted);
			return;
		}
		if (!reins_pause_between_looks(call, start, error))
			return;
	}
}

static cJSON *
page_wait(ReinsCall *call, GError **error)
{
	const gboolean has_condition = string(call, "text") != NULL ||
				       string(call, "textGone") != NULL ||
				       string(call, "selector") != NULL;
	const double seconds = reins_call_number(call, "waitTime", -1);

	if (has_condition)
		await_conditions(call, seconds >= 0 ? seconds : WAIT_SECONDS, error);
	else if (seconds >= 0)
		reins_sleep(seconds, call->cancellable, error);
	else
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "text, textGone, selector or waitTime is required");
	return reply(call, NULL);
}

static cJSON *
page_evaluate(ReinsCall *call, GError **error)
{
	return reply(call, reins_page_evaluate(PAGE(call), string(call, "fn"), string(call, "ref"),
					       error));
}

static ReinsTree *
read_page(ReinsCall *call, const char *selector, GError **error)
{
	return reins_page_search(PAGE(call), selector, error);
}

static cJSON *
describe_match(ReinsCall *call, const ReinsTree *tree, const ReinsElement *element, GError **error)
{
	return reins_page_match(PAGE(call), tree, element, error);
}

static const ReinsSearchable searchable = { read_page, describe_match };

static cJSON *
page_find(ReinsCall *call, GError **error)
{
	return reply(call, reins_find(call, &searchable, error));
}

static cJSON *
page_wait_for(ReinsCall *call, GError **error)
{
	return reply(call, reins_wait_for(call, &searchable, error));
}

static cJSON *
page_selector(ReinsCall *call, GError **error)
{
	g_autofree char *selector = reins_page_selector(PAGE(call), string(call, "ref"), error);
	return selector != NULL ? cJSON_CreateString(selector) : NULL;
}

static cJSON *
page_answer_dialogs(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	reins_tab_answer_dialogs(call->self, reins_call_flag(call, "accept"), string(call, "text"));
	return NULL;
}

static cJSON *
page_close(ReinsCall *call, GError **error)
{
	reins_tab_close(call->self, call->cancellable, error);
	return reply(call, NULL);
}

const ReinsCallBinding reins_page_bindings[] = {
	{ "Page.goto", page_go_to },
	{ "Page.back", page_back },
	{ "Page.forward", page_forward },
	{ "Page.reload", page_reload },
	{ "Page.url", page_url },
	{ "Page.snapshot", page_snapshot },
	{ "Page.screenshot", page_screenshot },
	{ "Page.click", page_click },
	{ "Page.hover", page_hover },
	{ "Page.drag", page_drag },
	{ "Page.type", page_type },
	{ "Page.press", page_press },
	{ "Page.fill", page_fill },
	{ "Page.select", page_select },
	{ "Page.scroll", page_scroll },
	{ "Page.wait", page_wait },
	{ "Page.evaluate", page_evaluate },
	{ "Page.find", page_find },
	{ "Page.waitFor", page_wait_for },
	{ "Page.selector", page_selector },
	{ "Page.answerDialogs", page_answer_dialogs },
	{ "Page.close", page_close },
	{ 0 },
};
