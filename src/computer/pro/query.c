#include "computer/pro/query.h"

#include <math.h>

#include "base/error.h"
#include "computer/pro/ranks.h"

#define EXACT_SCORE 0.955 /* over which a label is the description, and does not just hold it */
#define MOST_PAIRS 25e6   /* of a candidate and an anchor, each of which is compared */
#define SIDEWAYS (REINS_LEFT | REINS_RIGHT)

#define CANDIDATE(array, i) (&g_array_index(array, ReinsMatchCandidate, i))

typedef struct {
	const ReinsQuery *query;
	const ReinsTree *tree;
	const ReinsElement *root;
	ReinsRelations relations;
	GArray *anchors; /* of ReinsAnchor; NULL if there are to be none */
} Search;

static void
search_clear(Search *search)
{
	g_clear_pointer(&search->anchors, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* How well a candidate does. Those with 0 or less are out. */
typedef double (*Merit)(const Search *search, const ReinsMatchCandidate *candidate);

/* Drops those that are out and, with @only_best, those that another outdoes. */
static void
keep(const Search *search, GArray *candidates, Merit merit, gboolean only_best)
{
	double best = 0;
	guint kept = 0;

	for (guint i = 0; i < candidates->len; i++) {
		const double found = merit(search, CANDIDATE(candidates, i));
		if (found <= 0 || (only_best && found < best))
			continue;
		if (only_best && found > best)
			kept = 0;
		best = found;
		*CANDIDATE(candidates, kept++) = *CANDIDATE(candidates, i);
	}
	g_array_set_size(candidates, kept);
}

static double
likeness(const Search *search G_GNUC_UNUSED, const ReinsMatchCandidate *candidate)
{
	const double score = candidate->score;
	const double grade = score > EXACT_SCORE ? 1 : score > REINS_MATCH_THRESHOLD ? 0.9 : score;

	return grade + (reins_element_is_control(candidate->element) ? 0.001 : 0);
}

static double
visibility(const Search *search G_GNUC_UNUSED, const ReinsMatchCandidate *candidate)
{
	return !(candidate->element->states & REINS_STATE_OFFSCREEN);
}

/* None is out: in view is better than not, and within reach is best. */
static double
reach(const Search *search, const ReinsMatchCandidate *candidate)
{
	const ReinsStates states = candidate->element->states;

	return 1 + 4 * visibility(search, candidate) + 2 * !(states & REINS_STATE_COVERED) +
	       !(states & REINS_STATE_DISABLED);
}

/* To the nearest anchor with which it has @relations; infinite if there is none. */
static double
distance_to_anchors(const Search *search, ReinsRelations relations, const ReinsElement *element)
{
	double least = INFINITY;

	for (guint i = 0; i < search->anchors->len; i++) {
		const ReinsAnchor *anchor = &g_array_index(search->anchors, ReinsAnchor, i);
		if (reins_relations_hold(relations, element, anchor))
			least = fmin(least,
				     reins_distance(element->bounds, anchor->element->bounds));
	}
	return least;
}

static double
placement(const Search *search, const ReinsMatchCandidate *candidate)
{
	const double distance = distance_to_anchors(search, search->relations, candidate->element);

	if (isinf(distance))
		return 0;
	return search->relations & REINS_FURTHEST ? 1 + distance : 1 / (1 + distance);
}

static double
alignment(const Search *search, const ReinsMatchCandidate *candidate)
{
	return !isinf(distance_to_anchors(search, search->relations | REINS_SAME_ROW,
					  candidate->element));
}

static double
fellowship(const Search *search, const ReinsMatchCandidate *candidate)
{
	for (guint i = 0; i < search->anchors->len; i++) {
		const ReinsRect row = g_array_index(search->anchors, ReinsAnchor, i).row;
		if (reins_rect_is_empty(row) ||
		    reins_rect_holds(row, reins_rect_centre(candidate->element->bounds)))
			return 1;
	}
	return 0;
}

static double
priority(const Search *search, const ReinsMatchCandidate *candidate)
{
	const char *prior = search->query->prior;
	const ReinsPoint centre = reins_rect_centre(candidate->element->bounds);
	const int across = g_str_equal(prior, "right") - g_str_equal(prior, "left");
	const int down = g_str_equal(prior, "bottom") - g_str_equal(prior, "top");

	return reins_rect_is_empty(candidate->element->bounds)
		       ? 1
		       : (double)G_MAXUINT + across * centre.x + down * centre.y;
}

static gboolean
has_any_role(const ReinsElement *element, const cJSON *roles)
{
	const cJSON *role;

	if (roles == NULL || cJSON_IsString(roles))
		return roles == NULL || reins_element_has_role(element, roles->valuestring);
	cJSON_ArrayForEach (role, roles) {
		if (reins_element_has_role(element, role->valuestring))
			return TRUE;
	}
	return FALSE;
}

static GArray *
list_all(const ReinsTree *tree)
{
	GArray *all = g_array_new(FALSE, FALSE, sizeof(ReinsMatchCandidate));

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++)
		g_array_append_vals(all, &(ReinsMatchCandidate){ at, 1 }, 1);
	return all;
}

/* A window's title holds the words of much that is in it, so only its role finds it. */
static GArray *
gather(const Search *search, const ReinsSought *sought)
{
	const ReinsTree *tree = search->tree;
	const ReinsElement *first =
		search->root != NULL ? search->root + 1 : reins_tree_begin(tree);
	const ReinsElement *end =
		search->root != NULL ? reins_tree_after(tree, search->root) : reins_tree_end(tree);
	GArray *found = sought->description != NULL ? reins_tree_rank(tree, sought->description)
						    : list_all(tree);
	guint kept = 0;

	for (guint i = 0; i < found->len; i++) {
		const ReinsMatchCandidate candidate = *CANDIDATE(found, i);
		const ReinsElement *element = candidate.element;
		if (element >= first && element < end && !(element->states & REINS_STATE_CUT) &&
		    (candidate.score > search->query->threshold || candidate.score == 1) &&
		    has_any_role(element, sought->roles) &&
		    (sought->roles != NULL || !reins_element_is(element, "window")))
			*CANDIDATE(found, kept++) = candidate;
	}
	return g_array_set_size(found, kept);
}

static char *
word_sought(const ReinsSought *sought)
{
	g_autofree char *roles = sought->roles != NULL ? reins_json_print(sought->roles) : NULL;
	g_autofree char *words =
		sought->description != NULL ? reins_json_quote(sought->description) : NULL;

	return g_strconcat(roles != NULL ? "of the role " : "", roles != NULL ? roles : "",
			   roles != NULL && words != NULL ? " and " : "",
			   words != NULL ? "like " : "", words, NULL);
}

static void
report_absence(const Search *search, const char *noun, const ReinsSought *sought, GError **error)
{
	g_autofree char *wanted = word_sought(sought);
	g_autofree char *nearest = sought->description != NULL
					   ? reins_tree_nearest(search->tree, sought->description)
					   : g_strdup("");

	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "no %s is %s%s%s%s", noun, wanted,
		    *nearest != '\0' ? "; the nearest: " : "", nearest,
		    reins_tree_size(search->tree) == 1 && search->root == NULL
			    ? ". The window tells nothing of what is in it"
			    : "");
}

