/* The blocks of a demo, from a recording or from a script with "// %%" between them. */
#pragma once

#include "recording/reader.h"

typedef struct {
	GPtrArray *blocks;     /* of ReinsBlock; each one's number is that in the rehearsal, or 0 */
	ReinsIndex *rehearsal; /* or NULL */
} ReinsSlides;

/* For a script, @rehearsal may name a recording of it. The caller owns the result. */
ReinsSlides *reins_slides_load(const char *path, const char *rehearsal, GError **error);
void reins_slides_free(ReinsSlides *slides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsSlides, reins_slides_free)
