/* What a session knows of the elements behind refs: which are password fields, and where each is.
 */
#pragma once

#include "block/block.h"

typedef struct ReinsSightings ReinsSightings;

ReinsSightings *reins_sightings_new(void);
void reins_sightings_free(ReinsSightings *sightings);

/* Notes the elements that a block's result and logs name. */
void reins_sightings_learn(ReinsSightings *sightings, const ReinsBlock *block);

/*
 * A block that asks the latest snapshot about the elements that @code uses. With @keyboard_too it
 * may also ask what has the keyboard now. @variables are the REPL's, or NULL. Returns NULL if there
 * is nothing to ask. The caller frees it.
 */
char *reins_sightings_survey(ReinsSightings *sightings, const char *code, gboolean keyboard_too,
			     const cJSON *variables);
/* @result is that block's, or NULL if it gave none. */
void reins_sightings_take_survey(ReinsSightings *sightings, const cJSON *result);

/* Adds the places of the block's refs to it. FALSE if any is still unknown. */
gboolean reins_sightings_place_refs(const ReinsSightings *sightings, ReinsBlock *block);
/*
 * @code with secret("NAME") for every secret in it and for what it types into a password field.
 * With @adopt, that text is the secret's value from now on. The caller frees the result.
 */
char *reins_sightings_conceal(const ReinsSightings *sightings, const char *code, gboolean adopt);
