#include "computer/native/walk.h"

#include <string.h>

#define MOST_NODES 10000
#define MOST_LEVELS 100
#define MOST_CHILDREN 1000
#define MOST_CHILDREN_IF_THOROUGH 50000
#define MOST_CHARACTERS 20000

typedef struct Node Node;
struct Node {
	ReinsAccessible own;
	const ReinsAppFrame *frame;
	const Node *parent;
	int index;      /* in its parent */
	ReinsRect view; /* the part of the screen in which it can be seen */
	gboolean kept;
	GPtrArray *children;
	int children_left_out;

	GVariant *child_count;
	GVariant *child_list;
	GVariant *description;
	GVariant *relations;
	GVariant *length;
	GVariant *value;
	GVariant *first_header; /* of a table */
	GVariant *row;
	GVariant *column;
};

typedef struct {
	ReinsBus *bus;
	int most_children;
	GPtrArray *nodes;    /* every one, a level after another */
	GHashTable *by_path; /* an open menu is both in its item and a frame */
} Walk;

static void
node_free(gpointer data)
{
	Node *node = data;
	g_ptr_array_unref(node->children);
	g_free(node);
}

static ReinsRect
bounds_of(const Node *node)
{
	return reins_app_frame_place(node->frame, &node->own);
}

static gboolean
is_in_view(const Node *node)
{
	return !reins_rect_is_empty(reins_rect_intersect(bounds_of(node), node->view));
}

static ReinsRect
view_inside(const Node *parent)
{
	static const ReinsRect anywhere = { 0, 0, G_MAXINT16, G_MAXINT16 };

	if (parent == NULL || reins_accessible_pops_up(&parent->own))
		return anywhere;
	return reins_accessible_clips(&parent->own)
		       ? reins_rect_intersect(parent->view, bounds_of(parent))
		       : parent->view;
}

static Node *
add_node(Walk *walk, ReinsObject object, const ReinsAppFrame *frame, Node *parent)
{
	Node *node = g_new(Node, 1);

	*node = (Node){ .own.object = object,
			.frame = frame,
			.parent = parent,
			.index = parent != NULL ? (int)parent->children->len : 0,
			.view = view_inside(parent),
			.children = g_ptr_array_new() };
	g_ptr_array_add(walk->nodes, node);
	if (parent != NULL)
		g_ptr_array_add(parent->children, node);
	return node;
}

/* Closed menus are most of a tree, and a state is all that is asked of their items. */
static gboolean
may_be_kept(const Node *node)
{
	const ReinsAccessible *own = &node->own;

	if (node->parent == NULL || reins_accessible_has(own, ATSPI_STATE_SHOWING))
		return TRUE;
	if (reins_accessible_lists(&node->parent->own))
		return own->states != NULL;
	return reins_accessible_has(own, ATSPI_STATE_VISIBLE) &&
	       !reins_accessible_pops_up(&node->parent->own);
}

static gboolean
is_wanted(const Node *node)
{
	const AtspiRole role = reins_accessible_role(&node->own);

	if (role == ATSPI_ROLE_INVALID || role == ATSPI_ROLE_SCROLL_BAR ||
	    role == ATSPI_ROLE_SEPARATOR)
		return FALSE;
	return node->parent == NULL || reins_accessible_has(&node->own, ATSPI_STATE_SHOWING) ||
	       reins_accessible_lists(&node->parent->own) || !reins_rect_is_empty(bounds_of(node));
}

static int
count_children(const Node *node)
{
	return node->kept && node->child_count != NULL ? g_variant_get_int32(node->child_count) : 0;
}

static int
first_child_in_view(Walk *walk, const Node *node)
{
	const ReinsRect bounds = reins_accessible_bounds(&node->own);
	const ReinsPoint centre = reins_rect_centre(bounds);
	const ReinsObject middle = reins_bus_object(reins_bus_call(
		walk->bus, node->own.object, "Component.GetAccessibleAtPoint",
		g_variant_new("(iiu)", centre.x, centre.y, ATSPI_COORD_TYPE_SCREEN), "(so)"));
	GVariant *index =
		reins_bus_call(walk->bus, middle, "Accessible.GetIndexInParent", NULL, "i");

	return index != NULL ? g_variant_get_int32(index) - MOST_CHILDREN / 2 : 0;
}

/* Of a very long list, the items around those in view. */
static void
add_some_children(Walk *walk, Node *node)
{
	const int in_view = first_child_in_view(walk, node);
	const int first = CLAMP(in_view, 0, count_children(node) - MOST_CHILDREN);
	g_autofree GVariant **children = g_new(GVariant *, MOST_CHILDREN);

	for (int i = 0; i < MOST_CHILDREN; i++)
		reins_bus_ask(walk->bus, node->own.object, "Accessible.GetChildAtIndex",
			      g_variant_new("(i)", first + i), "(so)", &children[i]);
	reins_bus_wait(walk->bus);
	for (int i = 0; i < MOST_CHILDREN; i++)
		add_node(walk, reins_bus_object(children[i]), node->frame, node)->index += first;
	node->children_left_out = count_children(node) - MOST_CHILDREN;
}

