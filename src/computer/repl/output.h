/* What a block's response has gathered beside its value: log lines and a screenshot. */
#pragma once

#include <glib.h>

/* Counted, with g_atomic_rc_box_acquire(). */
typedef struct {
	const char *mime_type;
	char *base64;
	char *place; /* a JSON object, or NULL */
} ReinsScreenshot;

/* @mime_type is a constant. */
ReinsScreenshot *reins_screenshot_new(GBytes *image, const char *mime_type);
void reins_screenshot_unref(ReinsScreenshot *screenshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsScreenshot, reins_screenshot_unref)
/* Appends the protocol's "screenshot" member. */
void reins_screenshot_write(const ReinsScreenshot *screenshot, GString *json);

/* Empty when it is all zeroes. */
typedef struct {
	GQueue lines;
	GQueue last_lines;
	guint64 lines_dropped;
	ReinsScreenshot *screenshot;
} ReinsBlockOutput;

/* Past the protocol's limit the middle lines go, and a line in their place says how many. */
void reins_block_output_log(ReinsBlockOutput *output, const char *text);
void reins_block_output_show(ReinsBlockOutput *output, ReinsScreenshot *screenshot);
/* Appends the "logs" and "observations" members, and empties @output. */
void reins_block_output_drain(ReinsBlockOutput *output, GString *json);
void reins_block_output_clear(ReinsBlockOutput *output);
