/* The commands that a console has, and the keys that the table and the user give them. */
#pragma once

#include "base/settings.h"
#include "ui/keys/command.h"
#include "ui/terminal/key.h"

typedef struct {
	const ReinsCommand *command;
	const ReinsCommandGroup *group;
	GArray *keys;    /* of ReinsKey */
	gboolean chosen; /* its keys are the user's */
} ReinsBinding;

typedef struct {
	GArray *bindings; /* of ReinsBinding, in the table's order */
} ReinsKeymap;

ReinsKeymap *reins_keymap_new(const ReinsCommandGroup *const *table, const ReinsSettings *settings,
			      ReinsPowers powers, GError **error);
void reins_keymap_free(ReinsKeymap *keymap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsKeymap, reins_keymap_free)

/* Each is NULL if there is none. */
const ReinsBinding *reins_keymap_at(const ReinsKeymap *keymap, guint index);
const ReinsBinding *reins_keymap_find(const ReinsKeymap *keymap, const char *name);
const ReinsBinding *reins_keymap_look_up(const ReinsKeymap *keymap, ReinsKey key, ReinsWhere where);
/* Whether @key is one of those of the command @name. */
gboolean reins_keymap_gives(const ReinsKeymap *keymap, const char *name, ReinsKey key);

/* How to give the command @name: its first key, or ":name". The caller frees it. */
char *reins_keymap_describe(const ReinsKeymap *keymap, const char *name);
/* The caller frees these: "F5 Ctrl-S", and "get REMOTE [LOCAL]". */
char *reins_binding_keys(const ReinsBinding *binding);
char *reins_binding_usage(const ReinsBinding *binding);
