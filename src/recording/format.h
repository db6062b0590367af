/* What the reader and the writer agree on. reins-recording(5) describes the file. */
#pragma once

#include <glib.h>

#define REINS_RECORDING_VERSION 1
#define REINS_RECORDING_SUFFIX ".reins"
#define REINS_RECORDING_START "{\"type\":\"recording\",\"version\":"
/* Twice the largest response. */
#define REINS_RECORD_MAX_BYTES (128 * 1024 * 1024)

/* The records that belong to a block. Of each, the last in the file counts. */
typedef enum {
	REINS_PART_CODE,
	REINS_PART_RESULT,
	REINS_PART_REFS,
	REINS_PART_NOTE,
	REINS_PART_PINS,
	REINS_PART_COUNT,
} ReinsPart;

/* The type of each, which is also the name of the member that holds a code, refs, note or pins. */
extern const char *const reins_part_names[REINS_PART_COUNT];

/* Times in a recording are milliseconds since the epoch. */
static inline gint64
reins_now_ms(void)
{
	return g_get_real_time() / 1000;
}