static gboolean
is_given(const ReinsSought *sought)
{
	return sought->description != NULL || sought->roles != NULL;
}

static double
presence(const Search *search, const ReinsMatchCandidate *candidate)
{
	return 1 + visibility(search, candidate);
}

/* Words that show make a better anchor than an id, and a control no better one than its label. */
static double
fitness_as_anchor(const Search *search G_GNUC_UNUSED, const ReinsMatchCandidate *candidate)
{
	return candidate->score > EXACT_SCORE ? candidate->score
					      : MIN(candidate->score, REINS_MATCH_THRESHOLD);
}

static GArray *
find_anchors(const Search *search, GError **error)
{
	g_autoptr(GArray) found = gather(search, &search->query->anchor);

	keep(search, found, fitness_as_anchor, TRUE);
	if (search->query->only_visible)
		keep(search, found, presence, TRUE);
	if (found->len == 0) {
		report_absence(search, "anchor", &search->query->anchor, error);
		return NULL;
	}

	GArray *anchors = g_array_new(FALSE, FALSE, sizeof(ReinsAnchor));
	for (guint i = 0; i < found->len; i++) {
		const ReinsAnchor anchor =
			reins_anchor_of(search->tree, CANDIDATE(found, i)->element);
		g_array_append_val(anchors, anchor);
	}
	return anchors;
}

static gboolean
prepare(Search *search, GError **error)
{
	const ReinsQuery *query = search->query;

	if (!reins_relations_parse(query->relations, &search->relations, error))
		return FALSE;
	if (query->given_anchors == NULL && !is_given(&query->anchor)) {
		if (search->relations != 0)
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "spatialRelation needs an anchor");
		return search->relations == 0;
	}
	if (search->relations == 0)
		search->relations = REINS_CLOSEST;
	search->anchors = query->given_anchors != NULL ? g_array_ref((GArray *)query->given_anchors)
						       : find_anchors(search, error);
	return search->anchors != NULL;
}

/* The elements that are like the target, wherever they are. */
static GArray *
begin(Search *search, GError **error)
{
	g_autoptr(GArray) alike =
		prepare(search, error) ? gather(search, &search->query->target) : NULL;

	if (alike == NULL || search->anchors == NULL ||
	    (double)alike->len * search->anchors->len <= MOST_PAIRS)
		return g_steal_pointer(&alike);
	g_set_error(
		error, REINS_ERROR, REINS_ERROR_INVALID,
		"%u elements and %u anchors are over the limit of 25 million pairs: describe fewer",
		alike->len, search->anchors->len);
	return NULL;
}

