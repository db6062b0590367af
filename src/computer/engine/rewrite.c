#include "computer/engine/rewrite.h"

#include "computer/engine/extents.h"

#define ADDED(text) " /*<reins*/" text "/*reins>*/"
#define REMOVED(text) " /*-reins " text "*/"
#define VALUE "$reins$value"
#define FUNCTION_SUFFIX "$reins"

/* What is to be written around one token. */
typedef struct {
	GString *before;
	GString *after;
	gboolean removed;
	gboolean awaits;
} Edit;

typedef struct {
	ReinsBlockSource source;
	Edit *edits;
	GString *variables; /* the name of every var, as a list of strings */
	GString *functions; /* statements that publish the hoisted functions */
	guint in_finally;
} Rewriter;

typedef enum {
	PLACE_TOP,
	PLACE_BLOCK,
	PLACE_BODY, /* the one statement of an if, a loop or a label */
} Place;

static guint rewrite_statement(Rewriter *rewriter, guint start, Place place);

static gboolean
has(const Rewriter *rewriter, guint index, const char *spellings)
{
	return reins_block_source_has(&rewriter->source, index, spellings);
}

static const ReinsToken *
token_at(const Rewriter *rewriter, guint index)
{
	return reins_block_source_token(&rewriter->source, index);
}

static char *
spelling_at(const Rewriter *rewriter, guint index)
{
	const ReinsToken *token = token_at(rewriter, index);
	return g_strndup(rewriter->source.code + token->start, token->end - token->start);
}

static Edit *
edit_at(Rewriter *rewriter, guint index)
{
	return &rewriter->edits[MIN(index, rewriter->source.tokens->len)];
}

G_GNUC_PRINTF(2, 3)
static void
add(GString **text, const char *format, ...)
{
	va_list arguments;

	if (*text == NULL)
		*text = g_string_new(NULL);
	va_start(arguments, format);
	g_string_append_vprintf(*text, format, arguments);
	va_end(arguments);
}

#define add_before(rewriter, index, ...) add(&edit_at(rewriter, index)->before, __VA_ARGS__)
#define add_after(rewriter, index, ...) add(&edit_at(rewriter, index)->after, __VA_ARGS__)

static guint
skip_semicolon(const Rewriter *rewriter, guint index)
{
	return index + has(rewriter, index, ";");
}

/* Lists the names that the name or pattern at @index binds, and returns the index after it. */
static guint
list_bound_names(const Rewriter *rewriter, guint index, GString *names)
{
	const ReinsBlockSource *source = &rewriter->source;
	const guint end = reins_skip_group(source, index);

	if (!has(rewriter, index, "[ {")) {
		g_autofree char *name = spelling_at(rewriter, index);
		g_string_append_printf(names, "\"%s\",", name);
		return end;
	}
	for (guint at = index + 1; at + 1 < end; at++) {
		if (has(rewriter, at, ","))
			continue;
		at += has(rewriter, at, "...");
		if (has(rewriter, reins_skip_group(source, at), ":"))
			at = reins_skip_group(source, at) + 1;
		at = list_bound_names(rewriter, at, names);
		if (has(rewriter, at, "="))
			at = reins_skip_expression(source, at + 1, ",");
	}
	return end;
}

/* With its keyword gone, a list of declarators is a list of assignments. */
static guint
rewrite_declarators(Rewriter *rewriter, guint keyword, GString *names)
{
	guint at = keyword;

	edit_at(rewriter, keyword)->removed = TRUE;
	do {
		at = list_bound_names(rewriter, at + 1, names);
		if (has(rewriter, at, "="))
			at = reins_skip_expression(&rewriter->source, at + 1, ",");
		else if (has(rewriter, keyword, "let"))
			add_after(rewriter, at - 1, "=void 0");
	} while (has(rewriter, at, ","));
	return at;
}

static guint
rewrite_var(Rewriter *rewriter, guint index)
{
	const guint end = rewrite_declarators(rewriter, index, rewriter->variables);

	add_before(rewriter, index, "void 0,");
	if (!has(rewriter, end, ";"))
		add_after(rewriter, end - 1, ";");
	return skip_semicolon(rewriter, end);
}

static guint
rewrite_lexical(Rewriter *rewriter, guint index)
{
	g_autoptr(GString) names = g_string_new(NULL);
	const guint end = rewrite_declarators(rewriter, index, names);

	add_before(rewriter, index, "$reins.declare([%s]),", names->str);
	if (has(rewriter, index, "const"))
		add_after(rewriter, end - 1, ",$reins.fix([%s])", names->str);
	add_after(rewriter, end - 1, ";");
	return skip_semicolon(rewriter, end);
}

