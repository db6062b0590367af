#include "simulang/tokenizer.h"

#include <string.h>

#include "simulang/scanner.h"

/* What a pair of brackets holds, which decides how the tokens inside and after it are read. */
typedef enum {
	GROUP_STATEMENTS,
	GROUP_CLASS,
	GROUP_OBJECT,
	GROUP_HEAD, /* the parentheses of if, for and the like */
	GROUP_EXPRESSION,
	GROUP_SUBSTITUTION,
} GroupKind;

typedef struct {
	GroupKind kind;
	int opener;
	gboolean is_value;
	gboolean needs_more; /* as try { } needs its catch */
	guint open_conditionals;
	guint open_dos;

	/* Set from the word function or class until the brace of its body. */
	gboolean awaits_body;
	GroupKind body_kind;
	gboolean body_is_value;
} Group;

typedef struct {
	const char *code;
	GArray *tokens;
	GArray *groups;
	ReinsToken last; /* comments apart */
	gboolean new_line;
	gboolean at_statement;
	gboolean at_head;
	gboolean ends_do; /* the last word was the while of a do */
	gboolean needs_more;
	gboolean broken;
} Tokenizer;

static const char keywords[] =
	"await break case catch class const continue debugger default delete do else export"
	" extends finally for function if import in instanceof new return super switch this throw"
	" try typeof var void while with yield";
static const char constants[] = "true false null undefined NaN Infinity";

gboolean
reins_token_is(const ReinsToken *token, const char *code, const char *spelling)
{
	const gsize length = token->end - token->start;
	return strncmp(code + token->start, spelling, length) == 0 && spelling[length] == '\0';
}

gboolean
reins_token_is_among(const ReinsToken *token, const char *code, const char *spellings)
{
	const gsize length = token->end - token->start;

	if (length == 0 || token->kind == REINS_TOKEN_PROPERTY)
		return FALSE;
	for (const char *at = spellings; *at != '\0'; at += *at == ' ') {
		const gsize word = strcspn(at, " ");
		if (word == length && memcmp(at, code + token->start, length) == 0)
			return TRUE;
		at += word;
	}
	return FALSE;
}

static gboolean
last_is(const Tokenizer *tokenizer, const char *spellings)
{
	return reins_token_is_among(&tokenizer->last, tokenizer->code, spellings);
}

static Group *
innermost(const Tokenizer *tokenizer)
{
	return &g_array_index(tokenizer->groups, Group, tokenizer->groups->len - 1);
}

static void
open_group(Tokenizer *tokenizer, Group group)
{
	group.opener = (int)tokenizer->tokens->len;
	g_array_append_val(tokenizer->groups, group);
}

static Group
close_group(Tokenizer *tokenizer, ReinsToken *token)
{
	const Group group = *innermost(tokenizer);

	g_array_set_size(tokenizer->groups, tokenizer->groups->len - 1);
	g_array_index(tokenizer->tokens, ReinsToken, group.opener).partner =
		(int)tokenizer->tokens->len;
	token->partner = group.opener;
	token->depth--;
	return group;
}

static gboolean
is_key(const Tokenizer *tokenizer, char next)
{
	switch (innermost(tokenizer)->kind) {
	case GROUP_OBJECT:
		return last_is(tokenizer, "{ , get set") && (next == ':' || next == '(');
	case GROUP_CLASS:
		return last_is(tokenizer, "{ ; } get set static") && (next == '=' || next == '(');
	default:
		return FALSE;
	}
}

static ReinsTokenKind
classify_word(const Tokenizer *tokenizer, const ReinsToken *token)
{
	const char *code = tokenizer->code;
	const char *next = code + token->end + strspn(code + token->end, " \t");
	const gboolean word_follows = reins_scan_word(next) > next;

	if (code[token->start] == '#' || last_is(tokenizer, ". ?.") || is_key(tokenizer, *next))
		return REINS_TOKEN_PROPERTY;
	if (reins_token_is_among(token, code, keywords))
		return REINS_TOKEN_KEYWORD;
	if (reins_token_is_among(token, code, constants))
		return REINS_TOKEN_CONSTANT;

	gboolean is_keyword = FALSE;
	if (reins_token_is(token, code, "let"))
		is_keyword = word_follows || strchr("[{\r\n/", *next) != NULL;
	else if (reins_token_is_among(token, code, "async static"))
		is_keyword = word_follows || (*next != '\0' && strchr("({*#", *next) != NULL);
	else if (reins_token_is(token, code, "of"))
		is_keyword = innermost(tokenizer)->kind == GROUP_HEAD && tokenizer->last.ends_value;
	return is_keyword ? REINS_TOKEN_KEYWORD : REINS_TOKEN_NAME;
}

