#include "ui/editor/knowledge.h"

#include <string.h>

#include "block/snippet.h"
#include "session/errand.h"
#include "simulang/reading.h"

static GHashTable *
new_table(GDestroyNotify free_value)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

ReinsKnowledge *
reins_knowledge_new(gboolean on_sai)
{
	const ReinsKnowledge knowledge = {
		.types = new_table(NULL),
		.previews = new_table(g_free),
		.mentions = g_ptr_array_new_with_free_func((GDestroyNotify)reins_mention_free),
		.on_sai = on_sai,
	};
	return g_memdup2(&knowledge, sizeof knowledge);
}

void
reins_knowledge_free(ReinsKnowledge *knowledge)
{
	g_hash_table_unref(knowledge->types);
	g_hash_table_unref(knowledge->previews);
	g_free(knowledge->subject);
	g_free(knowledge->handle);
	g_ptr_array_unref(knowledge->mentions);
	g_free(knowledge);
}

/* The local computer gives the type of a handle, which Sai may not. */
static const char *
handle_type(const cJSON *variable)
{
	const ReinsOwner *owner = reins_owner_find(reins_json_string(variable, "type", ""));

	return owner != NULL && owner->is_type ? g_intern_string(owner->name) : NULL;
}

/* The name will be run as code, and may have come from the computer. */
static void
consider_handle(ReinsKnowledge *knowledge, const char *name)
{
	const char *type = name != NULL ? g_hash_table_lookup(knowledge->types, name) : NULL;

	if ((g_strcmp0(type, "Page") == 0 || g_strcmp0(type, "App") == 0) &&
	    reins_code_is_name(name)) {
		g_free(knowledge->handle);
		knowledge->handle = g_strdup(name);
	}
}

void
reins_knowledge_set_variables(ReinsKnowledge *knowledge, const cJSON *variables)
{
	g_autoptr(GHashTable) earlier = knowledge->types;
	const cJSON *variable;

	knowledge->revision++;
	knowledge->types = new_table(NULL);
	g_hash_table_remove_all(knowledge->previews);
	cJSON_ArrayForEach (variable, variables) {
		const char *name = reins_json_string(variable, "name", NULL);
		const char *preview = reins_json_string(variable, "preview", "");
		if (name == NULL || g_str_has_prefix(name, REINS_OWN_VARIABLE_PREFIX))
			continue;

		const char *type = g_hash_table_lookup(earlier, name);
		if (type == NULL)
			type = handle_type(variable);
		g_hash_table_replace(knowledge->types, g_strdup(name), (gpointer)type);
		g_hash_table_replace(knowledge->previews, g_strdup(name), g_strdup(preview));
		if (!g_hash_table_contains(earlier, name))
			consider_handle(knowledge, name);
	}
	if (knowledge->handle != NULL &&
	    !g_hash_table_contains(knowledge->types, knowledge->handle))
		g_clear_pointer(&knowledge->handle, g_free);
}

static void
note_snapshots(ReinsKnowledge *knowledge, const ReinsReading *reading)
{
	for (int i = (int)reading->tokens->len - 1; i >= 2; i--) {
		const gboolean whole_screen = reins_reading_is(reading, i, "pageContent");
		if ((!whole_screen && !reins_reading_is(reading, i, "snapshot") &&
		     !reins_reading_is(reading, i, "inspect")) ||
		    !reins_reading_is(reading, i + 1, "(") ||
		    reins_reading_token(reading, i)->kind != REINS_TOKEN_PROPERTY)
			continue;

		/* Code with a call in it would not give the same thing again. */
		char *subject = reins_reading_text(reading, (int)reading->meanings[i].first, i - 2);
		if (whole_screen || strchr(subject, '(') != NULL)
			g_clear_pointer(&subject, g_free);
		g_free(knowledge->subject);
		knowledge->subject = subject;
		consider_handle(knowledge, subject);
		knowledge->snapshots++;
		g_ptr_array_set_size(knowledge->mentions, 0);
		return;
	}
}

static void
note_mentions(ReinsKnowledge *knowledge, const cJSON *value, GHashTable *seen)
{
	const cJSON *child;

	cJSON_ArrayForEach (child, value)
		note_mentions(knowledge, child, seen);
	if (!cJSON_IsString(value) || strstr(value->valuestring, "ref=") == NULL)
		return;

	g_auto(GStrv) lines = g_strsplit(value->valuestring, "\n", -1);
	for (char **line = lines; *line != NULL; line++) {
		g_autoptr(ReinsMention) mention = reins_mention_parse(*line);
		if (mention != NULL && !g_hash_table_contains(seen, mention->ref)) {
			g_hash_table_add(seen, mention->ref);
			g_ptr_array_add(knowledge->mentions, g_steal_pointer(&mention));
		}
	}
}

void
reins_knowledge_learn(ReinsKnowledge *knowledge, const ReinsBlock *block)
{
	if (block->response == NULL)
		return;

	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, knowledge->types);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	GHashTableIter assigned;
	gpointer name, type;

	g_hash_table_iter_init(&assigned, reading->assigned);
	while (g_hash_table_iter_next(&assigned, &name, &type)) {
		g_hash_table_replace(knowledge->types, g_strdup(name), type);
		consider_handle(knowledge, name);
	}
	if (block->response->variables != NULL)
		reins_knowledge_set_variables(knowledge, block->response->variables);

	if (!g_str_equal(block->code, REINS_SNIPPET_CAPTURE))
		note_snapshots(knowledge, reading);
	for (guint i = 0; i < knowledge->mentions->len; i++)
		g_hash_table_add(seen, ((ReinsMention *)knowledge->mentions->pdata[i])->ref);
	note_mentions(knowledge, block->response->result, seen);
}
