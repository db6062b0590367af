#include "computer/sight/ground.h"

#include "computer/browser/front.h"
#include "computer/desktop/capture.h"
#include "computer/native/app.h"
#include "computer/sight/judge.h"
#include "computer/sight/ocr.h"
#include "computer/tree/match.h"

#define PAGE_SECONDS 5

struct ReinsSurvey {
	ReinsComputer *computer;
	GCancellable *cancellable;
	guint32 only_window;
	GPtrArray *windows;
	ReinsRect area;
	GBytes *picture;

	/* Each is read when it is first needed. */
	ReinsTree *tree;
	ReinsOcr *words;
};

static gboolean
take_picture(ReinsSurvey *survey, GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(survey->computer, survey->cancellable, error);
	if (desktop == NULL)
		return FALSE;

	survey->area = reins_screen_bounds(desktop);
	if (survey->only_window != 0) {
		g_autoptr(ReinsWindow) window =
			reins_window_get(desktop, survey->only_window, error);
		if (window == NULL)
			return FALSE;
		survey->area = reins_rect_intersect(survey->area, window->bounds);
	}
	survey->picture = reins_capture(desktop, &survey->area, REINS_CAPTURE_PNG, error);
	survey->windows = survey->picture != NULL ? reins_windows_list(desktop, error) : NULL;
	return survey->windows != NULL;
}

ReinsSurvey *
reins_survey_new(ReinsComputer *computer, guint32 window, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsSurvey) survey = g_new(ReinsSurvey, 1);

	*survey = (ReinsSurvey){ computer, cancellable, .only_window = window };
	if (window != 0 && !reins_app_raise(&(ReinsApp){ window, computer, cancellable }, error))
		return NULL;
	return take_picture(survey, error) ? g_steal_pointer(&survey) : NULL;
}

void
reins_survey_free(ReinsSurvey *survey)
{
	g_clear_pointer(&survey->windows, g_ptr_array_unref);
	g_clear_pointer(&survey->picture, g_bytes_unref);
	g_clear_pointer(&survey->tree, reins_tree_unref);
	g_clear_pointer(&survey->words, reins_ocr_free);
	g_free(survey);
}

static gboolean
is_surveyed(const ReinsSurvey *survey, const ReinsWindow *window)
{
	return survey->only_window == 0 || window->id == survey->only_window ||
	       window->owner == survey->only_window;
}

static ReinsTree *
read_window(const ReinsSurvey *survey, const ReinsWindow *window)
{
	const ReinsApp app = { window->id, survey->computer, survey->cancellable };
	g_autoptr(ReinsTab) tab =
		reins_front_tab(survey->computer, window, PAGE_SECONDS, survey->cancellable);
	const ReinsPage page = { tab, survey->computer, survey->cancellable };
	ReinsTabViewport viewport;
	ReinsTree *tree = tab != NULL && reins_front_viewport(&page, window, &viewport, NULL)
				  ? reins_page_measure(&page, viewport, NULL, NULL)
				  : NULL;
	if (tree == NULL)
		return reins_app_glance(&app, window, survey->windows);

	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++)
		at->bounds = reins_rect_intersect(at->bounds, viewport.area);
	return tree;
}

/* A menu hangs over whatever is there, so only other elements can be covered. */
static void
add_uncovered(ReinsSurvey *survey, const ReinsWindow *window)
{
	g_autoptr(ReinsTree) tree = read_window(survey, window);

	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		const gboolean is_covered =
			reins_window_at(survey->windows, reins_rect_centre(at->bounds)) != window &&
			!(window->focused && g_str_has_prefix(at->role, "menuitem"));
		if (is_covered || at->bounds.width == 0)
			at->states |= REINS_STATE_OFFSCREEN;
	}
	reins_tree_graft(survey->tree, tree, 0);
}

static gboolean
find_in_trees(ReinsSurvey *survey, const char *concept, ReinsPoint *point)
{
	if (survey->tree == NULL) {
		survey->tree = reins_tree_new();
		for (guint i = 0; i < survey->windows->len; i++) {
			if (is_surveyed(survey, survey->windows->pdata[i]))
				add_uncovered(survey, survey->windows->pdata[i]);
		}
	}

	g_autoptr(GArray) candidates = reins_tree_rank(survey->tree, concept);
	for (guint i = 0; i < candidates->len; i++) {
		const ReinsMatchCandidate *candidate =
			&g_array_index(candidates, ReinsMatchCandidate, i);
		/* A title holds the words of much that is in its window, and its middle is none. */
		if (candidate->score > REINS_MATCH_THRESHOLD &&
		    !(candidate->element->states & (REINS_STATE_OFFSCREEN | REINS_STATE_COVERED)) &&
		    !reins_element_is(candidate->element, "window")) {
			*point = reins_rect_centre(candidate->element->bounds);
			return TRUE;
		}
	}
	return FALSE;
}

gboolean
reins_survey_locate(ReinsSurvey *survey, const char *concept, gboolean by_sight, ReinsPoint *point,
		    GError **error)
{
	if (!by_sight && find_in_trees(survey, concept, point))
		return TRUE;

	if (!by_sight && reins_ocr_is_installed()) {
		if (survey->words == NULL)
			survey->words = reins_ocr_read(survey->computer, survey->picture,
						       survey->cancellable, error);
		if (survey->words == NULL)
			return FALSE;
		if (reins_ocr_find(survey->words, concept, point)) {
			*point = (ReinsPoint){ survey->area.x + point->x,
					       survey->area.y + point->y };
			return TRUE;
		}
	}

	const ReinsJudge judge = { survey->computer, survey->cancellable };
	return (by_sight || reins_model_is_set(survey->computer)) &&
	       reins_judge_place(&judge, survey->picture, survey->area, concept, point, error);
}
