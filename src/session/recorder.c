#include "session/recorder.h"

#include "block/secrets.h"

void
reins_recorder_take(ReinsRecorder *recorder, ReinsWriter *writer)
{
	recorder->writer = writer;
	recorder->live = reins_live_begin(reins_writer_recording(writer)->path);
}

const ReinsIndex *
reins_recorder_recording(const ReinsRecorder *recorder)
{
	return recorder->writer != NULL ? reins_writer_recording(recorder->writer) : NULL;
}

ReinsWriter *
reins_recorder_release(ReinsRecorder *recorder)
{
	g_clear_pointer(&recorder->live, reins_live_free);
	return g_steal_pointer(&recorder->writer);
}

/* Takes ownership of @error, which is NULL after a write that worked. */
static gboolean
report(ReinsRecorder *recorder, GError *error)
{
	recorder->failing = error != NULL;
	if (error != NULL) {
		g_prefix_error(&error, "Not recorded: ");
		recorder->notice(error->message, recorder->data);
		g_error_free(error);
	}
	return !recorder->failing;
}

static void
write_event(ReinsRecorder *recorder, const char *event, const char *computer, const char *reason)
{
	GError *error = NULL;

	if (recorder->writer != NULL) {
		reins_writer_event(recorder->writer, event, computer, reason, &error);
		report(recorder, error);
	}
}

void
reins_recorder_pause(ReinsRecorder *recorder, gboolean paused)
{
	if (paused != recorder->paused)
		write_event(recorder, paused ? "paused" : "unpaused", NULL, NULL);
	recorder->paused = paused;
}

gboolean
reins_recorder_amend(ReinsRecorder *recorder, ReinsBlock *block, ReinsPart part)
{
	GError *error = NULL;

	if (recorder->writer == NULL || block->number == 0)
		return FALSE;
	reins_secrets_mask_annotations(block);
	reins_writer_amend(recorder->writer, block->number, part, block, &error);
	return report(recorder, error);
}

void
reins_recorder_begin(ReinsRecorder *recorder, ReinsBlock *block)
{
	GError *error = NULL;

	if (recorder->writer == NULL || recorder->paused)
		return;
	reins_secrets_mask_annotations(block);
	block->number = reins_writer_begin(recorder->writer, block, &error);
	report(recorder, error);
}

void
reins_recorder_end(ReinsRecorder *recorder, ReinsBlock *block)
{
	GError *error = NULL;

	if (block->number == 0)
		return;
	/* A pause that began while it ran was meant for its picture too. */
	GBytes *withheld = recorder->paused && block->response != NULL
				   ? g_steal_pointer(&block->response->screenshot)
				   : NULL;
	reins_writer_end(recorder->writer, block->number, block, &error);
	if (withheld != NULL)
		block->response->screenshot = withheld;
	block->recorded = report(recorder, error) && withheld == NULL;
}

void
reins_recorder_follow(ReinsRecorder *recorder, const ReinsLease *lease)
{
	const char *const events[] = {
		[REINS_LEASE_OPEN] = lease->resumed ? "resumed" : "opened",
		[REINS_LEASE_CLOSED] = "closed",
		[REINS_LEASE_FAILED] = "failed",
		[REINS_LEASE_LOST] = "lost",
	};
	const gboolean is_news = lease->state != recorder->announced;

	recorder->announced = lease->state;
	if (is_news && events[lease->state] != NULL)
		write_event(recorder, events[lease->state],
			    lease->machine != NULL ? lease->machine->name : NULL,
			    lease->trouble != NULL ? lease->trouble->message : NULL);
}
