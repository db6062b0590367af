/* Builds one tree from what the agents of a tab's documents read. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "computer/browser/document.h"
#include "computer/browser/picture.h"
#include "computer/tree/match.h"

#define INTO_FRAME " |> "
#define DEEPEST_FRAME 8
#define RULER_PIXELS 1000
#define ATTEMPTS 4 /* to read a page that keeps changing to another */

/* The columns of a line from page/reading.js. */
enum {
	DEPTH,
	ROLE,
	NAME,
	NUMBER,
	STATES,
	LEVEL,
	ID,
	VALUE,
	PLACE,
	COLUMNS
};

typedef struct {
	ReinsTree *tree;
	gboolean searching;
	const char *selector; /* or NULL */
	guint depth;
	guint frame_depth;

	/* For measuring. */
	ReinsTabViewport viewport; /* the tab's; its zoom is 0 if no bounds are wanted */
	ReinsTabViewport own;      /* the document's: only its corner and zoom */
	ReinsRect clip;
	const ReinsElement *part;
	guint part_number;
} Reading;

static char *locate(const ReinsPage *page, ReinsNode node, const char *within, ReinsRect *bounds,
		    GError **error);

static cJSON *read_document(const ReinsPage *page, ReinsDocument *document, Reading reading,
			    GError **error);

/* A frame that cannot be read, as when it is between pages, is shown as empty. */
static void
read_frame(const ReinsPage *page, ReinsDocument *parent, guint owner, Reading reading)
{
	g_autoptr(GError) failure = NULL;
	g_autoptr(ReinsDocument) document = reins_document_in_frame(page, parent, owner, &failure);

	reading.frame_depth++;
	reading.part = NULL;
	if (document != NULL)
		cJSON_Delete(read_document(page, document, reading, &failure));
}

static guint
number_in(const char *column)
{
	guint number = 0;
	for (; *column != '\0'; column++)
		number = number * 10 + (*column - '0');
	return number;
}

static ReinsRect
on_screen(ReinsTabViewport viewport, ReinsRect rect)
{
	return (ReinsRect){ viewport.area.x + (int)round(rect.x * viewport.zoom),
			    viewport.area.y + (int)round(rect.y * viewport.zoom),
			    (int)round(rect.width * viewport.zoom),
			    (int)round(rect.height * viewport.zoom) };
}

/* A frame may be scaled, so a box of a known size is measured through it. */
static ReinsTabViewport
viewport_of(const ReinsPage *page, const ReinsDocument *document, ReinsTabViewport top)
{
	if (document->parent == NULL)
		return top;

	ReinsRect ruler = { 0 };
	g_free(locate(page, (ReinsNode){ document->parent, document->owner },
		      "{x:0,y:0,height:0,width:" G_STRINGIFY(RULER_PIXELS) "}", &ruler, NULL));
	return (ReinsTabViewport){ on_screen(top, ruler), top.zoom * ruler.width / RULER_PIXELS };
}

/* @place is as page/measuring.js writes it. */
static void
place_element(ReinsElement *element, const Reading *reading, const char *place)
{
	int numbers[6];

	for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
		numbers[i] = (int)strtol(place, (char **)&place, 10);
	element->bounds = on_screen(reading->own,
				    (ReinsRect){ numbers[0], numbers[1], numbers[2], numbers[3] });
	element->row = numbers[4];
	element->column = numbers[5];
	if (reins_rect_is_empty(reins_rect_intersect(element->bounds, reading->clip)))
		element->states |= REINS_STATE_OFFSCREEN;
}

