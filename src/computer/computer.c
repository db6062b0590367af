#include "computer/computer.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "base/error.h"

typedef struct {
	const ReinsComputerPart *part;
	GMutex making;
	gpointer state;
} Slot;

struct ReinsComputer {
	const ReinsComputerOptions *options;
	char *folder;
	GMutex lock;
	char **environment;
	GHashTable *slots; /* by part */
	GQueue made;       /* slots, the newest first */
};

static void
slot_free(gpointer data)
{
	Slot *slot = data;
	g_mutex_clear(&slot->making);
	g_free(slot);
}

ReinsComputer *
reins_computer_new(const ReinsComputerOptions *options, const char *parent_folder, GError **error)
{
	g_autofree char *folder = g_build_filename(parent_folder, "lease", NULL);
	if (g_mkdir_with_parents(folder, 0700) != 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot make %s: %s", folder,
			    g_strerror(errno));
		return NULL;
	}

	ReinsComputer *computer = g_new0(ReinsComputer, 1);
	computer->options = options;
	computer->folder = g_steal_pointer(&folder);
	computer->environment = g_get_environ();
	computer->slots = g_hash_table_new_full(NULL, NULL, NULL, slot_free);
	g_mutex_init(&computer->lock);
	reins_computer_setenv(computer, "DISPLAY", NULL);
	reins_computer_setenv(computer, "WAYLAND_DISPLAY", NULL);
	return computer;
}

void
reins_computer_free(ReinsComputer *computer)
{
	for (Slot *slot; (slot = g_queue_pop_head(&computer->made)) != NULL;) {
		slot->part->free(slot->state);
		slot->state = NULL;
	}
	reins_remove_folder(computer->folder);
	g_hash_table_unref(computer->slots);
	g_strfreev(computer->environment);
	g_mutex_clear(&computer->lock);
	g_free(computer->folder);
	g_free(computer);
}

const ReinsComputerOptions *
reins_computer_options(const ReinsComputer *computer)
{
	return computer->options;
}

const char *
reins_computer_folder(const ReinsComputer *computer)
{
	return computer->folder;
}

char **
reins_computer_environment(ReinsComputer *computer)
{
	g_mutex_lock(&computer->lock);
	char **environment = g_strdupv(computer->environment);
	g_mutex_unlock(&computer->lock);
	return environment;
}

void
reins_computer_setenv(ReinsComputer *computer, const char *name, const char *value)
{
	g_mutex_lock(&computer->lock);
	computer->environment = value != NULL
					? g_environ_setenv(computer->environment, name, value, TRUE)
					: g_environ_unsetenv(computer->environment, name);
	g_mutex_unlock(&computer->lock);
}

static Slot *
find_slot(ReinsComputer *computer, const ReinsComputerPart *part)
{
	g_mutex_lock(&computer->lock);
	Slot *slot = g_hash_table_lookup(computer->slots, part);
	if (slot == NULL) {
		slot = g_new0(Slot, 1);
		slot->part = part;
		g_mutex_init(&slot->making);
		g_hash_table_insert(computer->slots, (gpointer)part, slot);
	}
	g_mutex_unlock(&computer->lock);
	return slot;
}

gpointer
reins_computer_part(ReinsComputer *computer, const ReinsComputerPart *part,
		    GCancellable *cancellable, GError **error)
{
	Slot *slot = find_slot(computer, part);

	g_mutex_lock(&slot->making);
	gpointer state = slot->state;
	if (state == NULL && (state = part->make(computer, cancellable, error)) != NULL) {
		g_mutex_lock(&computer->lock);
		g_atomic_pointer_set(&slot->state, state);
		g_queue_push_head(&computer->made, slot);
		g_mutex_unlock(&computer->lock);
	}
	g_mutex_unlock(&slot->making);
	return state;
}

gpointer
reins_computer_peek(ReinsComputer *computer, const ReinsComputerPart *part)
{
	Slot *slot = find_slot(computer, part);
	return g_atomic_pointer_get(&slot->state);
}

static int
remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
	     struct FTW *place G_GNUC_UNUSED)
{
	g_remove(path);
	return 0;
}

void
reins_remove_folder(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
