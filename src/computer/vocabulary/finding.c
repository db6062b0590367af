#include "computer/vocabulary/finding.h"

#include "base/error.h"
#include "computer/desktop/program.h"
#include "computer/tree/match.h"

#define SHORTEST_PAUSE_SECONDS 0.025

typedef struct {
	ReinsCall *call;
	const ReinsSearchable *searchable;
	const char *query;
	ReinsTree *tree; /* as last read, with every key */
} Search;

static void
search_clear(Search *search)
{
	g_clear_pointer(&search->tree, reins_tree_unref);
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
	search_clear(search);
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

gboolean
reins_pause_between_looks(ReinsCall *call, gint64 start, GError **error)
{
	const double cost = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
	return reins_sleep(MAX(cost, SHORTEST_PAUSE_SECONDS), call->cancellable, error);
}

static cJSON *
look_until(Search *search, gint64 deadline, GError **error)
{
	for (;;) {
		const gint64 start = g_get_monotonic_time();
		g_autoptr(cJSON) match = look(search, error);
		if (!cJSON_IsNull(match))
			return g_steal_pointer(&match);
		/* The tree has had its chance. A costlier way to look in search->tree goes here. */
		if (g_get_monotonic_time() >= deadline)
			return g_steal_pointer(&match);
		if (!reins_pause_between_looks(search->call, start, error))
			return NULL;
	}
}

cJSON *
reins_find(ReinsCall *call, const ReinsSearchable *searchable, GError **error)
{
	g_auto(Search) search = { call, searchable,
				  .query = reins_json_string(call->arguments, "query", "") };
	return look_until(&search, 0, error);
}

cJSON *
reins_wait_for(ReinsCall *call, const ReinsSearchable *searchable, GError **error)
{
	g_auto(Search) search = { call, searchable,
				  .query = reins_json_string(call->arguments, "query", "") };
	const double milliseconds = reins_json_number(call->arguments, "timeout", 0);
	g_autoptr(cJSON) match = look_until(&search, reins_deadline(milliseconds / 1000), error);
	if (!cJSON_IsNull(match))
		return g_steal_pointer(&match);

	g_autofree char *quoted = reins_json_quote(search.query);
	g_autofree char *nearest =
		search.tree != NULL ? reins_tree_nearest(search.tree, search.query) : g_strdup("");
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "nothing matched %s within %.0f ms%s%s",
		    quoted, milliseconds, *nearest != '\0' ? "; the nearest: " : "", nearest);
	return NULL;
}
