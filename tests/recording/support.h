/* What the tests of recordings share. */
#pragma once

#include "recording/writer.h"
#include "tests/support/sandbox.h"

/* Never to be changed: it is how files of version 1 are known to open still. */
#define FIXTURE SOURCE_TREE "/tests/recording/version-1.reins"
#define FIXTURE_BLOCKS 5

/* Runs a block that must succeed with "reins exec --record". The caller frees its output. */
G_GNUC_PRINTF(2, 3) char *record(const char *path, const char *format, ...);
#define RECORD(...) g_free(record(__VA_ARGS__))

/* The caller frees each result. */
char *contents_of(const char *path);
/* The ref on the line of @outline that follows the first @text. */
char *ref_after(const char *outline, const char *text);

/* Puts @pin, which it takes, on the last block at @path. */
void pin_last(const char *path, cJSON *pin);
/* Fails if any file under @folder has @text in it. */
void assert_nowhere(const char *folder, const char *text);
