#include "computer/pro/ranks.h"

#include "computer/pro/relations.h"
#include "computer/tree/match.h"

#define CANDIDATE(array, i) (&g_array_index(array, ReinsMatchCandidate, i))

static int
compare_places(gconstpointer a, gconstpointer b, gpointer axis)
{
	const ReinsPoint first =
		reins_rect_centre(((const ReinsMatchCandidate *)a)->element->bounds);
	const ReinsPoint second =
		reins_rect_centre(((const ReinsMatchCandidate *)b)->element->bounds);

	return g_str_equal(axis, "x") ? first.x - second.x : first.y - second.y;
}

void
reins_candidates_sort(GArray *candidates, const char *axis)
{
	g_array_sort_with_data(candidates, compare_places, (gpointer)axis);
}

static void
keep_range(GArray *candidates, guint first, guint end)
{
	g_array_set_size(candidates, MIN(end, candidates->len));
	g_array_remove_range(candidates, 0, MIN(first, candidates->len));
}

static guint
end_of_row(const GArray *sorted, guint first)
{
	guint end = first;

	while (end < sorted->len &&
	       (end == first || reins_share_row(CANDIDATE(sorted, first)->element->bounds,
						CANDIDATE(sorted, end)->element->bounds)))
		end++;
	return end;
}

void
reins_candidates_keep_ranked(GArray *candidates, guint across, guint down)
{
	if (down > 0) {
		guint first = across > 0 ? 0 : down - 1;
		reins_candidates_sort(candidates, "y");
		for (guint row = 1; across > 0 && row < down && first < candidates->len; row++)
			first = end_of_row(candidates, first);
		keep_range(candidates, first,
			   across > 0 ? end_of_row(candidates, first) : first + 1);
	}
	if (across > 0) {
		reins_candidates_sort(candidates, "x");
		keep_range(candidates, across - 1, across);
	}
}
