#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "block/refs.h"
#include "block/secrets.h"
#include "block/snippet.h"
#include "block/typings.h"
#include "control/protocol.h"
#include "recording/export/export.h"
#include "recording/export/needs.h"

typedef struct {
	GString *body;
	cJSON *parameters;    /* NULL if the blocks have a variable of that name themselves */
	GHashTable *names;    /* each stem and value that has a parameter, to its name */
	GHashTable *counts;   /* each of those names, to the last number that was put after it */
	GHashTable *declared; /* the functions and classes so far */
	gboolean finds_refs;
} Script;

static int
code_before(const ReinsReading *reading, int index)
{
	while (--index >= 0 && reins_reading_token(reading, index)->kind == REINS_TOKEN_COMMENT)
		continue;
	return index;
}

static gboolean
is_among(const ReinsReading *reading, int index, const char *spellings)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	return token != NULL && reins_token_is_among(token, reading->code, spellings);
}

static gboolean
starts_statement(const ReinsReading *reading, int index)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	const int before = code_before(reading, index);

	if (token->depth > 0 || token->kind == REINS_TOKEN_COMMENT ||
	    token->kind == REINS_TOKEN_CLOSE ||
	    (token->kind == REINS_TOKEN_TEMPLATE && reading->code[token->start] != '`') ||
	    is_among(reading, index, "; else catch finally in instanceof"))
		return FALSE;
	if (before < 0 || reins_reading_is(reading, before, ";"))
		return TRUE;
	if (!reins_reading_token(reading, before)->ends_value)
		return reins_reading_is(reading, before, "}");
	return (token->new_line || reins_reading_is(reading, before, "}")) &&
	       token->kind != REINS_TOKEN_OPERATOR && token->kind != REINS_TOKEN_OPEN &&
	       token->kind != REINS_TOKEN_TEMPLATE;
}

/* Each block may declare a name anew, which one function's body may not. */
static void
loosen_declaration(Script *script, ReinsEdits *edits, int first)
{
	const ReinsReading *reading = edits->reading;
	const int keyword = first + reins_reading_is(reading, first, "async");

	if (is_among(reading, first, "let const"))
		reins_edits_replace(edits, first, "var");
	if (!is_among(reading, keyword, "function class") ||
	    reins_reading_token(reading, keyword + 2) == NULL)
		return;

	const int name = keyword + 1 + reins_reading_is(reading, keyword + 1, "*");
	char *spelling = reins_reading_text(reading, name, name);
	g_autofree char *assignment = g_strconcat(spelling, " = ", NULL);
	int body = name;

	if (g_hash_table_add(script->declared, spelling))
		return;
	while (reins_reading_token(reading, body + 1) != NULL &&
	       !(reins_reading_is(reading, body, "}") &&
		 reins_reading_token(reading, body)->depth == 0))
		body++;
	reins_edits_wrap(edits, first, assignment, "");
	reins_edits_wrap(edits, body, "", ";");
}

static gboolean
is_expression(const ReinsReading *reading, int first)
{
	return reins_reading_token(reading, first)->kind == REINS_TOKEN_KEYWORD
		       ? is_among(reading, first, "await new typeof")
		       : !reins_reading_is(reading, first, "{") &&
				 !reins_reading_is(reading, first + 1, ":") &&
				 !reins_reading_is(reading, first + 1, "function");
}

static void
join_statements(Script *script, ReinsEdits *edits, gboolean is_last)
{
	const ReinsReading *reading = edits->reading;
	const int end = code_before(reading, (int)reading->tokens->len);
	int last = -1;

	for (int i = 0; i <= end; i++) {
		if (starts_statement(reading, i))
			loosen_declaration(script, edits, last = i);
	}
	if (last >= 0 && is_last && is_expression(reading, last))
		reins_edits_wrap(edits, last, "return ", "");
	/* Or the next block could be read as more of this one. */
	if (end >= 0 && reins_reading_token(reading, end)->ends_value)
		reins_edits_wrap(edits, end, "", ";");
}

