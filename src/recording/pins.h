/* What a check expects of a block beyond its success, and how a new run differs from that. */
#pragma once

#include "recording/writer.h"

#define REINS_PICTURE_TOLERANCE 0.01

typedef struct {
	char *what; /* such as "the value at .rows[2]" */
	char *expected;
	char *actual;
} ReinsDifference;

void reins_difference_free(ReinsDifference *difference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsDifference, reins_difference_free)

/* Each new pin is the caller's. */

/* @node is @result, which may be NULL, or a part of it. */
cJSON *reins_pin_value(const cJSON *result, const cJSON *node);
/* Some text in the result must have this line, whatever its ref and indent. */
cJSON *reins_pin_line(const char *line);
/* At most this fraction of the screenshot's pixels may differ. */
cJSON *reins_pin_picture(double tolerance);

/* Takes ownership of @pin. Adds it to @block, or if it is there takes it off and returns FALSE. */
gboolean reins_pin_toggle(ReinsBlock *block, cJSON *pin);
/* In words, such as "the value at .total". The caller frees them. */
char *reins_pin_describe(const cJSON *pin);
/* Makes the pins of the last block expect what it gave, and takes off those that cannot. */
gboolean reins_pins_accept_last(ReinsWriter *writer, GError **error);

/* The first way in which @actual falls short of @recorded, or NULL. @strict compares results. */
ReinsDifference *reins_blocks_compare(const ReinsBlock *recorded, const ReinsBlock *actual,
				      gboolean strict);
