#include "computer/engine/syntax.h"

#include <string.h>

#include "computer/engine/extents.h"

#define CLOSING "\n}"

/* What the engine says of the first @length bytes of @code as a function's body, or NULL. */
static char *
complaint(JSContextRef context, const char *code, gsize length, const char *closing)
{
	const gsize hidden = g_str_has_prefix(code, "#!") && length >= 2 ? 2 : 0;
	g_autofree char *text =
		g_strdup_printf("async function block() {%s%.*s%s", hidden ? "//" : "",
				(int)(length - hidden), code + hidden, closing);
	g_autoptr(JSString) script = reins_js_string(text);
	JSValueRef error = NULL;

	if (JSCheckScriptSyntax(context, script, NULL, 1, &error))
		return NULL;
	return reins_js_to_text(context, reins_js_get(context, error, "message"));
}

/* The engine names no column, so look for the first token with which it says the same. */
static gsize
locate(JSContextRef context, const ReinsBlockSource *source, const char *message)
{
	g_autofree char *when_cut_short = complaint(context, "", 0, "");
	guint low = 0;
	guint high = MAX(source->tokens->len, 1) - 1;

	while (low < high && g_strcmp0(message, when_cut_short) != 0) {
		const guint middle = low + (high - low) / 2;
		g_autofree char *said = complaint(
			context, source->code, reins_block_source_token(source, middle)->end, "");
		if (g_strcmp0(said, message) == 0)
			high = middle;
		else
			low = middle + 1;
	}
	return reins_block_source_token(source, high)->start;
}

/* One that would end the function that the block is put in. */
static const ReinsToken *
find_stray_brace(const ReinsBlockSource *source)
{
	for (guint i = 0; i < source->tokens->len; i = reins_skip_group(source, i)) {
		const ReinsToken *token = reins_block_source_token(source, i);
		if (token->depth == 0 && reins_block_source_has(source, i, "}"))
			return token;
	}
	return NULL;
}

char *
reins_syntax_mistake(JSContextRef context, const char *code, gsize *offset)
{
	g_auto(ReinsBlockSource) source = reins_block_source_read(code);
	const ReinsToken *stray = find_stray_brace(&source);
	const gsize length = stray != NULL ? stray->start : strlen(code);
	g_autofree char *when_closed = complaint(context, code, length, CLOSING);

	if (when_closed == NULL && stray == NULL)
		return NULL;
	if (when_closed == NULL) {
		*offset = stray->start;
		return g_strdup("Unexpected token '}'");
	}

	/* Left open, the function's own brace cannot take the blame. */
	char *message = complaint(context, code, strlen(code), "");
	if (message == NULL)
		message = g_steal_pointer(&when_closed);
	*offset = locate(context, &source, message);
	return message;
}
