/* What the commands that open the console share. */
#pragma once

#include "cli/command.h"
#include "cli/recording.h"
#include "cli/target.h"
#include "ui/launch.h"

typedef struct {
	char *graphics;
	char *cell;
	ReinsSettings *settings; /* once they are read */
	ReinsOverride override;
} ReinsLookOptions;

void reins_look_options_clear(ReinsLookOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsLookOptions, reins_look_options_clear)

/* @others, which may be NULL, and then these options. The caller frees the list. */
GOptionEntry *reins_look_entries(ReinsLookOptions *options, const GOptionEntry *others);
/* Reads the settings, and lays the options over them. */
gboolean reins_look_options_settle(ReinsLookOptions *options, GError **error);

/* Refuses if there is no terminal. Dies of the signal, if one ends the console. */
ReinsExit reins_cli_run_console(const ReinsConsoleOptions *options);
/* The same, on the computer of @target, and recorded unless @record says not. @mode may be NULL. */
ReinsExit reins_cli_run_live_console(const ReinsLookOptions *look, const ReinsTarget *target,
				     const ReinsRecordOptions *record, ReinsMode *mode);