static void
add_children(Walk *walk, Node *node)
{
	if (walk->nodes->len >= (guint)walk->most_children + MOST_NODES) {
		node->children_left_out = count_children(node);
	} else if (count_children(node) > walk->most_children) {
		add_some_children(walk, node);
	} else if (node->child_list != NULL) {
		for (gsize i = 0; i < g_variant_n_children(node->child_list); i++)
			add_node(walk, reins_bus_item(node->child_list, i), node->frame, node);
	}
}

static void
ask_states(Walk *walk, Node *node)
{
	reins_accessible_ask_states(walk->bus, &node->own);
}

static void
ask_identity(Walk *walk, Node *node)
{
	if (!may_be_kept(node))
		return;
	reins_accessible_ask_identity(walk->bus, &node->own);
	reins_bus_ask_property(walk->bus, node->own.object, "Accessible.ChildCount", "i",
			       &node->child_count);
}

static void
ask_children(Walk *walk, Node *node)
{
	node->kept =
		is_wanted(node) && !g_hash_table_contains(walk->by_path, node->own.object.path);
	if (node->kept)
		g_hash_table_insert(walk->by_path, (gpointer)node->own.object.path, node);
	if (count_children(node) > 0 && count_children(node) <= walk->most_children)
		reins_bus_ask(walk->bus, node->own.object, "Accessible.GetChildren", NULL, "a(so)",
			      &node->child_list);
}

static gboolean
is_table(const Node *node)
{
	const AtspiRole role =
		node != NULL ? reins_accessible_role(&node->own) : ATSPI_ROLE_INVALID;
	return role == ATSPI_ROLE_TABLE || role == ATSPI_ROLE_TREE_TABLE;
}

static void
ask_place_in_table(Walk *walk, Node *node)
{
	if (is_table(node))
		reins_bus_ask(walk->bus, node->own.object, "Table.GetColumnHeader",
			      g_variant_new("(i)", 0), "(so)", &node->first_header);
	if (!is_table(node->parent) || reins_accessible_role(&node->own) != ATSPI_ROLE_TABLE_CELL)
		return;
	reins_bus_ask(walk->bus, node->parent->own.object, "Table.GetRowAtIndex",
		      g_variant_new("(i)", node->index), "i", &node->row);
	reins_bus_ask(walk->bus, node->parent->own.object, "Table.GetColumnAtIndex",
		      g_variant_new("(i)", node->index), "i", &node->column);
}

/* A password's text is never asked for. */
static void
ask_details(Walk *walk, Node *node)
{
	const ReinsElement element = reins_accessible_describe(&node->own);
	const ReinsObject object = node->own.object;
	const char *const numbers[] = { "slider", "spinbutton", "progressbar", "meter", NULL };

	if (!node->kept)
		return;
	if (*element.name == '\0' && reins_element_is_control(&element)) {
		reins_bus_ask_property(walk->bus, object, "Accessible.Description", "s",
				       &node->description);
		reins_bus_ask(walk->bus, object, "Accessible.GetRelationSet", NULL, "a(ua(so))",
			      &node->relations);
	}
	if (g_strv_contains(numbers, element.role))
		reins_bus_ask_property(walk->bus, object, "Value.CurrentValue", "d", &node->value);
	else if ((reins_element_is(&element, "textbox") ||
		  reins_element_is(&element, "paragraph")) &&
		 !(element.states & REINS_STATE_PASSWORD))
		reins_bus_ask_property(walk->bus, object, "Text.CharacterCount", "i",
				       &node->length);
}

static void
ask_text(Walk *walk, Node *node)
{
	const int length = node->length != NULL ? g_variant_get_int32(node->length) : 0;

	if (length > 0)
		reins_bus_ask(walk->bus, node->own.object, "Text.GetText",
			      g_variant_new("(ii)", 0, MIN(length, MOST_CHARACTERS)), "s",
			      &node->value);
}

static void
for_each(Walk *walk, guint first, guint end, void (*step)(Walk *, Node *))
{
	for (guint i = first; i < end; i++)
		step(walk, walk->nodes->pdata[i]);
	reins_bus_wait(walk->bus);
}

static const Node *
read_frame(Walk *walk, const ReinsAppFrame *frame)
{
	const guint start = walk->nodes->len;
	const Node *root = add_node(walk, frame->node.object, frame, NULL);

	for (guint first = start, level = 0; first < walk->nodes->len && level < MOST_LEVELS;
	     level++) {
		const guint end = walk->nodes->len;
		for_each(walk, first, end, ask_states);
		for_each(walk, first, end, ask_identity);
		for_each(walk, first, end, ask_children);
		for_each(walk, first, end, add_children);
		first = end;
	}
	for_each(walk, start, walk->nodes->len, ask_details);
	for_each(walk, start, walk->nodes->len, ask_text);
	for_each(walk, start, walk->nodes->len, ask_place_in_table);
	return root;
}

