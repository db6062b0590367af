#include "simulang/scanner.h"

#include <string.h>

#include "base/text.h"

/* Longer ones come before those that they start with. */
static const char *const long_operators[] = {
	">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "?\?=",
	"=>",   "==",  "!=",  "<=",  ">=",  "&&",  "||",  "??",  "++",  "--",  "+=",
	"-=",   "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "<<",  ">>",  "**",
};

static gboolean
ends_line(gunichar character)
{
	return character == '\n' || character == '\r' || character == 0x2028 || character == 0x2029;
}

static gboolean
is_space(gunichar character)
{
	return character == '\v' || character == 0xFEFF || g_unichar_isspace(character);
}

const char *
reins_scan_space(const char *at, gboolean *new_line)
{
	for (const char *next = at; *at != '\0'; at = next) {
		const gunichar character = reins_text_next(&next);
		if (!is_space(character))
			break;
		*new_line |= ends_line(character);
	}
	return at;
}

static gboolean
is_word_character(gunichar character)
{
	if (character < 0x80)
		return g_ascii_isalnum(character) || character == '_' || character == '$';
	return g_unichar_isalnum(character) || g_unichar_ismark(character) || character == 0x200C ||
	       character == 0x200D || character == 0xB7;
}

const char *
reins_scan_word(const char *at)
{
	for (const char *next = at; *at != '\0'; at = next) {
		if (at[0] == '\\' && at[1] == 'u') {
			next = at + 2;
			if (*next == '{')
				next += 1 + strspn(next + 1, "0123456789abcdefABCDEF");
			next += *next == '}';
		} else if (!is_word_character(reins_text_next(&next))) {
			break;
		}
	}
	return at;
}

static const char *
scan_line(const char *at)
{
	for (const char *next = at; *at != '\0' && !ends_line(reins_text_next(&next));)
		at = next;
	return at;
}

static const char *
scan_number(const char *at)
{
	if (at[0] == '0' && at[1] != '\0' && strchr("xXoObB", at[1]) != NULL)
		return reins_scan_word(at);

	at += strspn(at, "0123456789_");
	if (*at == '.')
		at += 1 + strspn(at + 1, "0123456789_");
	if ((at[0] == 'e' || at[0] == 'E') && (at[1] == '+' || at[1] == '-'))
		at += 2;
	return reins_scan_word(at);
}

/* Steps over one byte, or over a backslash and what it escapes. */
static const char *
step(const char *at)
{
	if (at[0] != '\\' || at[1] == '\0')
		return at + 1;
	return at + (at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

static const char *
scan_string(const char *at, gboolean *unfinished)
{
	const char quote = *at++;

	while (*at != quote && *at != '\0' && *at != '\n' && *at != '\r')
		at = step(at);
	*unfinished = *at != quote;
	return at + !*unfinished;
}

static const char *
scan_template(const char *at, gboolean *unfinished)
{
	for (at++; *at != '\0'; at = step(at)) {
		if (at[0] == '`')
			return at + 1;
		if (at[0] == '$' && at[1] == '{')
			return at + 2;
	}
	*unfinished = TRUE;
	return at;
}

static const char *
scan_regex(const char *at, gboolean *unfinished)
{
	gboolean in_class = FALSE;

	for (at++; *at != '\0' && *at != '\n' && *at != '\r'; at = step(at)) {
		if (*at == '/' && !in_class)
			return reins_scan_word(at + 1);
		if (*at == '[' || *at == ']')
			in_class = *at == '[';
	}
	*unfinished = TRUE;
	return at;
}

static const char *
scan_block_comment(const char *at, gboolean *unfinished)
{
	const char *end = strstr(at + 2, "*/");

	*unfinished = end == NULL;
	return end != NULL ? end + 2 : at + strlen(at);
}

static const char *
scan_operator(const char *at)
{
	if (at[0] == '?' && at[1] == '.' && !g_ascii_isdigit(at[2]))
		return at + 2;
	for (gsize i = 0; i < G_N_ELEMENTS(long_operators); i++) {
		if (*at == *long_operators[i] &&
		    strncmp(at, long_operators[i], strlen(long_operators[i])) == 0)
			return at + strlen(long_operators[i]);
	}
	return at + 1;
}

void
reins_scan_token(ReinsToken *token, const char *code, gboolean after_value,
		 gboolean in_substitution)
{
	const char *at = code + token->start;
	const char *end = at + 1;

	if ((at[0] == '/' && at[1] == '/') || (at == code && at[0] == '#' && at[1] == '!')) {
		token->kind = REINS_TOKEN_COMMENT;
		end = scan_line(at);
	} else if (at[0] == '/' && at[1] == '*') {
		token->kind = REINS_TOKEN_COMMENT;
		end = scan_block_comment(at, &token->unfinished);
	} else if (*at == '/' && !after_value) {
		token->kind = REINS_TOKEN_REGEX;
		end = scan_regex(at, &token->unfinished);
	} else if (*at == '"' || *at == '\'') {
		token->kind = REINS_TOKEN_STRING;
		end = scan_string(at, &token->unfinished);
	} else if (*at == '`' || (*at == '}' && in_substitution)) {
		token->kind = REINS_TOKEN_TEMPLATE;
		end = scan_template(at, &token->unfinished);
	} else if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]))) {
		token->kind = REINS_TOKEN_NUMBER;
		end = scan_number(at);
	} else if (strchr("([{)]}", *at) != NULL) {
		token->kind = strchr("([{", *at) != NULL ? REINS_TOKEN_OPEN : REINS_TOKEN_CLOSE;
	} else if (strchr("+-*/%=<>!&|^~?:;,.", *at) != NULL) {
		token->kind = REINS_TOKEN_OPERATOR;
		end = scan_operator(at);
	} else if ((end = reins_scan_word(at + (*at == '#'))) > at) {
		token->kind = REINS_TOKEN_NAME;
	} else {
		token->kind = REINS_TOKEN_INVALID;
		reins_text_next(&end);
	}
	token->end = end - code;
}
