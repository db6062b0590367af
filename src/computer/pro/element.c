#include "computer/pro/element.h"

#include "base/error.h"
#include "computer/browser/front.h"
#include "computer/native/actions.h"
#include "computer/pro/text.h"
#include "computer/tree/print.h"
#include "computer/vocabulary/app.h"
#include "computer/vocabulary/browser.h"

#define APP(call, scene) REINS_APP(call, GUINT_TO_POINTER((scene)->window))

void
reins_ui_element_clear(ReinsUiElement *found)
{
	g_clear_pointer(&found->scene, reins_scene_unref);
}

ReinsUiElement
reins_ui_element_of(ReinsScene *scene, const ReinsElement *element)
{
	return (ReinsUiElement){ element != NULL ? reins_scene_ref(scene) : NULL, element };
}

static void
release(gpointer found)
{
	reins_ui_element_clear(found);
	g_free(found);
}

cJSON *
reins_ui_element_handle(ReinsCall *call, ReinsScene *scene, const ReinsElement *element)
{
	static const char *const attributes[] = { "role", "title", "description", "value" };
	const ReinsUiElement found = reins_ui_element_of(scene, element);
	cJSON *fields = cJSON_CreateObject();

	for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
		g_autofree char *text = reins_pro_attribute(scene->tree, element, attributes[i]);
		cJSON_AddStringToObject(fields, attributes[i], text);
	}
	cJSON *frame = cJSON_AddObjectToObject(fields, "frame");
	cJSON_AddNumberToObject(frame, "x", element->bounds.x);
	cJSON_AddNumberToObject(frame, "y", element->bounds.y);
	cJSON_AddNumberToObject(frame, "width", element->bounds.width);
	cJSON_AddNumberToObject(frame, "height", element->bounds.height);
	return reins_call_new_handle(call, "UIElement", g_memdup2(&found, sizeof found), release,
				     fields);
}

/* The drivers speak of refs and snapshots, which a script of this dialect has never seen. */
static void
blame(const ReinsUiElement *found, GError **error)
{
	static const char *const phrases[][2] = {
		{ "the ref is stale, as its element", "it" },
		{ "the ref is stale, as ", "" },
		{ "take a new snapshot", "find it again" },
	};
	if (error == NULL || *error == NULL)
		return;

	g_autofree char *description =
		reins_pro_attribute(found->scene->tree, found->element, "description");
	g_autofree char *quoted = reins_json_quote(description);
	g_autoptr(GRegex) subject = g_regex_new("^the element( e\\d+)?(?= )", G_REGEX_RAW, 0, NULL);
	g_autofree char *reason =
		g_regex_replace_literal(subject, (*error)->message, -1, 0, "it", 0, NULL);
	GString *message = g_string_new(reason);

	for (gsize i = 0; i < G_N_ELEMENTS(phrases); i++)
		g_string_replace(message, phrases[i][0], phrases[i][1], 1);
	g_free((*error)->message);
	(*error)->message = g_string_free(message, FALSE);
	g_prefix_error(error, "the %s %s: ", found->element->role, quoted);
}

/* Runs of text share the key of the element that they are in. */
static const ReinsElement *
find_same(const ReinsTree *tree, const ReinsElement *before)
{
	const ReinsElement *same = NULL;

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (g_strcmp0(at->key, before->key) == 0 && reins_element_is(at, before->role) &&
		    (same == NULL || (g_str_equal(at->name, before->name) &&
				      !g_str_equal(same->name, before->name))))
			same = at;
	}
	return same;
}

ReinsUiElement
reins_ui_element_in_context(const ReinsCall *call, const ReinsUiElement *found, GError **error)
{
	g_autoptr(ReinsScene) scene = reins_scene_again(call, found->scene, NULL, error);
	const ReinsElement *same = scene != NULL ? find_same(scene->tree, found->element) : NULL;

	if (scene != NULL && same == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "it is gone or has changed: find it again");
	if (same == NULL)
		blame(found, error);
	return reins_ui_element_of(scene, same);
}

ReinsUiElement
reins_ui_element_refresh(const ReinsCall *call, const ReinsUiElement *found, GError **error)
{
	const ReinsElement *before = found->element;

	/* The rows of an app's table are ours, so there is nothing there to read again. */
	if (found->scene->tab == NULL && reins_element_is(before, "row"))
		return reins_ui_element_of(found->scene, before);
	if (before->key == NULL)
		return reins_ui_element_in_context(call, found, error);

	g_autoptr(ReinsScene) scene = reins_scene_again(call, found->scene, before, error);
	if (scene == NULL) {
		blame(found, error);
		return (ReinsUiElement){ 0 };
	}
	const ReinsElement *same = find_same(scene->tree, before);
	return reins_ui_element_of(scene, same != NULL ? same : reins_tree_begin(scene->tree));
}