/* @before is the state that the previous token left. */
static void
follow_keyword(Tokenizer *tokenizer, const Tokenizer *before, ReinsToken *token)
{
	const char *code = tokenizer->code;
	Group *group = innermost(tokenizer);
	const gboolean starts_statement = before->at_statement || before->last.ends_value;

	token->ends_value = reins_token_is_among(token, code, "this super");
	tokenizer->needs_more = !reins_token_is_among(
		token, code, "this super return break continue debugger yield");

	if (reins_token_is_among(token, code, "function class")) {
		group->awaits_body = TRUE;
		group->body_kind = code[token->start] == 'c' ? GROUP_CLASS : GROUP_STATEMENTS;
		group->body_is_value = !starts_statement;
	} else if (reins_token_is(token, code, "async")) {
		tokenizer->at_statement = starts_statement;
	} else if (reins_token_is(token, code, "await")) {
		tokenizer->at_head = before->at_head;
	} else if (reins_token_is(token, code, "while") && group->open_dos > 0 &&
		   !last_is(before, "do")) {
		group->open_dos--;
		tokenizer->at_head = tokenizer->ends_do = TRUE;
	} else {
		group->open_dos += reins_token_is(token, code, "do");
		tokenizer->at_head =
			reins_token_is_among(token, code, "if for while with switch catch");
		tokenizer->at_statement =
			reins_token_is_among(token, code, "else do try catch finally static");
	}
}

static Group
group_of_brace(Tokenizer *tokenizer, const Tokenizer *before)
{
	Group *outer = innermost(tokenizer);

	if (outer->awaits_body) {
		outer->awaits_body = FALSE;
		return (Group){ .kind = outer->body_kind, .is_value = outer->body_is_value };
	}
	if (before->at_statement || before->last.ends_value || last_is(before, "=>"))
		return (Group){ .kind = GROUP_STATEMENTS, .needs_more = last_is(before, "try") };
	return (Group){ .kind = GROUP_OBJECT, .is_value = TRUE };
}

static void
follow_open(Tokenizer *tokenizer, const Tokenizer *before, const ReinsToken *token)
{
	const char bracket = tokenizer->code[token->start];
	Group group = { .kind = GROUP_EXPRESSION, .is_value = TRUE };

	if (bracket == '{')
		group = group_of_brace(tokenizer, before);
	else if (bracket == '(' && before->at_head)
		group = (Group){ .kind = GROUP_HEAD, .needs_more = !before->ends_do };
	tokenizer->at_statement = group.kind == GROUP_STATEMENTS;
	open_group(tokenizer, group);
}

static void
follow_close(Tokenizer *tokenizer, ReinsToken *token)
{
	const int opener = innermost(tokenizer)->opener;
	const char closer = tokenizer->code[token->start];
	const char wanted = closer == ')' ? '(' : closer == ']' ? '[' : '{';

	if (opener < 0 ||
	    tokenizer->code[g_array_index(tokenizer->tokens, ReinsToken, opener).start] != wanted) {
		tokenizer->broken = TRUE;
		return;
	}

	const Group group = close_group(tokenizer, token);
	token->ends_value = group.is_value;
	tokenizer->at_statement = !group.is_value;
	tokenizer->needs_more = group.needs_more;
}

static void
follow_template(Tokenizer *tokenizer, ReinsToken *token)
{
	const gboolean continues = tokenizer->code[token->start] == '}';
	const gboolean opens = !token->unfinished && tokenizer->code[token->end - 1] == '{';

	if (continues && opens)
		token->depth--;
	else if (continues)
		close_group(tokenizer, token);
	else if (opens)
		open_group(tokenizer, (Group){ .kind = GROUP_SUBSTITUTION });
	token->ends_value = !opens;
	tokenizer->needs_more = token->unfinished;
}

