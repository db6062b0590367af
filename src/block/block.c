#include "block/block.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "control/protocol.h"

#define TITLE_CHARACTERS 60

ReinsBlock *
reins_block_new(const char *code, guint timeout_ms, GError **error)
{
	const gsize units = reins_text_utf16_length(code);

	if (code[strspn(code, " \t\r\n")] == '\0') {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "The block is empty.");
		return NULL;
	}
	if (units > REINS_CODE_MAX_UNITS) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "The block has %zu characters, and the limit is %d. Split it.", units,
			    REINS_CODE_MAX_UNITS);
		return NULL;
	}

	ReinsBlock *block = g_rc_box_new0(ReinsBlock);
	block->code = g_strdup(code);
	block->timeout_ms = timeout_ms;
	return block;
}

ReinsBlock *
reins_block_repeat(const ReinsBlock *recorded)
{
	ReinsBlock *block = g_rc_box_new0(ReinsBlock);

	block->code = g_strdup(recorded->code);
	block->timeout_ms = recorded->timeout_ms;
	block->repeated = TRUE;
	block->note = g_strdup(recorded->note);
	block->refs = cJSON_Duplicate(recorded->refs, TRUE);
	block->pins = cJSON_Duplicate(recorded->pins, TRUE);
	return block;
}

ReinsBlock *
reins_block_ref(ReinsBlock *block)
{
	return g_rc_box_acquire(block);
}

static void
block_clear(gpointer data)
{
	ReinsBlock *block = data;

	g_free(block->code);
	g_clear_pointer(&block->response, reins_response_free);
	g_clear_error(&block->error);
	g_free(block->note);
	cJSON_Delete(block->refs);
	cJSON_Delete(block->pins);
}

void
reins_block_unref(ReinsBlock *block)
{
	g_rc_box_release_full(block, block_clear);
}

gboolean
reins_block_is_own(const ReinsBlock *block)
{
	return block->background || block->errand;
}

gboolean
reins_block_is_over(const ReinsBlock *block)
{
	return block->state > REINS_BLOCK_RUNNING;
}

gboolean
reins_block_is_rehearsed(const ReinsBlock *block)
{
	return block->response != NULL && reins_json_is_true(block->response->body, "rehearsed");
}

gboolean
reins_block_succeeded(const ReinsBlock *block)
{
	return block->response != NULL && block->response->error_kind == NULL;
}

GError *
reins_block_failure(const ReinsBlock *block)
{
	if (block->error != NULL)
		return g_error_copy(block->error);
	if (block->response == NULL)
		return g_error_new(REINS_ERROR, REINS_ERROR_FAILED,
				   "interrupted before it was sent");
	return g_error_new(REINS_ERROR, REINS_ERROR_FAILED, "%s: %s", block->response->error_kind,
			   block->response->error_message);
}

char *
reins_block_title(const ReinsBlock *block)
{
	const char *at = block->note != NULL ? block->note : block->code;
	g_autoptr(GString) start = g_string_new(NULL);

	for (guint count = 0; *at != '\0' && count < TITLE_CHARACTERS; count++) {
		const gsize space = strspn(at, " \t\r\n");

		reins_text_append(start, space > 0 ? ' ' : reins_text_next(&at));
		at += space;
	}
	if (*at != '\0')
		g_string_append(start, "…");
	return reins_text_visible_line(g_strstrip(start->str));
}

gboolean
reins_timeout_parse(const char *seconds, guint *timeout_ms, GError **error)
{
	char *end;
	const double milliseconds = g_ascii_strtod(seconds, &end) * 1000;

	if (*end != '\0' ||
	    !(milliseconds >= REINS_TIMEOUT_MIN_MS && milliseconds <= REINS_TIMEOUT_MAX_MS)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "A time-out is a number of seconds from %d to %d, not \"%s\".",
			    REINS_TIMEOUT_MIN_MS / 1000, REINS_TIMEOUT_MAX_MS / 1000, seconds);
		return FALSE;
	}
	*timeout_ms = (guint)milliseconds;
	return TRUE;
}
