#include "computer/pro/relations.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/json.h"

#define SLACK_PIXELS 2
#define CENTRES_WEIGHT 0.001

/* In the order of ReinsRelations. */
static const char *const names[] = {
	"closest",  "furthest",    "above",   "right",      "below", "left",
	"contains", "containedIn", "sameRow", "sameColumn", NULL,
};

gboolean
reins_relations_parse(const char *list, ReinsRelations *relations, GError **error)
{
	g_auto(GStrv) words = g_strsplit(list, ",", -1);

	*relations = 0;
	for (char **word = words; *word != NULL; word++) {
		guint bit = 0;
		g_strstrip(*word);
		while (names[bit] != NULL && g_ascii_strcasecmp(names[bit], *word) != 0)
			bit++;
		if (names[bit] != NULL) {
			*relations |= 1U << bit;
		} else if (**word != '\0') {
			g_autofree char *quoted = reins_json_quote(*word);
			g_autofree char *known = g_strjoinv(", ", (char **)names);
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "spatialRelation has %s, which is none of %s", quoted, known);
			return FALSE;
		}
	}
	return TRUE;
}

ReinsAnchor
reins_anchor_of(const ReinsTree *tree, const ReinsElement *element)
{
	const ReinsElement *row = reins_tree_closest(tree, element, "row listitem");
	const ReinsElement *end = reins_tree_after(tree, element), *words = element + 1;

	while (words < end &&
	       (*words->name == '\0' || reins_element_is_any(words, "button checkbox")))
		words++;
	return (ReinsAnchor){ element, (words < end ? words : element)->bounds,
			      row != NULL ? row->bounds : (ReinsRect){ 0 } };
}

static ReinsRect
transposed(ReinsRect rect)
{
	return (ReinsRect){ rect.y, rect.x, rect.height, rect.width };
}

static ReinsRect
mirrored(ReinsRect rect)
{
	return (ReinsRect){ -rect.x - rect.width, rect.y, rect.width, rect.height };
}

static gboolean
is_right_of(ReinsRect a, ReinsRect b)
{
	return a.x > b.x && reins_rect_centre(a).x >= b.x + b.width;
}

static gboolean
holds(ReinsRect outer, ReinsRect inner)
{
	const ReinsRect shared = reins_rect_intersect(outer, inner);

	return !reins_rect_is_empty(shared) && shared.width >= inner.width - SLACK_PIXELS &&
	       shared.height >= inner.height - SLACK_PIXELS;
}

gboolean
reins_share_row(ReinsRect a, ReinsRect b)
{
	const int shared = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
	return shared * 2 >= MIN(a.height, b.height);
}

static ReinsRelations
relate(ReinsRect target, const ReinsAnchor *anchor)
{
	const ReinsRect whole = anchor->element->bounds;
	const gboolean is_inside = holds(whole, target);
	const ReinsRect mark = is_inside ? anchor->heading : whole;

	return REINS_CLOSEST | REINS_FURTHEST | (is_right_of(target, mark) ? REINS_RIGHT : 0) |
	       (is_right_of(mirrored(target), mirrored(mark)) ? REINS_LEFT : 0) |
	       (is_right_of(transposed(target), transposed(mark)) ? REINS_BELOW : 0) |
	       (is_right_of(mirrored(transposed(target)), mirrored(transposed(mark))) ? REINS_ABOVE
										      : 0) |
	       (holds(target, whole) ? REINS_CONTAINS : 0) | (is_inside ? REINS_CONTAINED_IN : 0) |
	       (reins_share_row(target, whole) ? REINS_SAME_ROW : 0) |
	       (reins_share_row(transposed(target), transposed(whole)) ? REINS_SAME_COLUMN : 0);
}

gboolean
reins_relations_hold(ReinsRelations relations, const ReinsElement *target,
		     const ReinsAnchor *anchor)
{
	const ReinsElement *other = anchor->element;
	const gboolean is_itself =
		memcmp(&target->bounds, &other->bounds, sizeof other->bounds) == 0 &&
		reins_element_is(target, other->role);

	return !is_itself && !reins_rect_is_empty(target->bounds) &&
	       !reins_rect_is_empty(other->bounds) &&
	       (relations & ~relate(target->bounds, anchor)) == 0;
}

double
reins_distance(ReinsRect a, ReinsRect b)
{
	const int across = MAX(a.x, b.x) - MIN(a.x + a.width, b.x + b.width);
	const int down = MAX(a.y, b.y) - MIN(a.y + a.height, b.y + b.height);
	const ReinsPoint from = reins_rect_centre(a), to = reins_rect_centre(b);

	return hypot(MAX(across, 0), MAX(down, 0)) +
	       CENTRES_WEIGHT * hypot(to.x - from.x, to.y - from.y);
}
