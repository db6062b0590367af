/* The prose of the reference, which goes around its list of calls. `This` is code. */
#pragma once

typedef struct {
	const char *heading; /* NULL to go on under the last */
	const char *text;
	const char *example; /* or NULL */
} ReinsTopic;

/* Each ends with a NULL text. */
extern const ReinsTopic reins_guide_opening[];
extern const ReinsTopic reins_guide_closing[];
