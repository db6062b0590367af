#include "computer/tree/tree.h"

#include <stdlib.h>
#include <string.h>

struct ReinsTree {
	GArray *elements;
	GStringChunk *strings;
};

ReinsTree *
reins_tree_new(void)
{
	ReinsTree *tree = g_atomic_rc_box_new(ReinsTree);
	tree->elements = g_array_sized_new(FALSE, FALSE, sizeof(ReinsElement), 64);
	tree->strings = g_string_chunk_new(4096);
	return tree;
}

ReinsTree *
reins_tree_ref(ReinsTree *tree)
{
	return g_atomic_rc_box_acquire(tree);
}

static void
clear(gpointer data)
{
	ReinsTree *tree = data;
	g_array_unref(tree->elements);
	g_string_chunk_free(tree->strings);
}

void
reins_tree_unref(ReinsTree *tree)
{
	g_atomic_rc_box_release_full(tree, clear);
}

static const char *
keep(ReinsTree *tree, const char *text)
{
	return text != NULL && *text != '\0' ? g_string_chunk_insert(tree->strings, text) : NULL;
}

void
reins_tree_add(ReinsTree *tree, const ReinsElement *element)
{
	ReinsElement copy = *element;
	const char *name = keep(tree, element->name);

	copy.role = g_string_chunk_insert_const(tree->strings, element->role);
	copy.name = name != NULL ? name : "";
	copy.value = element->states & REINS_STATE_PASSWORD ? NULL : keep(tree, element->value);
	copy.id = keep(tree, element->id);
	copy.key = keep(tree, element->key);
	g_array_append_val(tree->elements, copy);
}

static void
add_at_depth(ReinsTree *tree, ReinsElement element, guint depth)
{
	element.depth = depth;
	reins_tree_add(tree, &element);
}

void
reins_tree_graft(ReinsTree *tree, const ReinsTree *branch, guint depth)
{
	for (const ReinsElement *at = reins_tree_begin(branch); at < reins_tree_end(branch); at++)
		add_at_depth(tree, *at, depth + at->depth);
}

ReinsElement *
reins_tree_begin(const ReinsTree *tree)
{
	return &g_array_index(tree->elements, ReinsElement, 0);
}

ReinsElement *
reins_tree_end(const ReinsTree *tree)
{
	return reins_tree_begin(tree) + tree->elements->len;
}

guint
reins_tree_size(const ReinsTree *tree)
{
	return tree->elements->len;
}

const ReinsElement *
reins_tree_after(const ReinsTree *tree, const ReinsElement *element)
{
	const ReinsElement *at = element + 1;
	while (at < reins_tree_end(tree) && at->depth > element->depth)
		at++;
	return at;
}

const ReinsElement *
reins_tree_parent(const ReinsTree *tree, const ReinsElement *element)
{
	for (const ReinsElement *at = element; at > reins_tree_begin(tree); at--) {
		if (at[-1].depth < element->depth)
			return at - 1;
	}
	return NULL;
}

const ReinsElement *
reins_tree_closest(const ReinsTree *tree, const ReinsElement *element, const char *roles)
{
	while (element != NULL && !reins_element_is_any(element, roles))
		element = reins_tree_parent(tree, element);
	return element;
}

static void
append_words(GString *text, const char *words)
{
	if (words == NULL || *words == '\0')
		return;
	if (text->len > 0)
		g_string_append_c(text, ' ');
	g_string_append(text, words);
}

char *
reins_tree_text(const ReinsTree *tree, const ReinsElement *element)
{
	GString *text = g_string_new(NULL);
	const ReinsElement *end = reins_tree_after(tree, element);

	/* The name of an element with children repeats them, or is no part of what it shows. */
	for (const ReinsElement *at = element; at < end; at++) {
		if (at + 1 == end || at[1].depth <= at->depth)
			append_words(text, at->value != NULL ? at->value : at->name);
	}
	return g_string_free(text, FALSE);
}

static void
append_unspaced(GString *out, const char *text)
{
	for (; text != NULL && *text != '\0'; text++) {
		if (!g_ascii_isspace(*text))
			g_string_append_c(out, *text);
	}
}

gboolean
reins_tree_shows(const ReinsTree *tree, const char *text)
{
	g_autoptr(GString) shown = g_string_new(NULL);
	g_autoptr(GString) wanted = g_string_new(NULL);

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		append_unspaced(shown, at->name);
		append_unspaced(shown, at->value);
	}
	append_unspaced(wanted, text);
	return strstr(shown->str, wanted->str) != NULL;
}

gboolean
reins_element_is(const ReinsElement *element, const char *role)
{
	return strcmp(element->role, role) == 0;
}

gboolean
reins_element_is_any(const ReinsElement *element, const char *roles)
{
	const gsize length = strlen(element->role);

	for (const char *at = roles; (at = strstr(at, element->role)) != NULL; at += length) {
		if ((at == roles || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
			return TRUE;
	}
	return FALSE;
}

static int
compare_roles(const void *role, const void *entry)
{
	return strcmp(role, *(const char *const *)entry);
}

#define IS_AMONG(role, sorted)                                                                     \
	(bsearch(role, sorted, G_N_ELEMENTS(sorted), sizeof(char *), compare_roles) != NULL)

gboolean
reins_element_is_control(const ReinsElement *element)
{
	static const char *const roles[] = {
		"button",           "checkbox",      "combobox", "link",    "listbox",   "menuitem",
		"menuitemcheckbox", "menuitemradio", "option",   "radio",   "searchbox", "slider",
		"spinbutton",       "switch",        "tab",      "textbox", "treeitem",
	};
	return element->states & REINS_STATE_CLICKABLE || IS_AMONG(element->role, roles);
}

gboolean
reins_element_is_wrapper(const ReinsElement *element)
{
	static const char *const roles[] = {
		"cell", "columnheader", "definition", "generic",  "gridcell",  "group",
		"list", "listitem",     "paragraph",  "rowgroup", "rowheader", "term",
	};
	return *element->name == '\0' && element->value == NULL && element->ref == 0 &&
	       IS_AMONG(element->role, roles);
}

static gboolean
passes(const ReinsElement *element, const ReinsTreeFilter *filter)
{
	if (filter->interactive)
		return reins_element_is_control(element);
	return !filter->compact || !reins_element_is_wrapper(element);
}

ReinsTree *
reins_tree_filter(const ReinsTree *tree, const ReinsTreeFilter *filter)
{
	ReinsTree *kept = reins_tree_new();
	g_autoptr(GArray) ancestors = g_array_new(FALSE, FALSE, sizeof(guint16)); /* their depths */

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		while (ancestors->len > 0 &&
		       g_array_index(ancestors, guint16, ancestors->len - 1) >= at->depth)
			g_array_set_size(ancestors, ancestors->len - 1);
		if (!passes(at, filter))
			continue;
		if (filter->max_depth < 0 || ancestors->len <= (guint)filter->max_depth)
			add_at_depth(kept, *at, ancestors->len);
		g_array_append_val(ancestors, at->depth);
	}
	return kept;
}