/* "Closest" gives one for each anchor. */
static GArray *
choose_for_each_anchor(const Search *search, const GArray *candidates)
{
	GArray *chosen = g_array_new(FALSE, FALSE, sizeof(ReinsMatchCandidate));
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_auto(Search) single = *search;

	single.anchors = g_array_new(FALSE, FALSE, sizeof(ReinsAnchor));
	g_array_set_size(single.anchors, 1);
	for (guint i = 0; i < search->anchors->len; i++) {
		g_autoptr(GArray) best = g_array_copy((GArray *)candidates);
		g_array_index(single.anchors, ReinsAnchor, 0) =
			g_array_index(search->anchors, ReinsAnchor, i);
		keep(&single, best, placement, TRUE);
		if (best->len > 0 && g_hash_table_add(seen, (gpointer)CANDIDATE(best, 0)->element))
			g_array_append_vals(chosen, best->data, 1);
	}
	return chosen;
}

GArray *
reins_query_all(const ReinsQuery *query, const ReinsTree *tree, const ReinsElement *root,
		GError **error)
{
	g_auto(Search) search = { query, tree, .root = root };
	g_autoptr(GArray) alike = begin(&search, error);
	if (alike == NULL)
		return NULL;

	GArray *found = search.relations & (REINS_CLOSEST | REINS_FURTHEST)
				? choose_for_each_anchor(&search, alike)
				: g_array_ref(alike);
	if (search.anchors != NULL)
		keep(&search, found, placement, FALSE);
	reins_candidates_keep_ranked(found, query->across, query->down);
	return found;
}

/*
 * Every row's Edit button is to the right of Bob, and only the one in line with him is meant. If
 * none is, another will do only where there is no doubt of it: never the next row's.
 */
static void
keep_beside(const Search *search, GArray *candidates)
{
	g_autoptr(GArray) aligned = g_array_copy(candidates);

	keep(search, aligned, alignment, FALSE);
	keep(search, candidates, aligned->len > 0 ? alignment : fellowship, FALSE);
	if (aligned->len == 0 && candidates->len > 1)
		g_array_set_size(candidates, 0);
}

static void
narrow_to_one(const Search *search, GArray *candidates)
{
	const ReinsQuery *query = search->query;

	/* What is nearest to an anchor does not change because it is out of view. */
	if (query->only_visible && (search->anchors == NULL || query->prior != NULL))
		keep(search, candidates, visibility, FALSE);
	if (search->anchors != NULL)
		keep(search, candidates, placement, FALSE);
	if (search->relations & SIDEWAYS && !(search->relations & (REINS_ABOVE | REINS_BELOW)) &&
	    query->down == 0 && g_strcmp0(query->prior, "top") != 0 &&
	    g_strcmp0(query->prior, "bottom") != 0)
		keep_beside(search, candidates);
	reins_candidates_keep_ranked(candidates, query->across, query->down);
	if (query->target.description != NULL)
		keep(search, candidates, likeness, TRUE);
	if (query->prior != NULL)
		keep(search, candidates, priority, TRUE);
	if (search->anchors != NULL)
		keep(search, candidates, placement, TRUE);
	keep(search, candidates, reach, TRUE);
	if (query->only_visible)
		keep(search, candidates, visibility, FALSE);
}

static void
report_misplaced(const Search *search, const GArray *alike, GError **error)
{
	const ReinsQuery *query = search->query;
	g_autofree char *wanted = word_sought(&query->target);
	g_autofree char *anchor = query->given_anchors == NULL && search->anchors != NULL
					  ? word_sought(&query->anchor)
					  : g_strdup("that was given");
	g_autofree char *nearest = reins_candidates_name(alike);
	g_autoptr(GString) condition = g_string_new(NULL);
	ReinsQuery anywhere = *query;

	anywhere.only_visible = FALSE;
	if (query->only_visible &&
	    reins_query_one(&anywhere, search->tree, search->root, NULL) != NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the element %s is out of view: Scroll() to it, or pass "
			    "includeInvisible: true",
			    wanted);
		return;
	}
	if (search->anchors != NULL)
		g_string_printf(condition, "is \"%s\" of the anchor %s", query->relations, anchor);
	if (query->across > 0 || query->down > 0)
		g_string_append(condition,
				condition->len > 0 ? " and has that rank" : "has that rank");
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "of the %u %s, none %s; the nearest: %s", alike->len, wanted, condition->str,
		    nearest);
}

const ReinsElement *
reins_query_one(const ReinsQuery *query, const ReinsTree *tree, const ReinsElement *root,
		GError **error)
{
	g_auto(Search) search = { query, tree, .root = root };
	g_autoptr(GArray) alike = begin(&search, error);
	if (alike == NULL)
		return NULL;

	g_autoptr(GArray) chosen = g_array_copy(alike);
	narrow_to_one(&search, chosen);
	if (chosen->len > 0)
		return CANDIDATE(chosen, 0)->element;

	if (alike->len == 0)
		report_absence(&search, "element", &query->target, error);
	else
		report_misplaced(&search, alike, error);
	return NULL;
}
