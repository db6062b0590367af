/* What the commands that make or read recordings share. */
#pragma once

#include "recording/writer.h"

typedef struct {
	char *path;
	gboolean none;
} ReinsRecordOptions;

void reins_record_options_clear(ReinsRecordOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsRecordOptions, reins_record_options_clear)

/* Two items for a list of GOptionEntry. */
/* clang-format off */
#define REINS_RECORD_ENTRIES(options) \
	{ "record", 0, 0, G_OPTION_ARG_FILENAME, &(options)->path, \
	  "Record to this file, or append to it", "FILE" }, \
	{ "no-record", 0, 0, G_OPTION_ARG_NONE, &(options)->none, "Keep no recording", NULL }
/* clang-format on */

/*
 * Sets *@writer for reins_session_record(): to the file that was named; else, with @by_default, to
 * a new recording; else to NULL. A default one that cannot be made is only told on stderr.
 */
gboolean reins_record_options_open(const ReinsRecordOptions *options, gboolean by_default,
				   ReinsWriter **writer, GError **error);
/* Whether what the options have left is one word, the file. */
gboolean reins_cli_one_file(int argc, GError **error);
/* Asks on the controlling terminal, with echo off, if there is one. A ReinsAskFunc. */
char *reins_cli_ask_secret(const char *name, gpointer unused);
