#include "computer/pragma/inspections.h"

#include <string.h>

#include "computer/failure.h"

struct ReinsInspections {
	GMutex lock;
	GHashTable *apps; /* by the snapshot's id; NULL where that is void */
	double pid;
};

ReinsInspections *
reins_inspections_new(void)
{
	ReinsInspections *inspections = g_new0(ReinsInspections, 1);

	g_mutex_init(&inspections->lock);
	inspections->apps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return inspections;
}

void
reins_inspections_free(ReinsInspections *inspections)
{
	g_hash_table_unref(inspections->apps);
	g_mutex_clear(&inspections->lock);
	g_free(inspections);
}

void
reins_inspections_add(ReinsInspections *inspections, const cJSON *snapshot)
{
	const char *app = reins_json_string(reins_json_member(snapshot, "app"), "id", "");

	g_mutex_lock(&inspections->lock);
	g_hash_table_insert(inspections->apps, g_strdup(reins_json_string(snapshot, "id", "")),
			    g_strdup(app));
	g_mutex_unlock(&inspections->lock);
}

static gboolean
look_up(ReinsInspections *inspections, const char *element, char **app)
{
	g_autofree char *snapshot = g_strndup(element, strcspn(element, ":"));
	gpointer found = NULL;

	g_mutex_lock(&inspections->lock);
	const gboolean known =
		g_hash_table_lookup_extended(inspections->apps, snapshot, NULL, &found);
	*app = g_strdup(found);
	g_mutex_unlock(&inspections->lock);
	return known;
}

char *
reins_inspections_app_of(ReinsInspections *inspections, const char *element)
{
	char *app;

	look_up(inspections, element, &app);
	return app;
}

void
reins_inspections_void(ReinsInspections *inspections)
{
	GHashTableIter each;

	g_mutex_lock(&inspections->lock);
	g_hash_table_iter_init(&each, inspections->apps);
	while (g_hash_table_iter_next(&each, NULL, NULL))
		g_hash_table_iter_replace(&each, NULL);
	inspections->pid = 0;
	g_mutex_unlock(&inspections->lock);
}

void
reins_inspections_note_process(ReinsInspections *inspections, double pid)
{
	g_mutex_lock(&inspections->lock);
	const double before = inspections->pid;
	if (pid != 0)
		inspections->pid = pid;
	g_mutex_unlock(&inspections->lock);

	if (pid != 0 && before != 0 && pid != before)
		reins_inspections_void(inspections);
}

gboolean
reins_inspections_check(ReinsInspections *inspections, const cJSON *fields, GError **error)
{
	static const char *const names[] = { "element", "from", "to" };

	for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *element = reins_json_string(fields, names[i], NULL);
		g_autofree char *app = NULL;

		if (element != NULL && look_up(inspections, element, &app) && app == NULL) {
			reins_failure_set(error, "snapshotExpired", "Inspect again",
					  "%s is from before Pragma's native process restarted",
					  element);
			return FALSE;
		}
	}
	return TRUE;
}