static guint
skip_declaration(const Rewriter *rewriter, guint index)
{
	do {
		index = reins_skip_group(&rewriter->source, index + 1);
		if (has(rewriter, index, "="))
			index = reins_skip_expression(&rewriter->source, index + 1, ",");
	} while (has(rewriter, index, ","));
	return skip_semicolon(rewriter, index);
}

static guint
rewrite_class(Rewriter *rewriter, guint index, Place place)
{
	const guint end = reins_skip_primary(&rewriter->source, index);
	g_autofree char *name = spelling_at(rewriter, index + 1);

	if (place == PLACE_TOP) {
		add_before(rewriter, index, "$reins.declare([\"%s\"]),%s=", name, name);
		add_after(rewriter, end - 1, ";");
	}
	return end;
}

/* Under its own name it would hide the global, and the block would miss a later redefinition. */
static guint
rewrite_function(Rewriter *rewriter, guint index, Place place)
{
	const guint end = reins_skip_primary(&rewriter->source, index);
	const guint keyword = index + has(rewriter, index, "async");
	const guint named = keyword + 1 + has(rewriter, keyword + 1, "*");
	g_autofree char *name = spelling_at(rewriter, named);

	if (place == PLACE_TOP) {
		edit_at(rewriter, named)->removed = TRUE;
		add_after(rewriter, named, "%s" FUNCTION_SUFFIX, name);
		g_string_append_printf(rewriter->functions,
				       "$reins.publish(\"%s\",%s" FUNCTION_SUFFIX ");", name, name);
	} else if (place == PLACE_BLOCK && named == index + 1) {
		add_after(rewriter, end - 1, "$reins.publish(\"%s\",%s);", name, name);
	}
	return end;
}

static guint
rewrite_expression(Rewriter *rewriter, guint index)
{
	const guint end = reins_skip_expression(&rewriter->source, index, "");

	if (rewriter->in_finally == 0) {
		add_before(rewriter, index, VALUE "=(0,");
		add_after(rewriter, end - 1, has(rewriter, end, ";") ? ")" : ");");
	}
	return skip_semicolon(rewriter, end);
}

static guint
skip_jump(const Rewriter *rewriter, guint index)
{
	guint end = index + 1;

	if (token_at(rewriter, end)->new_line || has(rewriter, index, "debugger"))
		return skip_semicolon(rewriter, end);
	if (has(rewriter, index, "return throw"))
		end = reins_skip_expression(&rewriter->source, end, "");
	else if (token_at(rewriter, end)->kind == REINS_TOKEN_NAME)
		end++;
	return skip_semicolon(rewriter, end);
}

static void
rewrite_list(Rewriter *rewriter, guint index, guint end, Place place)
{
	while (index < end) {
		const guint next =
			has(rewriter, index, "case default")
				? reins_skip_expression(&rewriter->source, index + 1, ":") + 1
				: rewrite_statement(rewriter, index, place);
		index = MAX(index + 1, next);
	}
}

static guint
rewrite_block(Rewriter *rewriter, guint index)
{
	const guint end = reins_skip_group(&rewriter->source, index);

	rewrite_list(rewriter, index + 1, end - 1, PLACE_BLOCK);
	return end;
}

static guint
rewrite_try(Rewriter *rewriter, guint index)
{
	guint at = rewrite_block(rewriter, index + 1);

	if (has(rewriter, at, "catch")) {
		at = has(rewriter, at + 1, "(") ? reins_skip_group(&rewriter->source, at + 1)
						: at + 1;
		if (rewriter->in_finally == 0)
			add_after(rewriter, at, VALUE "=void 0;");
		at = rewrite_block(rewriter, at);
	}
	if (has(rewriter, at, "finally")) {
		rewriter->in_finally++;
		at = rewrite_block(rewriter, at + 1);
		rewriter->in_finally--;
	}
	return at;
}

static guint
rewrite_control(Rewriter *rewriter, guint index)
{
	const ReinsBlockSource *source = &rewriter->source;

	if (has(rewriter, index, "try"))
		return rewrite_try(rewriter, index);
	if (has(rewriter, index, "do")) {
		const guint condition = rewrite_statement(rewriter, index + 1, PLACE_BODY) + 1;
		return skip_semicolon(rewriter, reins_skip_group(source, condition));
	}

	const guint head = index + 1 + has(rewriter, index + 1, "await");
	if (has(rewriter, head + 1, "var"))
		rewrite_declarators(rewriter, head + 1, rewriter->variables);

	const guint end = rewrite_statement(rewriter, reins_skip_group(source, head), PLACE_BODY);
	if (has(rewriter, index, "if") && has(rewriter, end, "else"))
		return rewrite_statement(rewriter, end + 1, PLACE_BODY);
	return end;
}

static gboolean
has_keyword(const Rewriter *rewriter, guint index, const char *spellings)
{
	return token_at(rewriter, index)->kind == REINS_TOKEN_KEYWORD &&
	       has(rewriter, index, spellings);
}

