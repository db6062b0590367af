/*
 * A tree as text, one element a line. The raw form has everything:
 *
 *     - textbox "New name" #name [required] [ref=e3]: "report.txt"
 *
 * The outline is Markdown without the wrappers, in which only a ref reads as a link:
 *
 *     - textbox [New name](ref=e3) [required]: "report.txt"
 */
#pragma once

#include "computer/tree/tree.h"

typedef struct {
	char text[32];
} ReinsRefName;
ReinsRefName reins_ref_name(guint ref);
/* What calls know @element by, given that it has a ref. */
ReinsRefName reins_element_ref(const ReinsElement *element);

/* The name of the state 1 << @bit, such as "checked". NULL from the first that is not shown. */
const char *reins_state_name(guint bit);

/* Adds the raw line of @element, with no line end. It is always valid UTF-8. */
void reins_element_print(const ReinsElement *element, GString *out);
/* The caller frees these. An empty tree is "(empty)". */
char *reins_tree_print(const ReinsTree *tree);
char *reins_tree_outline(const ReinsTree *tree);

/* As much of @tree as prints in @characters, then a line that says what was left out. */
ReinsTree *reins_tree_cut(const ReinsTree *tree, gsize characters);
