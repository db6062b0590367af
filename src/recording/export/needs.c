#include "recording/export/needs.h"

#include <string.h>

#include "block/literals.h"

struct ReinsNeeds {
	GHashTable *previews; /* of the live variables, by name */
	GHashTable
		*setters; /* each name that a failed block was the last to change, to its number */
	GHashTable *defined; /* the names that kept blocks set, or that have been warned of */
};

ReinsNeeds *
reins_needs_new(void)
{
	const ReinsNeeds needs = {
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
	return g_memdup2(&needs, sizeof needs);
}

void
reins_needs_free(ReinsNeeds *needs)
{
	g_hash_table_unref(needs->previews);
	g_hash_table_unref(needs->setters);
	g_hash_table_unref(needs->defined);
	g_free(needs);
}

static void
note_variables(ReinsNeeds *needs, const ReinsBlock *block)
{
	const cJSON *variable;

	cJSON_ArrayForEach (variable, block->response->variables) {
		const char *name = reins_json_string(variable, "name", "");
		const char *preview = reins_json_string(variable, "preview", "");

		if (!reins_block_succeeded(block) && !g_str_equal(preview, "undefined") &&
		    (g_hash_table_contains(needs->previews, name) ||
		     strstr(block->code, name) != NULL) &&
		    g_strcmp0(preview, g_hash_table_lookup(needs->previews, name)) != 0)
			g_hash_table_replace(needs->setters, g_strdup(name),
					     GUINT_TO_POINTER(block->number));
		g_hash_table_replace(needs->previews, g_strdup(name), g_strdup(preview));
	}
}

static gboolean
follows_declarer(const ReinsReading *reading, int index)
{
	return index > 0 && reins_token_is_among(reins_reading_token(reading, index - 1),
						 reading->code, "var let const function class");
}

static gboolean
is_set_at(const ReinsReading *reading, int index)
{
	return follows_declarer(reading, index) || reins_reading_is(reading, index + 1, "=") ||
	       reins_reading_is(reading, index + 1, "=>") ||
	       follows_declarer(reading, reins_reading_bracket(reading, index));
}

static char *
warning_for(const ReinsNeeds *needs, const ReinsBlock *block, const char *name)
{
	const guint setter = GPOINTER_TO_UINT(g_hash_table_lookup(needs->setters, name));

	if (setter > 0)
		return g_strdup_printf(
			"Block %u uses \"%s\" from block %u, which failed and is left out.",
			block->number, name, setter);
	if (g_hash_table_contains(needs->defined, name))
		return NULL;
	return g_strdup_printf("Block %u uses \"%s\", which no block of the script sets.",
			       block->number, name);
}

GStrv
reins_needs_follow(ReinsNeeds *needs, const ReinsBlock *block)
{
	g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
	g_autoptr(ReinsReading) reading =
		reins_reading_new(reins_block_succeeded(block) ? block->code : "", NULL);

	if (block->response != NULL)
		note_variables(needs, block);
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		if (reins_reading_is(reading, i, "function") && reins_reading_token(reading, i + 1))
			g_hash_table_add(needs->defined, reins_reading_text(reading, i + 1, i + 1));
	}
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		g_autofree char *name = reins_reading_text(reading, i, i);
		if (reins_reading_token(reading, i)->kind != REINS_TOKEN_NAME ||
		    reins_reading_is(reading, i + 1, ":") ||
		    !g_hash_table_contains(needs->previews, name))
			continue;

		g_autofree char *warning =
			is_set_at(reading, i) ? NULL : warning_for(needs, block, name);
		if (warning != NULL)
			g_strv_builder_add(warnings, warning);
		g_hash_table_remove(needs->setters, name);
		g_hash_table_add(needs->defined, g_steal_pointer(&name));
	}
	return g_strv_builder_end(warnings);
}
