/* What a page or an application shows, as one tree of elements with ARIA roles. */
#pragma once

#include <glib.h>

#include "computer/geometry.h"

/* browser/page/properties.js has the same numbers. */
typedef enum {
	REINS_STATE_CHECKED = 1 << 0,
	REINS_STATE_MIXED = 1 << 1,
	REINS_STATE_SELECTED = 1 << 2,
	REINS_STATE_PRESSED = 1 << 3,
	REINS_STATE_EXPANDED = 1 << 4,
	REINS_STATE_COLLAPSED = 1 << 5,
	REINS_STATE_DISABLED = 1 << 6,
	REINS_STATE_READONLY = 1 << 7,
	REINS_STATE_REQUIRED = 1 << 8,
	REINS_STATE_INVALID = 1 << 9,
	REINS_STATE_FOCUSED = 1 << 10,
	REINS_STATE_PASSWORD = 1 << 11,
	REINS_STATE_CLICKABLE = 1 << 12, /* though its role does not say so */
	REINS_STATE_SCROLLABLE = 1 << 13,
	REINS_STATE_OFFSCREEN = 1 << 14,  /* scrolled out of view; known only along with bounds */
	REINS_STATE_MATCHED = 1 << 15,    /* by the selector that the tree was read for */
	REINS_STATE_KEY_IS_REF = 1 << 24, /* its driver has ids of its own, such as "s17:e4" */
	REINS_STATE_COVERED = 1 << 16, /* a control under another element; known as OFFSCREEN is */
	REINS_STATE_CUT = 1 << 17,     /* it is only a note that others were left out here */
} ReinsStates;

typedef struct {
	const char *role;  /* "button"; a run of plain text is "text", with the text as its name */
	const char *name;  /* empty if it has none */
	const char *value; /* or NULL, as always for a password */
	const char *id;    /* its author's own, or NULL */
	const char *key;   /* by which its driver finds it again (tree/refs.h), or NULL */
	ReinsRect bounds;  /* empty if the driver was not asked for it */
	ReinsStates states;
	guint ref; /* 5 for "e5"; 0 if it has none */
	guint row; /* of a cell in its table, from 1 with the headers; known only along with bounds
		    */
	guint column;  /* likewise; both are 0 for any other element */
	guint16 depth; /* 0 at the top */
	guint16 level; /* of a heading */
} ReinsElement;

#define REINS_TABLE_ROLES "table grid treegrid"
#define REINS_CELL_ROLES "cell gridcell columnheader rowheader"

/* Once built it does not change, so threads may share it. */
typedef struct ReinsTree ReinsTree;

ReinsTree *reins_tree_new(void);
ReinsTree *reins_tree_ref(ReinsTree *tree);
void reins_tree_unref(ReinsTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsTree, reins_tree_unref)

/* Copies @element, whose name may be NULL. Elements are added in reading order, parents first. */
void reins_tree_add(ReinsTree *tree, const ReinsElement *element);
/* Adds all of @branch, refs included, @depth levels down. */
void reins_tree_graft(ReinsTree *tree, const ReinsTree *branch, guint depth);

/* The elements are an array in reading order, in which each is followed by its descendants. */
ReinsElement *reins_tree_begin(const ReinsTree *tree);
ReinsElement *reins_tree_end(const ReinsTree *tree);
guint reins_tree_size(const ReinsTree *tree);
/* Just past the last descendant of @element. */
const ReinsElement *reins_tree_after(const ReinsTree *tree, const ReinsElement *element);
/* NULL at the top. */
const ReinsElement *reins_tree_parent(const ReinsTree *tree, const ReinsElement *element);
/* The nearest of @element and its ancestors that has one of @roles, as in "row listitem". */
const ReinsElement *reins_tree_closest(const ReinsTree *tree, const ReinsElement *element,
				       const char *roles);
/* All that can be read in @element and its descendants. The caller frees it. */
char *reins_tree_text(const ReinsTree *tree, const ReinsElement *element);
/* Whether @text can be read anywhere in @tree, however it is spaced or split among elements. */
gboolean reins_tree_shows(const ReinsTree *tree, const char *text);

gboolean reins_element_is(const ReinsElement *element, const char *role);
/* @roles are parted by spaces. */
gboolean reins_element_is_any(const ReinsElement *element, const char *roles);
/* Whether it is something to click or type into. */
gboolean reins_element_is_control(const ReinsElement *element);
/* Whether it only groups others, with no name or meaning of its own. */
gboolean reins_element_is_wrapper(const ReinsElement *element);

typedef struct {
	gboolean interactive; /* only controls */
	gboolean compact;     /* no wrappers */
	int max_depth;        /* the deepest level kept, from 0; -1 for all */
} ReinsTreeFilter;

ReinsTree *reins_tree_filter(const ReinsTree *tree, const ReinsTreeFilter *filter);
