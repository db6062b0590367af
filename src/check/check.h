/* Runs a recording's blocks again, up to the first that differs. */
#pragma once

#include "recording/pins.h"
#include "session/session.h"

typedef enum {
	REINS_VERDICT_NOT_RUN,
	REINS_VERDICT_SKIPPED, /* it had not succeeded when it was recorded */
	REINS_VERDICT_PASSED,
	REINS_VERDICT_DIFFERED,
	REINS_VERDICT_BROKEN, /* the computer gave no answer */
} ReinsStepVerdict;

typedef struct {
	ReinsStepVerdict verdict;
	char *title;  /* its note or the start of its code, safe for a terminal */
	gboolean ran; /* with success, whatever it gave */
	gint64 duration_ms;
} ReinsStep;

typedef struct ReinsCheck ReinsCheck;
/* @block is the new run of block @number, or NULL if that was skipped. */
typedef void (*ReinsStepFunc)(const ReinsCheck *check, guint number, ReinsBlock *block,
			      gpointer data);

/* Others only read it. */
struct ReinsCheck {
	ReinsIndex *recording;
	gboolean strict;
	ReinsStep *steps; /* block 1 is the first */
	guint count;
	guint reached; /* the last block with a verdict */
	gboolean running;
	ReinsDifference *difference; /* at that block, or NULL */
	GError *trouble;             /* likewise, if it is broken */

	ReinsSession *session;
	ReinsBlock *recorded;
	ReinsStepFunc on_step;
	gpointer data;
};

/* Reads all of the recording and gathers its secrets, so that neither stops the check halfway. */
ReinsCheck *reins_check_new(const char *path, gboolean strict, ReinsAskFunc ask, GError **error);
void reins_check_free(ReinsCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsCheck, reins_check_free)

/* The first block that is still to be run. One that got no answer is. */
guint reins_check_next(const ReinsCheck *check);
/* Goes on from there. @on_step hears of each verdict. */
void reins_check_run(ReinsCheck *check, ReinsSession *session, ReinsStepFunc on_step,
		     gpointer data);
guint reins_check_tally(const ReinsCheck *check, ReinsStepVerdict verdict);