/* For a control with no name: its label's, or else its tooltip. */
static const char *
borrow_name(const Walk *walk, const Node *node)
{
	for (gsize i = 0; node->relations != NULL && i < g_variant_n_children(node->relations);
	     i++) {
		guint32 kind;
		g_autoptr(GVariant) targets = NULL;
		g_variant_get_child(node->relations, i, "(u@a(so))", &kind, &targets);
		if (kind != ATSPI_RELATION_LABELLED_BY || g_variant_n_children(targets) == 0)
			continue;

		const char *path = reins_bus_item(targets, 0).path;
		const Node *label = path != NULL ? g_hash_table_lookup(walk->by_path, path) : NULL;
		if (label != NULL)
			return reins_accessible_name(&label->own);
	}
	return node->description != NULL ? g_variant_get_string(node->description, NULL) : "";
}

static char *
word_value(const Node *node)
{
	if (node->value == NULL)
		return NULL;
	if (g_variant_is_of_type(node->value, G_VARIANT_TYPE_DOUBLE))
		return g_strdup_printf("%.12g", g_variant_get_double(node->value));
	return g_strconcat(g_variant_get_string(node->value, NULL),
			   g_variant_get_int32(node->length) > MOST_CHARACTERS ? "…" : "", NULL);
}

/* A header's column is its turn among the headers, which come first, after any corner button. */
static void
place_in_table(const Node *node, ReinsElement *element)
{
	if (node->parent == NULL)
		return;
	if (node->row != NULL && node->column != NULL && g_variant_get_int32(node->row) >= 0) {
		const gboolean has_headers =
			reins_bus_object(node->parent->first_header).path != NULL;
		element->row = g_variant_get_int32(node->row) + 1 + has_headers;
		element->column = g_variant_get_int32(node->column) + 1;
	} else if (is_table(node->parent) && reins_element_is(element, "columnheader")) {
		const Node *first = node->parent->children->pdata[0];
		element->row = 1;
		element->column = node->index + (reins_accessible_role(&first->own) ==
						 reins_accessible_role(&node->own));
	}
}

/* Boxes that only lay others out, and a button's own label and icon. */
static gboolean
says_nothing(const ReinsElement *element, const char *name_above)
{
	const gboolean is_plain = reins_element_is(element, "group") ||
				  reins_element_is(element, "text") ||
				  reins_element_is(element, "img");

	return is_plain && !reins_element_is_control(element) &&
	       (*element->name == '\0' || g_str_equal(element->name, name_above));
}

static void
write_node(const Walk *walk, const Node *node, const char *name_above, guint depth, ReinsTree *tree)
{
	if (!node->kept)
		return;

	ReinsElement element = reins_accessible_describe(&node->own);
	g_autofree char *name = g_strstrip(
		g_strdup(*element.name != '\0' ? element.name : borrow_name(walk, node)));
	g_autofree char *value = word_value(node);
	g_autofree char *key = reins_accessible_key(&node->own);

	if (*name == '\0' && reins_accessible_role(&node->own) == ATSPI_ROLE_MENU)
		element = (ReinsElement){ .role = "menu" };
	/* GTK 4 names what has no name after its class. */
	if (g_str_has_prefix(name, "Gtk") && g_ascii_isupper(name[3]) &&
	    strchr(name, ' ') == NULL && !g_str_has_prefix(node->own.object.path, "/org/a11y/"))
		*name = '\0';
	if (node->parent != NULL && reins_element_is(&element, "window"))
		element.role = "group";
	element.name = name;
	element.value = value;
	element.key = key;
	element.depth = depth;
	element.bounds = is_in_view(node) ? reins_rect_intersect(bounds_of(node), node->view)
					  : bounds_of(node);
	element.states |= is_in_view(node) ? 0 : REINS_STATE_OFFSCREEN;
	place_in_table(node, &element);
	if (node->parent == NULL || !says_nothing(&element, name_above)) {
		reins_tree_add(tree, &element);
		name_above = name;
		depth++;
	}

	for (guint i = 0; i < node->children->len; i++)
		write_node(walk, node->children->pdata[i], name_above, depth, tree);
	if (node->children_left_out > 0) {
		g_autofree char *note =
			g_strdup_printf("(%d more, left out)", node->children_left_out);
		reins_tree_add(tree, &(ReinsElement){ .role = "text",
						      .name = note,
						      .states = REINS_STATE_CUT,
						      .depth = depth });
	}
}

void
reins_walk(ReinsBus *bus, const ReinsAppFrame *frames, guint count, gboolean thorough,
	   ReinsTree *tree)
{
	g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
	g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
	Walk walk = { bus, thorough ? MOST_CHILDREN_IF_THOROUGH : MOST_CHILDREN, nodes, by_path };

	for (guint i = 0; i < count; i++)
		write_node(&walk, read_frame(&walk, &frames[i]), "", 0, tree);
}
