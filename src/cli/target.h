/* The options that say which computer, for every command. */
#pragma once

#include "cli/usage.h"
#include "control/client.h"
#include "control/machine.h"

typedef struct {
	char *machine;
	gboolean local;
	char *host;
	gboolean pragma;
	char *screen;
	char *display;
} ReinsTarget;

void reins_target_clear(ReinsTarget *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsTarget, reins_target_clear)

/* Takes these options and the command's own out of @argv. */
gboolean reins_target_parse(ReinsTarget *target, const ReinsUsage *usage, int *argc, char ***argv,
			    GError **error);
/* How many of the first @words are these options and their values. */
int reins_target_count_options(char *const *words);

/* Also takes the key out of the environment, so that no program started later has it. */
ReinsClient *reins_target_connect(const ReinsTarget *target, GError **error);
/* Waits for Sai's list, where that is needed. */
ReinsMachine *reins_target_machine(const ReinsTarget *target, ReinsClient *client, GError **error);
