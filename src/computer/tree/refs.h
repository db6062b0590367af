/*
 * The refs of one tab or application window, which any thread may use.
 *
 * A ref stands for a key, which is the driver's name for an element. No number is ever given to
 * two keys, here or in any other table, so an old ref or one from elsewhere can only fail. For
 * that to hold, a driver changes an element's key when it comes to stand for something else.
 */
#pragma once

#include "base/json.h"
#include "computer/tree/tree.h"

typedef struct ReinsRefs ReinsRefs;

ReinsRefs *reins_refs_new(void);
void reins_refs_free(ReinsRefs *refs);

/*
 * Makes @tree the newest snapshot: sets the ref of each element that has a key, keeping the one
 * that key had before. Every other ref goes stale.
 */
void reins_refs_renew(ReinsRefs *refs, ReinsTree *tree);
/* The ref of an element that was found between snapshots. It lasts until the next one. */
guint reins_refs_add(ReinsRefs *refs, const char *key);
/* The key behind @ref, such as "e5", for the caller to free. */
char *reins_refs_resolve(ReinsRefs *refs, const char *ref, GError **error);

/* { e5: { role, name, nth } }. nth, from 0, tells apart those alike in role and name. */
cJSON *reins_refs_describe(const ReinsTree *tree);
