/* The tokenizer, and all that reads its tokens: the editor, the session and the rewriter. */
#include <string.h>

#include "block/refs.h"
#include "block/sightings.h"
#include "computer/engine/rewrite.h"
#include "tests/fuzz/fuzz.h"
#include "ui/draw/highlight.h"
#include "ui/editor/completion.h"
#include "ui/editor/hints.h"

static void
assert_tiled(const ReinsReading *reading)
{
	guint end = 0;

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		const ReinsToken *token = reins_reading_token(reading, i);

		g_assert_cmpuint(token->start, >=, end);
		g_assert_cmpuint(token->end, >, token->start);
		if (token->partner >= 0)
			g_assert_cmpint(reins_reading_token(reading, token->partner)->partner, ==,
					i);
		end = token->end;
	}
	g_assert_cmpuint(end, <=, strlen(reading->code));
}

static void
edit(const ReinsReading *reading)
{
	ReinsKnowledge *knowledge = reins_knowledge_new(FALSE);
	const gsize cursor = strcspn(reading->code, "@");
	g_autoptr(ReinsCompletion) completion = reins_completion_new(reading, cursor, knowledge);
	gsize pair[2];

	if (completion != NULL)
		g_assert_cmpuint(completion->from, <=, cursor);
	g_free(reins_highlight(reading));
	reins_highlight_brackets(reading, cursor, pair);
	g_free(reins_hint(reading, TRUE));
	reins_code_is_complete(reading->code);
	reins_knowledge_free(knowledge);
}

static void
prepare_to_send(const ReinsReading *reading)
{
	ReinsSightings *sightings = reins_sightings_new();

	reins_reading_captures_screen(reading);
	g_free(reins_sightings_survey(sightings, reading->code, TRUE, NULL));
	g_free(reins_sightings_conceal(sightings, reading->code, FALSE));
	for (int i = 0; i < (int)reading->tokens->len; i++)
		g_free(reins_literal_text(reading, i));
	reins_sightings_free(sightings);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *code = reins_text_from_bytes(data, size);
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);

	assert_tiled(reading);
	edit(reading);
	prepare_to_send(reading);
	g_free(reins_rewrite(code));
	return 0;
}
