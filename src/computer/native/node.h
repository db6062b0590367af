/* What an application says of one of its accessible objects, and what that is in ARIA's terms. */
#pragma once

#include <atspi/atspi-constants.h>

#include "computer/native/bus.h"
#include "computer/tree/tree.h"

/* Each answer is the conversation's, and NULL until it has come or if there is none. */
typedef struct {
	ReinsObject object;
	GVariant *states;
	GVariant *role;
	GVariant *name;
	GVariant *extents;
} ReinsAccessible;

void reins_accessible_ask_states(ReinsBus *bus, ReinsAccessible *node);
/* Asks for its role, name and extents. */
void reins_accessible_ask_identity(ReinsBus *bus, ReinsAccessible *node);
/* Asks for all four, and waits. */
ReinsAccessible reins_accessible_fetch(ReinsBus *bus, ReinsObject object);

gboolean reins_accessible_has(const ReinsAccessible *node, AtspiStateType state);
AtspiRole reins_accessible_role(const ReinsAccessible *node);
const char *reins_accessible_name(const ReinsAccessible *node);
/* Where its toolkit says that it is on the screen. Empty if it has no place. */
ReinsRect reins_accessible_bounds(const ReinsAccessible *node);

/* Whether it shows only what lies within its bounds. */
gboolean reins_accessible_clips(const ReinsAccessible *node);
/* Whether its children are in a window of their own, outside its bounds. */
gboolean reins_accessible_pops_up(const ReinsAccessible *node);
/* Whether its children are rows or items, any number of which may be scrolled away. */
gboolean reins_accessible_lists(const ReinsAccessible *node);

/* Its role, name and states, and nothing else yet. */
ReinsElement reins_accessible_describe(const ReinsAccessible *node);

/* Its key in a tree, which changes with its role and name. The caller frees it. */
char *reins_accessible_key(const ReinsAccessible *node);
/* The object that once had @key, whatever it is now. */
ReinsAccessible reins_accessible_revisit(ReinsBus *bus, const char *key);
/* The object that has @key. FALSE if it is gone, or has come to stand for something else. */
gboolean reins_accessible_find(ReinsBus *bus, const char *key, ReinsAccessible *node);