static void
add_line(const ReinsPage *page, ReinsDocument *document, Reading reading, char *line)
{
	const char *columns[COLUMNS];
	for (int i = 0; i < COLUMNS; i++)
		columns[i] = line != NULL ? strsep(&line, "\t") : "";

	char key[32] = "";
	if (*columns[NUMBER] != '\0')
		g_snprintf(key, sizeof key, "%u:%s", document->number, columns[NUMBER]);
	g_autoptr(cJSON) value =
		*columns[VALUE] != '\0'
			? reins_json_parse(columns[VALUE], strlen(columns[VALUE]), NULL)
			: NULL;
	ReinsElement element = {
		.role = columns[ROLE],
		.name = columns[NAME],
		.value = cJSON_GetStringValue(value),
		.id = columns[ID],
		.key = key,
		.states = number_in(columns[STATES]),
		.depth = reading.depth + number_in(columns[DEPTH]),
		.level = number_in(columns[LEVEL]),
	};

	if (reading.viewport.zoom > 0)
		place_element(&element, &reading, columns[PLACE]);

	const char *rest = reading.selector != NULL ? strstr(reading.selector, INTO_FRAME) : NULL;
	const gboolean on_the_way = rest == NULL || element.states & REINS_STATE_MATCHED;
	if (rest != NULL) {
		element.states &= ~REINS_STATE_MATCHED;
		reading.selector = rest + strlen(INTO_FRAME);
	}
	reins_tree_add(reading.tree, &element);

	reading.depth = element.depth + 1;
	reading.clip = reins_rect_intersect(reading.clip, element.bounds);
	if (reins_element_is(&element, "iframe") && on_the_way &&
	    reading.frame_depth < DEEPEST_FRAME)
		read_frame(page, document, number_in(columns[NUMBER]), reading);
}

static cJSON *
ask_agent(const ReinsPage *page, const ReinsDocument *document, const Reading *reading,
	  GError **error)
{
	if (reading->part != NULL)
		return reins_document_call(page, document, error, "measure(%u,%d)",
					   reading->part_number,
					   reins_element_is(reading->part, "text"));
	if (reading->viewport.zoom > 0)
		return reins_document_call(page, document, error, "measure()");

	g_auto(GStrv) steps =
		g_strsplit(reading->selector != NULL ? reading->selector : "", INTO_FRAME, 2);
	g_autofree char *selector = reins_json_quote(steps[0] != NULL ? steps[0] : "");
	return reins_document_call(page, document, error, "read(%s,%s)",
				   reading->searching ? "true" : "false", selector);
}

/* Returns the agent's answer, which also has the title and the view. */
static cJSON *
read_document(const ReinsPage *page, ReinsDocument *document, Reading reading, GError **error)
{
	cJSON *answer = NULL;

	do {
		cJSON_Delete(answer);
		answer = ask_agent(page, document, &reading, error);
	} while (reins_json_is_true(answer, "hasUnexamined") &&
		 reins_document_open_roots(page, document));

	if (reading.viewport.zoom > 0)
		reading.own = viewport_of(page, document, reading.viewport);
	char *lines = cJSON_GetStringValue(reins_json_member(answer, "lines"));
	while (lines != NULL && *lines != '\0')
		add_line(page, document, reading, strsep(&lines, "\n"));
	return answer;
}

static cJSON *
read_page(const ReinsPage *page, Reading reading, GError **error)
{
	g_autoptr(GError) failure = NULL;

	for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
		g_clear_error(&failure);
		g_autoptr(ReinsDocument) top = reins_document_top(page, &failure);
		cJSON *answer = top != NULL ? read_document(page, top, reading, &failure) : NULL;
		if (answer != NULL)
			return answer;
		if (failure->domain != REINS_CDP_REFUSAL ||
		    !reins_page_settle(page, REINS_NEVER, NULL))
			break;
	}
	g_propagate_error(error, g_steal_pointer(&failure));
	return NULL;
}

void
reins_page_snapshot_clear(ReinsPageSnapshot *snapshot)
{
	g_clear_pointer(&snapshot->tree, reins_tree_unref);
	g_clear_pointer(&snapshot->title, g_free);
	g_clear_pointer(&snapshot->picture, g_bytes_unref);
}

gboolean
reins_page_snapshot(const ReinsPage *page, ReinsPageSnapshot *snapshot, GError **error)
{
	if (!reins_page_settle(page, REINS_NEVER, error))
		return FALSE;

	g_autoptr(ReinsTabShot) shot = reins_tab_shot_start(page, REINS_CAPTURE_QUICK_JPEG);
	snapshot->tree = reins_tree_new();
	g_autoptr(cJSON) answer = read_page(page, (Reading){ .tree = snapshot->tree }, error);
	if (answer == NULL)
		return FALSE;

	snapshot->title = g_strdup(reins_json_string(answer, "title", ""));
	snapshot->picture = reins_tab_shot_finish(shot, reins_json_member(answer, "view"), error);
	if (snapshot->picture != NULL)
		reins_refs_renew(page->tab->refs, snapshot->tree);
	return snapshot->picture != NULL;
}