static const char *
name_of(const cJSON *place)
{
	const char *label = reins_json_string(place, "label", "");
	const char *beside =
		cJSON_GetStringValue(cJSON_GetArrayItem(reins_json_member(place, "beside"), 0));
	const char *name = *label == '\0' && beside != NULL ? beside : label;

	return strpbrk(name, G_CSET_a_2_z G_CSET_A_2_Z) != NULL ? name : "text";
}

static char *
stem_for(const char *label)
{
	g_autofree char *capitals = reins_secret_name_for(label);
	GString *stem = g_string_new(g_ascii_isdigit(*capitals) ? "text" : "");

	for (const char *at = capitals; *at != '\0'; at++) {
		if (*at != '_')
			g_string_append_c(
				stem, at > capitals && at[-1] == '_' ? *at : g_ascii_tolower(*at));
	}
	return g_string_free(stem, FALSE);
}

static const char *
parameter_for(Script *script, const char *label, const char *value)
{
	g_autofree char *stem = stem_for(label);
	g_autofree char *key = g_strconcat(stem, " ", value, NULL);
	const char *known = g_hash_table_lookup(script->names, key);
	if (known != NULL)
		return known;

	guint count = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(script->counts, stem)), 1);
	GString *name = g_string_new(stem);
	while (g_hash_table_contains(script->counts, name->str))
		g_string_printf(name, "%s%u", stem, ++count);
	g_hash_table_insert(script->counts, g_strdup(name->str), NULL);
	g_hash_table_insert(script->counts, g_steal_pointer(&stem), GUINT_TO_POINTER(count));
	cJSON_AddStringToObject(script->parameters, name->str, value);

	char *kept = g_string_free(name, FALSE);
	g_hash_table_insert(script->names, g_steal_pointer(&key), kept);
	return kept;
}

/* What was typed into a field becomes a parameter, named after that field. */
static void
take_parameters(Script *script, ReinsEdits *edits, const cJSON *refs)
{
	g_autoptr(GArray) typings = reins_typings_find(edits->reading);

	for (guint i = 0; script->parameters != NULL && i < typings->len; i++) {
		const ReinsTyping *typing = &g_array_index(typings, ReinsTyping, i);
		const cJSON *place =
			typing->target != NULL ? reins_json_member(refs, typing->target) : NULL;
		if (place == NULL)
			continue;

		g_autofree char *value = reins_literal_text(edits->reading, typing->literal);
		const char *name = parameter_for(script, name_of(place), value);
		reins_edits_replace(edits, typing->literal, "params.%s", name);
	}
}

/* A line that starts inside a string or a template is part of its value. */
static void
append_indented(GString *out, const char *code)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);

	for (const char *line = code; *line != '\0';) {
		const char *end = strchrnul(line, '\n');
		const ReinsToken *token =
			reins_reading_token(reading, reins_reading_before(reading, line - code));

		if (end > line && (token == NULL || token->end <= line - code ||
				   token->kind == REINS_TOKEN_COMMENT))
			g_string_append_c(out, '\t');
		g_string_append_c(g_string_append_len(out, line, end - line), '\n');
		line = end + (*end == '\n');
	}
}

static void
append_comment(GString *out, const char *text)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line != NULL; line++) {
		g_autofree char *visible = reins_text_visible_line(*line);
		g_string_append_printf(out, "\t// %s\n", visible);
	}
}

static gboolean
append_block(Script *script, const ReinsBlock *block, gboolean is_last, GError **error)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);

	if (!reins_refs_rebind(&edits, block->refs, "findRef", error)) {
		g_prefix_error(error, "Block %u: ", block->number);
		return FALSE;
	}
	script->finds_refs |= block->refs != NULL || reins_code_wants_finder(block->code);
	take_parameters(script, &edits, block->refs);

	/* Looking refs up may have put a statement first. */
	g_autofree char *rebound = reins_edits_apply(&edits);
	g_autoptr(ReinsReading) statements = reins_reading_new(g_strstrip(rebound), NULL);
	g_auto(ReinsEdits) joined = reins_edits_begin(statements);
	join_statements(script, &joined, is_last);

	g_autofree char *code = reins_edits_apply(&joined);
	if (script->body->len > 0)
		g_string_append_c(script->body, '\n');
	if (block->note != NULL)
		append_comment(script->body, block->note);
	append_indented(script->body, code);
	return TRUE;
}

