/* What the console has gathered about the REPL from its blocks, so that completion costs none. */
#pragma once

#include "block/block.h"
#include "simulang/outline.h"

typedef struct {
	GHashTable *types;    /* of the live variables, by name; NULL where unknown */
	GHashTable *previews; /* likewise */
	char *subject;        /* the code for the Page or App of the newest snapshot, or NULL */
	char *handle;         /* the variable for the one last opened or looked at, or NULL */
	GPtrArray *mentions;  /* the ReinsMention seen of that snapshot */
	guint snapshots;      /* how many blocks have taken one */
	guint revision;       /* changes with the types */
	gboolean on_sai;
	gboolean on_pragma;
} ReinsKnowledge;

ReinsKnowledge *reins_knowledge_new(gboolean on_sai);
void reins_knowledge_free(ReinsKnowledge *knowledge);

void reins_knowledge_learn(ReinsKnowledge *knowledge, const ReinsBlock *block);
/* @variables is as the protocol lists them, or NULL for none. */
void reins_knowledge_set_variables(ReinsKnowledge *knowledge, const cJSON *variables);