gboolean
reins_page_check_selector(const ReinsPage *page, const char *selector, GError **error)
{
	g_autoptr(ReinsDocument) top = reins_document_top(page, NULL);
	g_auto(GStrv) steps = g_strsplit(selector, INTO_FRAME, -1);

	for (char **step = steps; top != NULL && *step != NULL; step++) {
		g_autofree char *quoted = reins_json_quote(*step);
		g_autoptr(cJSON) valid =
			reins_document_call(page, top, NULL, "isSelector(%s)", quoted);

		if (cJSON_IsFalse(valid)) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "%s is no CSS selector", quoted);
			return FALSE;
		}
	}
	return TRUE;
}

ReinsTree *
reins_page_search(const ReinsPage *page, const char *selector, GError **error)
{
	g_autoptr(ReinsTree) tree = reins_tree_new();
	g_autoptr(cJSON) answer =
		read_page(page, (Reading){ tree, .searching = TRUE, .selector = selector }, error);

	/* What was waited for may be too new to have been drawn. */
	reins_page_note_change(page);
	return answer != NULL ? g_steal_pointer(&tree) : NULL;
}

ReinsTree *
reins_page_glance(const ReinsPage *page, GError **error)
{
	g_autoptr(ReinsTree) tree = reins_tree_new();
	g_autoptr(cJSON) answer = read_page(page, (Reading){ .tree = tree }, error);

	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->key != NULL)
			at->ref = reins_refs_add(page->tab->refs, at->key);
	}
	return answer != NULL ? g_steal_pointer(&tree) : NULL;
}

ReinsTree *
reins_page_measure(const ReinsPage *page, ReinsTabViewport viewport, const ReinsElement *part,
		   GError **error)
{
	g_autoptr(ReinsTree) tree = reins_tree_new();
	g_auto(ReinsNode) node = { 0 };
	Reading reading = { tree, .viewport = viewport, .clip = viewport.area, .part = part };

	if (part != NULL && !reins_node_for_key(page, part->key, &node, NULL))
		return g_steal_pointer(&tree);
	reading.part_number = node.number;
	g_autoptr(cJSON) answer = part != NULL ? read_document(page, node.document, reading, error)
					       : read_page(page, reading, error);
	return answer != NULL ? g_steal_pointer(&tree) : NULL;
}

/*
 * The selector of @node, and its *@bounds, as seen from the top document. For a frame, those may be
 * of a box @within it instead.
 */
static char *
locate(const ReinsPage *page, ReinsNode node, const char *within, ReinsRect *bounds, GError **error)
{
	g_autoptr(GString) selector = g_string_new(NULL);
	g_autofree char *inner = g_strdup(within);

	for (; node.document != NULL;
	     node = (ReinsNode){ node.document->parent, node.document->owner }) {
		g_autoptr(cJSON) place = reins_node_call(page, &node, "locate", inner, error);
		if (place == NULL)
			return NULL;

		const cJSON *box = reins_json_member(place, "box");
		*bounds =
			(ReinsRect){ reins_json_number(box, "x", 0), reins_json_number(box, "y", 0),
				     reins_json_number(box, "width", 0),
				     reins_json_number(box, "height", 0) };
		g_string_prepend(selector, inner != NULL ? INTO_FRAME : "");
		g_string_prepend(selector, reins_json_string(place, "selector", ""));
		g_free(inner);
		inner = reins_json_print(box);
	}
	return g_string_free(g_steal_pointer(&selector), FALSE);
}

cJSON *
reins_page_match(const ReinsPage *page, const ReinsTree *tree, const ReinsElement *element,
		 GError **error)
{
	g_auto(ReinsNode) node = { 0 };
	ReinsRect bounds = { 0 };
	g_autofree char *selector = reins_node_for_key(page, element->key, &node, error)
					    ? locate(page, node, NULL, &bounds, error)
					    : NULL;
	if (selector == NULL)
		return NULL;
	return reins_match_describe(tree, element, reins_refs_add(page->tab->refs, element->key),
				    selector, bounds);
}

char *
reins_page_selector(const ReinsPage *page, const char *ref, GError **error)
{
	g_auto(ReinsNode) node = { 0 };
	ReinsRect bounds;
	return reins_node_for_ref(page, ref, &node, error)
		       ? locate(page, node, NULL, &bounds, error)
		       : NULL;
}
