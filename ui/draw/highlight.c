#include "ui/draw/highlight.h"

#include <string.h>

#include "ui/draw/theme.h"

static ReinsRole
role_of(const ReinsToken *token, const ReinsMember *member)
{
	if (member != NULL)
		return member->model != REINS_MODEL_NEVER ? REINS_ROLE_BILLED : REINS_ROLE_CALL;

	switch (token->kind) {
	case REINS_TOKEN_COMMENT:
		return REINS_ROLE_COMMENT;
	case REINS_TOKEN_KEYWORD:
		return REINS_ROLE_KEYWORD;
	case REINS_TOKEN_CONSTANT:
	case REINS_TOKEN_NUMBER:
		return REINS_ROLE_NUMBER;
	case REINS_TOKEN_STRING:
	case REINS_TOKEN_TEMPLATE:
	case REINS_TOKEN_REGEX:
		return REINS_ROLE_STRING;
	case REINS_TOKEN_INVALID:
		return REINS_ROLE_ERROR;
	default:
		return REINS_ROLE_TEXT;
	}
}

guint8 *
reins_highlight(const ReinsReading *reading)
{
	guint8 *roles = g_malloc0(strlen(reading->code) + 1);

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		const ReinsToken *token = reins_reading_token(reading, i);
		memset(roles + token->start, role_of(token, reading->meanings[i].member),
		       token->end - token->start);
	}
	return roles;
}

gboolean
reins_highlight_brackets(const ReinsReading *reading, gsize cursor, gsize pair[2])
{
	const int before = reins_reading_before(reading, cursor);

	for (int i = before; i <= before + 1; i++) {
		const ReinsToken *token = reins_reading_token(reading, i);

		if (token != NULL && token->partner >= 0 && token->kind != REINS_TOKEN_TEMPLATE &&
		    (token->end == cursor || token->start == cursor)) {
			pair[0] = token->start;
			pair[1] = reins_reading_token(reading, token->partner)->start;
			return TRUE;
		}
	}
	return FALSE;
}
