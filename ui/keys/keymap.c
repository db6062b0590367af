#include "ui/keys/keymap.h"

#include "base/error.h"

static void
binding_clear(gpointer binding)
{
	g_array_unref(((ReinsBinding *)binding)->keys);
}

static gboolean
bind(ReinsBinding *binding, const char *names, GError **error)
{
	g_auto(GStrv) words = g_strsplit_set(names != NULL ? names : "", " \t", -1);

	g_array_set_size(binding->keys, 0);
	for (char **word = words; *word != NULL; word++) {
		ReinsKey key;

		if (**word == '\0' || g_ascii_strcasecmp(*word, "none") == 0)
			continue;
		if (!reins_key_parse(*word, &key, error))
			return FALSE;
		g_array_append_val(binding->keys, key);
	}
	return TRUE;
}

static void
add_group(ReinsKeymap *keymap, const ReinsCommandGroup *group)
{
	for (const ReinsCommand *command = group->commands; command->name != NULL; command++) {
		ReinsBinding binding = { command, group,
					 g_array_new(FALSE, FALSE, sizeof(ReinsKey)), FALSE };
		const gboolean well_spelled = bind(&binding, command->keys, NULL);

		g_assert(well_spelled && reins_keymap_find(keymap, command->name) == NULL);
		g_array_append_val(keymap->bindings, binding);
	}
}

/* So that the help and the key bar do not offer a key which now does something else. */
static void
take_keys_from_others(ReinsKeymap *keymap, const ReinsBinding *taker)
{
	const ReinsBinding *other;

	for (guint i = 0; (other = reins_keymap_at(keymap, i)) != NULL; i++) {
		if (other->chosen || (other->group->where & taker->group->where) == 0)
			continue;
		for (guint k = other->keys->len; k-- > 0;) {
			if (reins_keymap_gives(keymap, taker->command->name,
					       g_array_index(other->keys, ReinsKey, k)))
				g_array_remove_index(other->keys, k);
		}
	}
}

static gboolean
rebind(ReinsKeymap *keymap, const ReinsEntry *entry, GError **error)
{
	ReinsBinding *binding = (ReinsBinding *)reins_keymap_find(keymap, entry->key);

	if (binding == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "there is no command \"%s\"; \"reins keys\" lists them", entry->key);
		return FALSE;
	}
	if (!bind(binding, entry->value, error))
		return FALSE;
	binding->chosen = TRUE;
	take_keys_from_others(keymap, binding);
	return TRUE;
}

static void
drop_unpowered(ReinsKeymap *keymap, ReinsPowers powers)
{
	for (guint i = keymap->bindings->len; i-- > 0;) {
		const ReinsBinding *binding = reins_keymap_at(keymap, i);

		if ((binding->command->needs | binding->group->needs) & ~powers)
			g_array_remove_index(keymap->bindings, i);
	}
}

ReinsKeymap *
reins_keymap_new(const ReinsCommandGroup *const *table, const ReinsSettings *settings,
		 ReinsPowers powers, GError **error)
{
	g_autoptr(ReinsKeymap) keymap = g_new(ReinsKeymap, 1);

	keymap->bindings = g_array_new(FALSE, FALSE, sizeof(ReinsBinding));
	g_array_set_clear_func(keymap->bindings, binding_clear);
	for (; *table != NULL; table++)
		add_group(keymap, *table);

	for (guint i = 0; i < settings->entries->len; i++) {
		const ReinsEntry *entry = settings->entries->pdata[i];

		if (g_str_equal(entry->group, "keys") && !rebind(keymap, entry, error)) {
			g_prefix_error(error, "%s: ", entry->place);
			return NULL;
		}
	}
	drop_unpowered(keymap, powers);
	return g_steal_pointer(&keymap);
}

void
reins_keymap_free(ReinsKeymap *keymap)
{
	g_array_unref(keymap->bindings);
	g_free(keymap);
}

const ReinsBinding *
reins_keymap_at(const ReinsKeymap *keymap, guint index)
{
	return index < keymap->bindings->len ? &g_array_index(keymap->bindings, ReinsBinding, index)
					     : NULL;
}

const ReinsBinding *
reins_keymap_find(const ReinsKeymap *keymap, const char *name)
{
	const ReinsBinding *binding;

	for (guint i = 0; (binding = reins_keymap_at(keymap, i)) != NULL; i++) {
		if (g_str_equal(binding->command->name, name))
			break;
	}
	return binding;
}

static gboolean
has_key(const ReinsBinding *binding, ReinsKey key)
{
	for (guint i = 0; binding != NULL && i < binding->keys->len; i++) {
		if (g_array_index(binding->keys, ReinsKey, i) == key)
			return TRUE;
	}
	return FALSE;
}

gboolean
reins_keymap_gives(const ReinsKeymap *keymap, const char *name, ReinsKey key)
{
	return has_key(reins_keymap_find(keymap, name), key);
}

/* The narrower a group's place, the lower its number, and the narrowest wins. */
const ReinsBinding *
reins_keymap_look_up(const ReinsKeymap *keymap, ReinsKey key, ReinsWhere where)
{
	const ReinsBinding *best = NULL;
	const ReinsBinding *binding;

	for (guint i = 0; (binding = reins_keymap_at(keymap, i)) != NULL; i++) {
		if ((binding->group->where & where) != 0 && has_key(binding, key) &&
		    (best == NULL || binding->group->where < best->group->where))
			best = binding;
	}
	return best;
}

char *
reins_keymap_describe(const ReinsKeymap *keymap, const char *name)
{
	const ReinsBinding *binding = reins_keymap_find(keymap, name);

	return binding != NULL && binding->keys->len > 0
		       ? reins_key_name(g_array_index(binding->keys, ReinsKey, 0))
		       : g_strconcat(":", name, NULL);
}

char *
reins_binding_keys(const ReinsBinding *binding)
{
	GString *names = g_string_new(NULL);

	for (guint i = 0; i < binding->keys->len; i++) {
		g_autofree char *name = reins_key_name(g_array_index(binding->keys, ReinsKey, i));
		g_string_append_printf(names, "%s%s", i > 0 ? " " : "", name);
	}
	return g_string_free(names, FALSE);
}

char *
reins_binding_usage(const ReinsBinding *binding)
{
	return g_strjoin(" ", binding->command->name, binding->command->argument, NULL);
}
