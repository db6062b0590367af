#include "computer/vocabulary/finding.h"

#include "base/error.h"
#include "computer/sight/judge.h"
#include "computer/tree/match.h"
#include "computer/tree/print.h"
#include "computer/waiting.h"

#define SHORTEST_PAUSE_SECONDS 0.025
#define FIRST_MODEL_SECONDS 2 /* and twice as long before each later question */

typedef struct {
	ReinsCall *call;
	const ReinsSearchable *searchable;
	const char *query;
	ReinsTree *tree; /* as last read, with every key */
	char *judged;    /* the tree in which a model last found nothing */
} Search;

static void
search_clear(Search *search)
{
	g_clear_pointer(&search->tree, reins_tree_unref);
	g_free(search->judged);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Each way to look gives a Match, or null if it finds nothing, or NULL with @error set. */
static cJSON *
describe(const Search *search, const ReinsTree *tree, const ReinsElement *element, GError **error)
{
	if (element == NULL)
		return cJSON_CreateNull();

	/* The element may have gone since the tree was read. */
	g_autoptr(GError) gone = NULL;
	cJSON *match = search->searchable->describe(search->call, tree, element, &gone);
	if (match != NULL || g_cancellable_set_error_if_cancelled(search->call->cancellable, error))
		return match;
	return cJSON_CreateNull();
}

const ReinsElement *
reins_first_matched(const ReinsTree *tree)
{
	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->states & REINS_STATE_MATCHED)
			return at;
	}
	return NULL;
}

static cJSON *
by_selector(Search *search, GError **error)
{
	g_autoptr(ReinsTree) tree = search->searchable->read(search->call, search->query, error);
	return tree != NULL ? describe(search, tree, reins_first_matched(tree), error) : NULL;
}

/* Such a query is for one element, and words that it happens to hold must not find another. */
static gboolean
is_surely_selector(const char *query)
{
	return g_regex_match_simple("^[\\w-]*(#[A-Za-z_]|\\[[\\w-]+[\\]=^$*~|])|^\\.[a-z_]|:nth-",
				    query, 0, 0);
}

static cJSON *
by_words(Search *search, GError **error)
{
	g_clear_pointer(&search->tree, reins_tree_unref);
	search->tree = search->searchable->read(search->call, NULL, error);
	if (search->tree == NULL)
		return NULL;
	return describe(search, search->tree, reins_tree_find(search->tree, search->query), error);
}

/* "Search" and "Details" are selectors too, but whoever writes a capital means a label. */
static cJSON *
look(Search *search, GError **error)
{
	if (g_ascii_isupper(*search->query))
		return by_words(search, error);

	g_autoptr(cJSON) match = by_selector(search, error);
	return cJSON_IsNull(match) && !is_surely_selector(search->query) ? by_words(search, error)
									 : g_steal_pointer(&match);
}

/* A model costs money, so it is never asked about the same tree twice. */
static cJSON *
by_model(Search *search, GError **error)
{
	const ReinsJudge judge = { search->call->computer, search->call->cancellable };
	if (search->tree == NULL || !reins_model_is_set(judge.computer))
		return cJSON_CreateNull();

	g_autofree char *before = search->judged;
	search->judged = reins_tree_print(search->tree);
	if (g_strcmp0(before, search->judged) == 0)
		return cJSON_CreateNull();

	g_autoptr(GArray) picks =
		reins_judge_elements(&judge, search->tree, search->query, 1, error);
	if (picks == NULL)
		return NULL;
	const ReinsElement *element =
		picks->len > 0 ? g_array_index(picks, ReinsPick, 0).element : NULL;
	return describe(search, search->tree,
			element != NULL && element->key != NULL ? element : NULL, error);
}

gboolean
reins_pause_between_looks(ReinsCall *call, gint64 start, GError **error)
{
	const double cost = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
	return reins_sleep(MAX(cost, SHORTEST_PAUSE_SECONDS), call->cancellable, error);
}

static cJSON *
look_until(Search *search, gint64 deadline, GError **error)
{
	double model_seconds = FIRST_MODEL_SECONDS;
	gint64 model_due = reins_deadline(model_seconds);

	for (;;) {
		const gint64 start = g_get_monotonic_time();
		g_autoptr(cJSON) match = look(search, error);
		const gboolean is_last = g_get_monotonic_time() >= deadline;
		if (cJSON_IsNull(match) && (is_last || start >= model_due)) {
			cJSON_Delete(match);
			match = by_model(search, error);
			model_seconds *= 2;
			model_due = reins_deadline(model_seconds);
		}
		if (!cJSON_IsNull(match) || is_last)
			return g_steal_pointer(&match);
		if (!reins_pause_between_looks(search->call, start, error))
			return NULL;
	}
}

cJSON *
reins_find(ReinsCall *call, const ReinsSearchable *searchable, GError **error)
{
	g_auto(Search) search = { call, searchable, .query = reins_call_string(call, "query", "") };
	static gint has_advised;
	cJSON *match = look_until(&search, 0, error);

	/* Scripts test for null, often in a loop, so this is no error and is said only once. */
	if (cJSON_IsNull(match) && search.tree != NULL && !reins_model_is_set(call->computer) &&
	    g_atomic_int_compare_and_exchange(&has_advised, FALSE, TRUE))
		reins_call_log(
			call,
			"[find] only roles and labels were tried, because " REINS_MODEL_ADVICE);
	return match;
}

cJSON *
reins_wait_for(ReinsCall *call, const ReinsSearchable *searchable, GError **error)
{
	g_auto(Search) search = { call, searchable, .query = reins_call_string(call, "query", "") };
	const double milliseconds = reins_call_number(call, "timeout", 0);
	g_autoptr(cJSON) match = look_until(&search, reins_deadline(milliseconds / 1000), error);
	if (!cJSON_IsNull(match))
		return g_steal_pointer(&match);

	g_autofree char *quoted = reins_json_quote(search.query);
	g_autofree char *nearest =
		search.tree != NULL ? reins_tree_nearest(search.tree, search.query) : g_strdup("");
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "nothing matched %s within %.0f ms%s%s%s", quoted, milliseconds,
		    *nearest != '\0' ? "; the nearest: " : "", nearest,
		    search.tree == NULL || reins_model_is_set(call->computer)
			    ? ""
			    : ". Only roles and labels were tried, because " REINS_MODEL_ADVICE);
	return NULL;
}
