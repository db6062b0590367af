#include "check/check.h"

#include "base/error.h"
#include "block/snippet.h"

ReinsCheck *
reins_check_new(const char *path, gboolean strict, ReinsAskFunc ask, GError **error)
{
	ReinsIndex *recording = reins_recording_open(path, error);
	if (recording == NULL)
		return NULL;

	g_autoptr(ReinsCheck) check = g_new0(ReinsCheck, 1);
	gboolean any = FALSE;

	check->recording = recording;
	check->strict = strict;
	check->count = recording->blocks->len;
	check->steps = g_new0(ReinsStep, check->count);
	for (guint number = 1; number <= check->count; number++) {
		g_autoptr(ReinsBlock) block = reins_recording_block(recording, number, error);

		if (block == NULL || (reins_block_succeeded(block) &&
				      !reins_secrets_gather(block->code, ask, NULL, error)))
			return NULL;
		check->steps[number - 1].title = reins_block_title(block);
		any |= reins_block_succeeded(block);
	}
	if (!any)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s has no block that succeeded, so there is nothing to check.", path);
	return any ? g_steal_pointer(&check) : NULL;
}

static void
forget_outcome(ReinsCheck *check)
{
	g_clear_pointer(&check->difference, reins_difference_free);
	g_clear_error(&check->trouble);
	g_clear_pointer(&check->recorded, reins_block_unref);
}

void
reins_check_free(ReinsCheck *check)
{
	forget_outcome(check);
	for (guint i = 0; i < check->count; i++)
		g_free(check->steps[i].title);
	g_free(check->steps);
	reins_index_free(check->recording);
	g_free(check);
}

static void
conclude_step(ReinsCheck *check, ReinsStepVerdict verdict, ReinsBlock *block)
{
	ReinsStep *step = &check->steps[check->reached++];

	step->verdict = verdict;
	step->ran = block != NULL && reins_block_succeeded(block);
	if (block != NULL && block->started_at != 0)
		step->duration_ms = block->ended_at - block->started_at;
	check->running = verdict <= REINS_VERDICT_PASSED && check->reached < check->count;
	check->on_step(check, check->reached, block, check->data);
}

static void run_next(ReinsCheck *check);

static void
on_block_over(ReinsBlock *block, gpointer data)
{
	ReinsCheck *check = data;
	ReinsStepVerdict verdict = REINS_VERDICT_PASSED;

	if (block->error != NULL && block->error->code != REINS_ERROR_FAILED) {
		check->trouble = g_error_copy(block->error);
		verdict = REINS_VERDICT_BROKEN;
	} else if (block->stop_wanted && reins_block_succeeded(block)) {
		check->trouble = g_error_new(REINS_ERROR, REINS_ERROR_FAILED, "interrupted");
		verdict = REINS_VERDICT_BROKEN;
	} else if ((check->difference =
			    reins_blocks_compare(check->recorded, block, check->strict))) {
		verdict = REINS_VERDICT_DIFFERED;
	}
	conclude_step(check, verdict, block);
	run_next(check);
}

static void
run_next(ReinsCheck *check)
{
	g_autoptr(ReinsBlock) before =
		check->recorded != NULL ? reins_block_ref(check->recorded) : NULL;

	while (check->running) {
		forget_outcome(check);
		check->recorded = reins_recording_whole_block(check->recording, check->reached + 1,
							      &check->trouble);
		if (check->recorded != NULL && reins_block_succeeded(check->recorded)) {
			g_autoptr(ReinsBlock) pause = reins_snippet_pause(before, check->recorded);
			g_autoptr(ReinsBlock) block = reins_block_repeat(check->recorded);

			if (pause != NULL)
				reins_session_run(check->session, pause, NULL, NULL);
			reins_session_run(check->session, block, on_block_over, check);
			return;
		}
		conclude_step(check,
			      check->recorded != NULL ? REINS_VERDICT_SKIPPED
						      : REINS_VERDICT_BROKEN,
			      NULL);
	}
}

guint
reins_check_next(const ReinsCheck *check)
{
	return check->reached + (check->trouble == NULL || check->steps[check->reached - 1].ran);
}

void
reins_check_run(ReinsCheck *check, ReinsSession *session, ReinsStepFunc on_step, gpointer data)
{
	check->reached = reins_check_next(check) - 1;
	forget_outcome(check);
	check->session = session;
	check->on_step = on_step;
	check->data = data;
	check->running = check->reached < check->count;
	run_next(check);
}

guint
reins_check_tally(const ReinsCheck *check, ReinsStepVerdict verdict)
{
	guint tally = 0;

	for (guint i = 0; i < check->count; i++)
		tally += check->steps[i].verdict == verdict;
	return tally;
}
