#include "computer/pragma/situation.h"

#include "control/protocol.h"

/* Pragma's default. Its user can change it, and the protocol does not tell. */
#define SESSION_IDLE_MS 120000
#define LATEST_TIMESTAMP 1e15

static gboolean
has_status(const cJSON *task, const char *status)
{
	return g_str_equal(reins_json_string(task, "status", ""), status);
}

gboolean
reins_task_is_working(const cJSON *task)
{
	return has_status(task, "running") || has_status(task, "needsApproval");
}

gboolean
reins_task_needs_input(const cJSON *task)
{
	return has_status(task, "needsInput");
}

static gboolean
is_unfinished(const cJSON *task)
{
	return reins_task_is_working(task) || reins_task_needs_input(task) ||
	       has_status(task, "paused");
}

static const cJSON *
find_ours(const ReinsGateway *gateway, const cJSON *list, const char *owner,
	  gboolean (*is_wanted)(const cJSON *))
{
	const cJSON *item;

	cJSON_ArrayForEach (item, list) {
		if (reins_gateway_is_us(gateway, reins_json_member(item, owner)) && is_wanted(item))
			return item;
	}
	return NULL;
}

ReinsSituation
reins_situation_read(const ReinsGateway *gateway, const cJSON *status)
{
	return (ReinsSituation){
		status,
		find_ours(gateway, reins_json_member(status, "sessions"), "owner", cJSON_IsObject),
		find_ours(gateway, reins_json_member(status, "approvals"), "caller",
			  cJSON_IsObject),
		find_ours(gateway, reins_json_member(status, "tasks"), "owner", is_unfinished),
	};
}

static const char *
host_obstacle(const cJSON *status)
{
	if (!reins_json_is_true(status, "enabled"))
		return "computer use is off: enable it in Pragma's Settings";
	if (reins_json_is_true(status, "stopped"))
		return "emergency stop: Resume in Pragma's Settings";
	if (!reins_json_is_true(status, "desktopConnected"))
		return "Pragma's app is closed: open it to act";
	return NULL;
}

static const char *
session_obstacle(const cJSON *session)
{
	const char *reason = reins_json_string(session, "pauseReason", "");

	if (!reins_json_is_true(session, "paused"))
		return NULL;
	if (g_str_equal(reason, "stopped"))
		return "stopped: click Restart in Pragma";
	return g_str_equal(reason, "takeover") ? "paused by a takeover: click Resume in Pragma"
					       : "paused: click Resume in Pragma";
}

gboolean
reins_situation_changes_silently(const ReinsSituation *situation)
{
	return host_obstacle(situation->status) != NULL || situation->approval != NULL;
}

static gint64
moment(gint64 epoch, const cJSON *object, const char *name, int later_ms)
{
	const double timestamp = reins_json_number(object, name, 0);
	return epoch + ((gint64)CLAMP(timestamp, 0, LATEST_TIMESTAMP) + later_ms) * 1000;
}

static char *
describe_task(const cJSON *task, gboolean is_held_up)
{
	const int steps = cJSON_GetArraySize(reins_json_member(task, "steps"));

	if (task == NULL)
		return NULL;
	if (reins_task_needs_input(task))
		return g_strdup("task needs input");
	if (has_status(task, "paused"))
		return g_strdup(is_held_up ? "task paused" : "task paused: computer.resume() it");
	return steps > 0 ? g_strdup_printf("task running, step %d", steps)
			 : g_strdup("task running");
}

void
reins_situation_show(const ReinsSituation *situation, gint64 epoch, ReinsLiaison *liaison)
{
	const char *obstacle = host_obstacle(situation->status);
	const char *pause = session_obstacle(situation->session);
	g_autofree char *approval = g_strdup_printf(
		"approve %s in Pragma", reins_json_string(situation->approval, "op", "it"));
	g_autofree char *task = describe_task(situation->task, pause != NULL);
	ReinsStatus hindrance = { obstacle != NULL ? obstacle : pause, .urgent = TRUE };
	ReinsStatus idle = { 0 };

	if (hindrance.text == NULL && situation->approval != NULL)
		hindrance = (ReinsStatus){ approval, TRUE,
					   moment(epoch, situation->approval, "expiresAt", 0) };
	if (situation->session != NULL && pause == NULL)
		idle = (ReinsStatus){ "session idles out in", FALSE,
				      moment(epoch, situation->session, "lastActionAt",
					     SESSION_IDLE_MS) };

	reins_liaison_show(liaison, "hindrance", &hindrance);
	reins_liaison_show(
		liaison, REINS_TOPIC_TASK,
		&(ReinsStatus){ task, .urgent = task && !reins_task_is_working(situation->task) });
	reins_liaison_show(liaison, "idle", &idle);
}

void
reins_situation_show_unknown(const char *trouble, ReinsLiaison *liaison)
{
	reins_liaison_show(liaison, "hindrance", &(ReinsStatus){ trouble, .urgent = TRUE });
	reins_liaison_show(liaison, REINS_TOPIC_TASK, &(ReinsStatus){ 0 });
	reins_liaison_show(liaison, "idle", &(ReinsStatus){ 0 });
}
