#include "session/escort.h"

#include "block/refs.h"
#include "block/secrets.h"
#include "block/sightings.h"
#include "block/snippet.h"

#define BLOCKS_RECALLED 10

struct ReinsEscort {
	const ReinsLease *lease;
	ReinsRecorder *recorder;
	ReinsSightings *sightings;
	const ReinsBlock *survey; /* the aide that is one, until it is over */
	ReinsBlock *unplaced;     /* the last block, while that survey is of its refs */
};

ReinsEscort *
reins_escort_new(const ReinsLease *lease, ReinsRecorder *recorder)
{
	const ReinsEscort escort = { lease, recorder, .sightings = reins_sightings_new() };
	return g_memdup2(&escort, sizeof escort);
}

void
reins_escort_free(ReinsEscort *escort)
{
	reins_sightings_free(escort->sightings);
	g_free(escort);
}

void
reins_escort_recall(ReinsEscort *escort, const ReinsIndex *recording)
{
	const guint count = recording->blocks->len;

	for (guint number = count - MIN(count, BLOCKS_RECALLED) + 1; number <= count; number++) {
		g_autoptr(ReinsBlock) block = reins_recording_block(recording, number, NULL);
		if (block != NULL)
			reins_sightings_learn(escort->sightings, block);
	}
}

char *
reins_escort_conceal(const ReinsEscort *escort, const char *code)
{
	return reins_sightings_conceal(escort->sightings, code, FALSE);
}

gboolean
reins_escort_accepts(const ReinsBlock *block, GError **error)
{
	g_autofree char *rebound = block->repeated ? reins_code_for_finder(block, error) : NULL;

	return (!block->repeated || rebound != NULL) &&
	       reins_secrets_gather(block->code, NULL, NULL, error);
}

/* Takes ownership of @code. With none, there is no aide. */
static ReinsBlock *
aide_new(char *code)
{
	ReinsBlock *aide = code != NULL ? reins_snippet_unseen(code) : NULL;

	g_free(code);
	return aide;
}

static ReinsBlock *
survey_for(ReinsEscort *escort, const ReinsBlock *block)
{
	const gboolean keyboard_too =
		!reins_block_is_over(block) && reins_lease_sees_focus(escort->lease);
	ReinsBlock *survey = aide_new(reins_sightings_survey(
		escort->sightings, block->code, keyboard_too, escort->lease->variables));

	escort->survey = survey;
	return survey;
}

/* Otherwise nothing is written down, and the time is better saved. */
static gboolean
follows_elements(const ReinsEscort *escort)
{
	return escort->recorder->writer != NULL || escort->lease->attended;
}

static ReinsBlock *
leave_stage(ReinsEscort *escort, ReinsBlock *block, ReinsEscortStage stage)
{
	if (stage == REINS_ESCORT_START)
		return !block->repeated && follows_elements(escort) ? survey_for(escort, block)
								    : NULL;
	if (stage == REINS_ESCORT_CONCEALED)
		return aide_new(reins_finder_code(block));

	g_autofree char *written = block->code;
	block->code = reins_sightings_conceal(escort->sightings, written, TRUE);
	return aide_new(reins_secrets_entrust(block->code));
}

ReinsBlock *
reins_escort_next_aide(ReinsEscort *escort, ReinsBlock *block, ReinsEscortStage *stage)
{
	ReinsBlock *aide = NULL;

	while (aide == NULL && *stage != REINS_ESCORT_READY)
		aide = leave_stage(escort, block, (*stage)++);
	return aide;
}

char *
reins_escort_begin(ReinsEscort *escort, ReinsBlock *block)
{
	block->started_at = reins_now_ms();
	if (!block->repeated)
		reins_sightings_place_refs(escort->sightings, block);
	reins_recorder_begin(escort->recorder, block);

	g_autofree char *rebound = reins_code_for_finder(block, NULL);
	return reins_secrets_reveal(rebound);
}

/* A block may take the snapshot that its own refs are from. Only on Sai can they change meaning. */
static gboolean
may_place_refs_late(const ReinsEscort *escort, const ReinsBlock *block)
{
	return block->number > 0 && !block->repeated && reins_block_succeeded(block) &&
	       reins_client_endpoint(escort->lease->client)->kind != REINS_ENDPOINT_SAI;
}

ReinsBlock *
reins_escort_end(ReinsEscort *escort, ReinsBlock *block)
{
	ReinsBlock *survey = NULL;

	if (!follows_elements(escort))
		return NULL;
	reins_recorder_end(escort->recorder, block);
	if (may_place_refs_late(escort, block) &&
	    !reins_sightings_place_refs(escort->sightings, block))
		survey = survey_for(escort, block);
	if (survey != NULL)
		escort->unplaced = reins_block_ref(block);
	reins_sightings_learn(escort->sightings, block);
	return survey;
}

static void
warn_of_late_password(const ReinsEscort *escort, const ReinsBlock *block)
{
	g_autofree char *concealed = reins_sightings_conceal(escort->sightings, block->code, TRUE);
	g_autofree char *warning = g_strdup_printf(
		"Block %u typed a password, which is in the recording: its field was not known "
		"until the block had run. Use secret().",
		block->number);

	if (!g_str_equal(concealed, block->code))
		escort->recorder->notice(warning, escort->recorder->data);
}

static void
finish_late(ReinsEscort *escort, ReinsBlock *block)
{
	warn_of_late_password(escort, block);
	reins_sightings_place_refs(escort->sightings, block);
	if (block->refs != NULL)
		reins_recorder_amend(escort->recorder, block, REINS_PART_REFS);
	reins_sightings_take_survey(escort->sightings, NULL);
}

void
reins_escort_take_aide(ReinsBlock *aide, gpointer data)
{
	ReinsEscort *escort = data;

	if (aide != escort->survey)
		return;

	g_autoptr(ReinsBlock) unplaced = g_steal_pointer(&escort->unplaced);
	escort->survey = NULL;
	reins_sightings_take_survey(escort->sightings,
				    aide->response != NULL ? aide->response->result : NULL);
	if (unplaced != NULL)
		finish_late(escort, unplaced);
}