static void
follow_operator(Tokenizer *tokenizer, const Tokenizer *before, ReinsToken *token)
{
	const char *code = tokenizer->code;
	Group *group = innermost(tokenizer);

	if (reins_token_is_among(token, code, "++ --"))
		token->ends_value = before->last.ends_value && !token->new_line;
	else if (reins_token_is(token, code, "?"))
		group->open_conditionals++;
	else if (reins_token_is(token, code, ":") && group->open_conditionals > 0)
		group->open_conditionals--;
	else if (reins_token_is_among(token, code, ": ;"))
		tokenizer->at_statement = group->kind == GROUP_STATEMENTS;
	tokenizer->needs_more = !token->ends_value && code[token->start] != ';';
}

static void
follow(Tokenizer *tokenizer, ReinsToken *token)
{
	const Tokenizer before = *tokenizer;

	tokenizer->at_statement = tokenizer->at_head = FALSE;
	tokenizer->ends_do = tokenizer->needs_more = FALSE;
	if (token->kind == REINS_TOKEN_NAME)
		token->kind = classify_word(tokenizer, token);

	switch (token->kind) {
	case REINS_TOKEN_KEYWORD:
		follow_keyword(tokenizer, &before, token);
		break;
	case REINS_TOKEN_OPEN:
		follow_open(tokenizer, &before, token);
		break;
	case REINS_TOKEN_CLOSE:
		follow_close(tokenizer, token);
		break;
	case REINS_TOKEN_TEMPLATE:
		follow_template(tokenizer, token);
		break;
	case REINS_TOKEN_OPERATOR:
		follow_operator(tokenizer, &before, token);
		break;
	default:
		token->ends_value = TRUE;
		/* A backslash carries a string on to the next line. */
		tokenizer->needs_more = token->kind == REINS_TOKEN_STRING && token->unfinished &&
					tokenizer->code[token->end - 1] == '\\';
		tokenizer->broken |= token->kind == REINS_TOKEN_INVALID ||
				     (token->unfinished && !tokenizer->needs_more);
	}
	tokenizer->last = *token;
	tokenizer->new_line = FALSE;
}

static GArray *
tokenize(const char *code, gboolean *complete)
{
	g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
	Tokenizer tokenizer = {
		.code = code,
		.tokens = g_array_new(FALSE, FALSE, sizeof(ReinsToken)),
		.groups = groups,
		.at_statement = TRUE,
	};
	const Group top = { .kind = GROUP_STATEMENTS, .opener = -1 };

	g_array_append_val(groups, top);
	for (const char *at = code; *(at = reins_scan_space(at, &tokenizer.new_line)) != '\0';) {
		ReinsToken token = {
			.start = at - code,
			.partner = -1,
			.depth = groups->len - 1,
			.new_line = tokenizer.new_line,
		};
		reins_scan_token(&token, code, tokenizer.last.ends_value,
				 innermost(&tokenizer)->kind == GROUP_SUBSTITUTION);
		if (token.kind == REINS_TOKEN_COMMENT) {
			tokenizer.new_line |= memchr(at, '\n', token.end - token.start) != NULL;
			tokenizer.needs_more |= token.unfinished;
		} else {
			follow(&tokenizer, &token);
		}
		g_array_append_val(tokenizer.tokens, token);
		at = code + token.end;
	}

	const Group *group = innermost(&tokenizer);
	*complete = tokenizer.broken || !(groups->len > 1 || tokenizer.needs_more ||
					  group->awaits_body || group->open_dos > 0);
	return tokenizer.tokens;
}

GArray *
reins_tokenize(const char *code)
{
	gboolean complete;
	return tokenize(code, &complete);
}

gboolean
reins_code_is_complete(const char *code)
{
	gboolean complete;
	g_array_unref(tokenize(code, &complete));
	return complete;
}

gboolean
reins_code_is_name(const char *code)
{
	g_autoptr(GArray) tokens = reins_tokenize(code);
	return tokens->len == 1 && g_array_index(tokens, ReinsToken, 0).kind == REINS_TOKEN_NAME;
}
