#include "computer/tree/refs.h"

#include <string.h>

#include "base/error.h"
#include "computer/tree/print.h"

struct ReinsRefs {
	GMutex lock;
	GHashTable *by_key; /* owns the keys */
	GHashTable *by_number;
};

static gint last_number;

static void
make_tables(ReinsRefs *refs)
{
	refs->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	refs->by_number = g_hash_table_new(NULL, NULL);
}

ReinsRefs *
reins_refs_new(void)
{
	ReinsRefs *refs = g_new0(ReinsRefs, 1);
	g_mutex_init(&refs->lock);
	make_tables(refs);
	return refs;
}

void
reins_refs_free(ReinsRefs *refs)
{
	g_hash_table_unref(refs->by_key);
	g_hash_table_unref(refs->by_number);
	g_mutex_clear(&refs->lock);
	g_free(refs);
}

static guint
number_in(GHashTable *by_key, const char *key)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(by_key, key));
}

static guint
enter(ReinsRefs *refs, const char *key, guint former_number)
{
	guint number = number_in(refs->by_key, key);
	if (number != 0)
		return number;

	char *copy = g_strdup(key);
	number = former_number != 0 ? former_number : (guint)g_atomic_int_add(&last_number, 1) + 1;
	g_hash_table_insert(refs->by_key, copy, GUINT_TO_POINTER(number));
	g_hash_table_insert(refs->by_number, GUINT_TO_POINTER(number), copy);
	return number;
}

void
reins_refs_renew(ReinsRefs *refs, ReinsTree *tree)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&refs->lock);
	g_autoptr(GHashTable) former = refs->by_key;

	g_hash_table_unref(refs->by_number);
	make_tables(refs);
	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->key != NULL)
			at->ref = enter(refs, at->key, number_in(former, at->key));
	}
}

guint
reins_refs_add(ReinsRefs *refs, const char *key)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&refs->lock);
	return enter(refs, key, 0);
}

char *
reins_refs_resolve(ReinsRefs *refs, const char *ref, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&refs->lock);
	guint64 number = 0;

	g_ascii_string_to_unsigned(ref + (*ref == 'e'), 10, 1, g_atomic_int_get(&last_number) + 1,
				   &number, NULL);
	const char *key = g_hash_table_lookup(refs->by_number, GUINT_TO_POINTER(number));
	if (key != NULL)
		return g_strdup(key);

	g_autofree char *quoted = reins_json_quote(ref);
	const gboolean was_given = number != 0 && number <= (guint)g_atomic_int_get(&last_number);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    was_given ? "the ref %s is stale, or is from another tab or app: take a new "
				"snapshot"
			      : "the ref %s is unknown: take a snapshot, and use one of its refs",
		    quoted);
	return NULL;
}

static guint
hash_likeness(gconstpointer element)
{
	return g_str_hash(((const ReinsElement *)element)->name);
}

static gboolean
are_alike(gconstpointer first, gconstpointer second)
{
	const ReinsElement *a = first, *b = second;
	return reins_element_is(a, b->role) && g_str_equal(a->name, b->name);
}

static guint
count_one(GHashTable *counts, const ReinsElement *element)
{
	const guint before = GPOINTER_TO_UINT(g_hash_table_lookup(counts, element));
	g_hash_table_insert(counts, (gpointer)element, GUINT_TO_POINTER(before + 1));
	return before;
}

cJSON *
reins_refs_describe(const ReinsTree *tree)
{
	g_autoptr(GHashTable) totals = g_hash_table_new(hash_likeness, are_alike);
	g_autoptr(GHashTable) seen = g_hash_table_new(hash_likeness, are_alike);
	cJSON *refs = cJSON_CreateObject();

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->ref != 0)
			count_one(totals, at);
	}
	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->ref == 0)
			continue;
		cJSON *entry = cJSON_AddObjectToObject(refs, reins_element_ref(at).text);
		cJSON_AddItemToObjectCS(entry, "role", cJSON_CreateString(at->role));
		if (*at->name != '\0')
			cJSON_AddItemToObjectCS(entry, "name", cJSON_CreateString(at->name));
		if (GPOINTER_TO_UINT(g_hash_table_lookup(totals, at)) > 1)
			cJSON_AddNumberToObject(entry, "nth", count_one(seen, at));
		if (at->states & REINS_STATE_PASSWORD)
			cJSON_AddTrueToObject(entry, "password");
	}
	return refs;
}
