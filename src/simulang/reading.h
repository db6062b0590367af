/* Which of Simulang's objects and calls a piece of code names, found without running it. */
#pragma once

#include "simulang/description.h"
#include "simulang/tokenizer.h"

/*
 * What the expression that ends at a token is. A type is an interned string, spelled as the
 * description's .returns are: "Page", "[Window]" or "{ snapshot: Snapshot, refs }".
 */
typedef struct {
	const char *type;          /* or NULL */
	const ReinsOwner *owner;   /* if the token names a member */
	const ReinsMember *member; /* likewise */
	guint first;               /* the expression's first token */
} ReinsMeaning;

typedef struct {
	char *code;
	GArray *tokens;
	ReinsMeaning *meanings;
	int *brackets;        /* for reins_reading_bracket() */
	GHashTable *assigned; /* each name that the code assigns, to its type or NULL */
} ReinsReading;

/* @known maps the names of earlier variables to their types, and may be NULL. */
ReinsReading *reins_reading_new(const char *code, GHashTable *known);
void reins_reading_free(ReinsReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsReading, reins_reading_free)

/* NULL, and FALSE, for an @index out of range. */
const ReinsToken *reins_reading_token(const ReinsReading *reading, int index);
gboolean reins_reading_is(const ReinsReading *reading, int index, const char *spelling);
/* The code from token @first to token @last. The caller frees it. */
char *reins_reading_text(const ReinsReading *reading, int first, int last);
/* The last token that starts before @offset, or -1. */
int reins_reading_before(const ReinsReading *reading, gsize offset);
/* The innermost bracket that is open just after token @index, or -1. */
int reins_reading_bracket(const ReinsReading *reading, int index);
/* The name of the innermost Simulang call whose brackets are open after @index, or -1. */
int reins_reading_call(const ReinsReading *reading, int index);
/* Whether token @index is the name in a call of a Simulang function. */
gboolean reins_reading_is_call(const ReinsReading *reading, int index);
/* Whether any screenshot that the code takes is certain to be of the whole screen. */
gboolean reins_reading_captures_screen(const ReinsReading *reading);

/* The field names of a type such as "{ x, y }"; none for other types. The caller frees them. */
GStrv reins_type_fields(const char *type);
