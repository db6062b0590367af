#include "computer/pragma/journal.h"

typedef struct {
	int steps;
	GQuark status;
} Told;

/* What follows the words is the member that @path leads to, if it is there. */
static const struct {
	const char *type;
	const char *words;
	const char *path[2];
} wordings[] = {
	{ "sessionStarted", "session started", { NULL } },
	{ "sessionPaused", "session paused", { "session", "pauseReason" } },
	{ "sessionResumed", "session resumed", { NULL } },
	{ "sessionEnded", "session ended, and any task with it", { "description" } },
	{ "actionCompleted", "done", { "description" } },
	{ "actionFailed", "failed", { "error", "message" } },
	{ "approvalRequested", "approval asked", { "approval", "reason" } },
	{ "approvalResolved", "approval answered", { "description" } },
	{ "leaseDenied", "app refused", { "error", "message" } },
	{ "helperState", "native process", { "helper", "state" } },
	{ "stopped", "emergency stop", { NULL } },
};

ReinsJournal
reins_journal_begin(const ReinsGateway *gateway, ReinsLiaison *liaison)
{
	return (ReinsJournal){ gateway, liaison,
			       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
}

void
reins_journal_clear(ReinsJournal *journal)
{
	g_hash_table_unref(journal->tasks);
}

/* The stream covers every caller, so the others are named. */
static void
write_line(const ReinsJournal *journal, const cJSON *delta, const char *words, const char *detail)
{
	const cJSON *caller = reins_json_member(delta, "caller");
	const char *other = caller == NULL || reins_gateway_is_us(journal->gateway, caller)
				    ? NULL
				    : reins_json_string(caller, "label",
							reins_json_string(caller, "kind", "?"));

	reins_liaison_log(journal->liaison, "[pragma%s%s] %s%s%s", other != NULL ? ": " : "",
			  other != NULL ? other : "", words, detail != NULL ? ": " : "",
			  detail != NULL ? detail : "");
}

static void
tell_task(ReinsJournal *journal, const cJSON *delta)
{
	const cJSON *task = reins_json_member(delta, "task");
	const cJSON *steps = reins_json_member(task, "steps");
	const char *id = reins_json_string(task, "id", "");
	const char *status = reins_json_string(task, "status", "");
	Told *told = g_hash_table_lookup(journal->tasks, id);

	if (told == NULL) {
		told = g_new0(Told, 1);
		g_hash_table_insert(journal->tasks, g_strdup(id), told);
	}
	for (const cJSON *step = cJSON_GetArrayItem(steps, told->steps); step; step = step->next) {
		g_autofree char *words = g_strdup_printf("task step %d", ++told->steps);
		write_line(journal, delta, words, reins_json_string(step, "action", NULL));
	}
	if (told->status == g_quark_from_string(status))
		return;

	const char *code = reins_json_string(task, "code", "no code");
	g_autofree char *words = g_str_equal(status, "failed")
					 ? g_strconcat("task failed with ", code, NULL)
					 : g_strconcat("task ", status, NULL);
	const char *member = g_str_equal(status, "needsInput") ? "question"
			     : g_str_equal(status, "running")  ? "instruction"
							       : "summary";
	write_line(journal, delta, words, reins_json_string(task, member, NULL));
	told->status = g_quark_from_string(status);
}

void
reins_journal_tell(ReinsJournal *journal, const cJSON *delta)
{
	const char *type = reins_json_string(delta, "type", "");

	if (g_str_equal(type, "taskChanged"))
		tell_task(journal, delta);
	for (gsize i = 0; i < G_N_ELEMENTS(wordings); i++) {
		if (!g_str_equal(wordings[i].type, type))
			continue;

		const cJSON *detail = delta;
		for (gsize step = 0; step < 2 && wordings[i].path[step] != NULL; step++)
			detail = reins_json_member(detail, wordings[i].path[step]);
		write_line(journal, delta, wordings[i].words, cJSON_GetStringValue(detail));
	}
}