/* The browser draws a drop-down list outside the page, so its option is chosen for it. */
static const ReinsElement *
drop_down_of(const ReinsUiElement *found)
{
	const ReinsElement *list =
		reins_element_is(found->element, "option")
			? reins_tree_closest(found->scene->tree, found->element, "combobox listbox")
			: NULL;
	return list != NULL && reins_element_is(list, "combobox") ? list : NULL;
}

static gboolean
choose_option(const ReinsPage *page, const ReinsElement *list, const ReinsElement *option,
	      GError **error)
{
	g_autoptr(cJSON) labels = cJSON_CreateStringArray(&option->name, 1);
	const ReinsRefName ref = reins_ref_name(reins_tab_add_ref(page->tab, list->key));

	return reins_page_select(page, ref.text, labels, error);
}

static gboolean
point_in_page(ReinsCall *call, const ReinsUiElement *found, const ReinsGesture *gesture,
	      GError **error)
{
	const ReinsElement *element = found->element, *list = drop_down_of(found);
	const ReinsPage *page = REINS_SCENE_PAGE(call, found->scene->tab);
	const ReinsApp *app = APP(call, found->scene);
	g_autoptr(ReinsWindow) window =
		reins_app_raise(app, error) ? reins_app_window(app, error) : NULL;
	ReinsTabViewport viewport;

	if (window == NULL || !reins_front_viewport(page, window, &viewport, error))
		return FALSE;
	if (list != NULL && gesture->clicks > 0)
		return choose_option(page, list, element, error);

	const ReinsRefName ref = reins_ref_name(reins_tab_add_ref(page->tab, element->key));
	ReinsPointing pointing = { *gesture, .text = reins_element_is(element, "text")
							     ? element->name
							     : NULL };
	g_autoptr(ReinsDesktop) desktop =
		reins_page_point(page, ref.text, &pointing, error)
			? reins_desktop_hold(call->computer, call->cancellable, error)
			: NULL;
	if (desktop == NULL)
		return FALSE;
	reins_pointer_move(
		desktop,
		(ReinsPoint){ viewport.area.x + (int)(pointing.reached.x * viewport.zoom),
			      viewport.area.y + (int)(pointing.reached.y * viewport.zoom) },
		NULL);
	return TRUE;
}

static gboolean
point_in_app(const ReinsApp *app, const ReinsElement *element, const ReinsGesture *gesture,
	     GError **error)
{
	const ReinsRefName ref = reins_ref_name(reins_refs_add(reins_app_refs(app), element->key));
	return reins_app_point(app, ref.text, gesture, error);
}

/* A whole page, or a window that tells nothing of itself. */
static gboolean
point_at_frame(const ReinsApp *app, ReinsRect frame, const ReinsGesture *gesture, GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_app_raise(app, error)
			? reins_desktop_hold(app->computer, app->cancellable, error)
			: NULL;
	return desktop != NULL &&
	       reins_pointer_perform(desktop, reins_rect_side(frame, gesture->side), gesture,
				     error);
}

gboolean
reins_ui_element_point(ReinsCall *call, const ReinsUiElement *found, const ReinsGesture *gesture,
		       GError **error)
{
	const ReinsScene *scene = found->scene;
	gboolean done;

	if (found->element->key == NULL)
		done = point_at_frame(APP(call, scene), found->element->bounds, gesture, error);
	else if (scene->tab != NULL)
		done = point_in_page(call, found, gesture, error);
	else
		done = point_in_app(APP(call, scene), found->element, gesture, error);

	if (scene->tab != NULL)
		reins_log_news(call, scene->tab);
	if (!done)
		blame(found, error);
	return done;
}

static gboolean
reveal(const ReinsCall *call, const ReinsUiElement *found, GError **error)
{
	const ReinsApp *app = APP(call, found->scene);
	const ReinsPage *page = REINS_SCENE_PAGE(call, found->scene->tab);
	const char *key = found->element->key;

	if (!reins_app_raise(app, error))
		return FALSE;
	if (key == NULL)
		return TRUE;
	if (page->tab == NULL)
		return reins_app_reveal(
			app, reins_ref_name(reins_refs_add(reins_app_refs(app), key)).text, error);
	return reins_page_reveal(page, reins_ref_name(reins_tab_add_ref(page->tab, key)).text,
				 error) &&
	       reins_page_catch_up(page, FALSE, error);
}

gboolean
reins_ui_element_show(const ReinsCall *call, const ReinsUiElement *found, ReinsRect *frame,
		      GError **error)
{
	if (!reveal(call, found, error)) {
		blame(found, error);
		return FALSE;
	}

	g_auto(ReinsUiElement) now = reins_ui_element_in_context(call, found, error);
	if (now.scene == NULL)
		return FALSE;
	*frame = now.element->bounds;
	if (now.scene->tab != NULL)
		*frame = reins_rect_intersect(*frame, reins_tree_begin(now.scene->tree)->bounds);
	return TRUE;
}
