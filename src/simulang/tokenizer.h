/* Splits JavaScript into tokens in linear time. Any text will do, unfinished or wrong. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_TOKEN_COMMENT,
	REINS_TOKEN_KEYWORD,
	REINS_TOKEN_CONSTANT, /* true, false, null, undefined, NaN, Infinity */
	REINS_TOKEN_NAME,
	REINS_TOKEN_PROPERTY, /* a word after a dot, or a #private name */
	REINS_TOKEN_NUMBER,
	REINS_TOKEN_STRING,
	REINS_TOKEN_TEMPLATE, /* one stretch of its text, with the ` or } before and ` or ${ after
			       */
	REINS_TOKEN_REGEX,
	REINS_TOKEN_OPEN,  /* ( [ { */
	REINS_TOKEN_CLOSE, /* ) ] } */
	REINS_TOKEN_OPERATOR,
	REINS_TOKEN_INVALID,
} ReinsTokenKind;

typedef struct {
	ReinsTokenKind kind;
	guint start; /* byte offsets; white space lies between tokens */
	guint end;
	/*
	 * The index of the matching bracket, or -1. The first stretch of a template with
	 * substitutions and its last match each other.
	 */
	int partner;
	guint depth;         /* of the brackets and templates around it, its own not counted */
	gboolean new_line;   /* a line ends between it and the token before, comments apart */
	gboolean unfinished; /* a string, template, regex or comment that lacks its end */
	gboolean ends_value; /* an operator may follow, so a slash here would divide */
} ReinsToken;

/* An array of ReinsToken, which the caller unrefs. */
GArray *reins_tokenize(const char *code);
/* Whether @token of @code is spelled @spelling. */
gboolean reins_token_is(const ReinsToken *token, const char *code, const char *spelling);
/* As above, for any of @spellings, which spaces separate. A property is among none. */
gboolean reins_token_is_among(const ReinsToken *token, const char *code, const char *spellings);

/*
 * FALSE if @code asks for another line: a bracket, template or comment is open, or it ends with an
 * operator or the head of a statement. Code that is wrong beyond mending is complete.
 */
gboolean reins_code_is_complete(const char *code);
/* Whether @code is the name of a variable, and nothing else. */
gboolean reins_code_is_name(const char *code);