/* The blocks that succeeded, without their responses. */
static GPtrArray *
read_kept(const ReinsExport *export, GError **error)
{
	g_autoptr(GPtrArray) kept =
		g_ptr_array_new_with_free_func((GDestroyNotify)reins_block_unref);
	g_autoptr(ReinsNeeds) needs = reins_needs_new();

	for (guint number = 1; number <= export->recording->blocks->len; number++) {
		g_autoptr(ReinsBlock) block = reins_export_block(export, number, error);
		if (block == NULL)
			return NULL;

		g_auto(GStrv) warnings = reins_needs_follow(needs, block);
		for (char **warning = warnings; *warning != NULL; warning++)
			export->warn(*warning, export->warn_data);
		if (reins_block_succeeded(block)) {
			g_clear_pointer(&block->response, reins_response_free);
			g_ptr_array_add(kept, g_steal_pointer(&block));
		}
	}
	return g_steal_pointer(&kept);
}

static char *
assemble(const ReinsExport *export, const Script *script)
{
	g_autofree char *origin = reins_export_origin(export);
	GString *out = g_string_new(NULL);
	const cJSON *parameter;

	g_string_printf(out, "// From %s.\n\nasync function main(params) {\n", origin);
	if (cJSON_GetArraySize(script->parameters) > 0) {
		g_string_append(out, "\tparams = {\n");
		cJSON_ArrayForEach (parameter, script->parameters) {
			g_autofree char *value = reins_json_print(parameter);
			g_string_append_printf(out, "\t\t%s: %s,\n", parameter->string, value);
		}
		g_string_append(out, "\t\t...params,\n\t};\n\n");
	}
	g_string_append_printf(out, "%s}\n\n", script->body->str);
	if (script->finds_refs)
		g_string_append_printf(out, "%s\n", reins_refs_js);
	return g_string_free(g_string_append(out, "await main({});\n"), FALSE);
}

gboolean
reins_export_script(const ReinsExport *export, GError **error)
{
	g_autoptr(GPtrArray) kept = read_kept(export, error);
	g_autoptr(GString) body = g_string_new(NULL);
	g_autoptr(cJSON) parameters = cJSON_CreateObject();
	g_autoptr(GHashTable) declared =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) names =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Script script = { body, parameters, names, counts, declared, FALSE };
	const ReinsBlock *before = NULL;

	if (kept == NULL)
		return FALSE;
	for (guint i = 0; i < kept->len; i++) {
		if (strstr(((const ReinsBlock *)kept->pdata[i])->code, "params") != NULL)
			script.parameters = NULL;
	}
	for (guint i = 0; i < kept->len; i++) {
		const ReinsBlock *block = kept->pdata[i];
		const gboolean last = i + 1 == kept->len;

		/* findRef() takes its own snapshot. */
		if (!last && reins_snippet_only_looks(block->code))
			continue;

		g_autoptr(ReinsBlock) pause = reins_snippet_pause(before, block);
		if (pause != NULL)
			g_string_append_printf(body, "\t%s;\n", pause->code);
		if (!append_block(&script, block, last, error))
			return FALSE;
		before = block;
	}

	g_autofree char *text = assemble(export, &script);
	g_autofree char *visible = isatty(fileno(export->out)) ? reins_text_visible(text) : NULL;
	if (reins_text_utf16_length(text) > REINS_CODE_MAX_UNITS)
		export->warn("The script is longer than one block may be. Split it.",
			     export->warn_data);
	fputs(visible != NULL ? visible : text, export->out);
	return TRUE;
}