static guint
rewrite_statement(Rewriter *rewriter, guint start, Place place)
{
	guint index = start;

	while (token_at(rewriter, index)->kind == REINS_TOKEN_NAME && has(rewriter, index + 1, ":"))
		index += 2;

	if (has(rewriter, index, "if for while do switch try with")) {
		/* Such a statement's value is undefined unless something inside it gives one. */
		add_before(rewriter, start, rewriter->in_finally == 0 ? "{" VALUE "=void 0;" : "{");
		const guint end = rewrite_control(rewriter, index);
		add_after(rewriter, end - 1, "}");
		return end;
	}
	if (has(rewriter, index, ";"))
		return index + 1;
	if (has(rewriter, index, "{"))
		return rewrite_block(rewriter, index);
	if (has(rewriter, index, "var"))
		return rewrite_var(rewriter, index);
	if (has_keyword(rewriter, index, "let const") && place == PLACE_TOP)
		return rewrite_lexical(rewriter, index);
	if (has_keyword(rewriter, index, "let const"))
		return skip_declaration(rewriter, index);
	if (has(rewriter, index, "class"))
		return rewrite_class(rewriter, index, place);
	if (has(rewriter, index + has_keyword(rewriter, index, "async"), "function"))
		return rewrite_function(rewriter, index, place);
	if (has(rewriter, index, "return throw break continue debugger"))
		return skip_jump(rewriter, index);
	return rewrite_expression(rewriter, index);
}

/* Every await, in functions too, becomes a place where a block can be stopped and stay stopped. */
static void
guard_awaits(Rewriter *rewriter)
{
	for (guint i = 0; i < rewriter->source.tokens->len; i++) {
		if (!has(rewriter, i, "await") || has(rewriter, i - 1, "for"))
			continue;
		edit_at(rewriter, i)->awaits = TRUE;
		add_after(rewriter, reins_skip_operand(&rewriter->source, i + 1) - 1,
			  ")&&await $reins.never)");
	}
}

static void
write_added(GString *out, GString *text)
{
	if (text == NULL)
		return;
	g_string_append_printf(out, ADDED("%s"), text->str);
	g_string_free(text, TRUE);
}

static void
write_edited(Rewriter *rewriter, GString *out)
{
	const char *code = rewriter->source.code;
	guint written = 0;

	if (g_str_has_prefix(code, "#!")) {
		g_string_append(out, "//");
		written = 2;
	}
	for (guint i = 0; i < rewriter->source.tokens->len; i++) {
		const ReinsToken *token = token_at(rewriter, i);
		const int length = (int)(token->end - token->start);
		Edit *edit = edit_at(rewriter, i);

		if (edit->awaits)
			add(&edit->before, "$reins.resumed($reins.isStale($reins.stops,");
		g_string_append_len(out, code + written, token->start - written);
		write_added(out, edit->before);
		if (edit->removed)
			g_string_append_printf(out, REMOVED("%.*s"), length, code + token->start);
		else
			g_string_append_len(out, code + token->start, length);
		write_added(out, edit->after);
		written = token->end;
	}
	/* Only code that is cut short has any past its end. */
	write_added(out, edit_at(rewriter, G_MAXUINT)->before);
	write_added(out, edit_at(rewriter, G_MAXUINT)->after);
	g_string_append(out, code + written);
}

static gboolean
is_strict(const Rewriter *rewriter)
{
	const ReinsToken *first = token_at(rewriter, 0);
	const char *code = rewriter->source.code;

	return first->kind == REINS_TOKEN_STRING &&
	       reins_skip_expression(&rewriter->source, 0, "") == 1 &&
	       (reins_token_is(first, code, "'use strict'") ||
		reins_token_is(first, code, "\"use strict\""));
}

char *
reins_rewrite(const char *code)
{
	g_auto(ReinsBlockSource) source = reins_block_source_read(code);
	g_autofree Edit *edits = g_new0(Edit, source.tokens->len + 1);
	g_autoptr(GString) variables = g_string_new(NULL);
	g_autoptr(GString) functions = g_string_new(NULL);
	Rewriter rewriter = { source, edits, variables, functions, 0 };
	GString *out = g_string_new(NULL);

	guard_awaits(&rewriter);
	rewrite_list(&rewriter, 0, source.tokens->len, PLACE_TOP);

	g_string_append_printf(out, ADDED("async($reins," VALUE ")=>{%s$reins.declare([%s]);%s"),
			       is_strict(&rewriter) ? "'use strict';" : "", variables->str,
			       functions->str);
	write_edited(&rewriter, out);
	g_string_append(out, "\n;return " VALUE "}");
	return g_string_free(out, FALSE);
}
