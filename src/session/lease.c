#include "session/lease.h"

#include "base/error.h"

#define DO_NOTHING_TIMEOUT_MS 5000

#define USUAL_IDLE_SECONDS 600
/* Sai cuts the idle limit to 120 s, and does not say so, while a task waits for the computer. */
#define LONGEST_QUIET_MS 90000
#define QUIET_AFTER_TROUBLE_MS 5000

static void plan_heartbeat(ReinsLease *lease, const ReinsReply *last);

static void
enter(ReinsLease *lease, ReinsLeaseState state, const GError *trouble)
{
	lease->state = state;
	lease->state_since = g_get_monotonic_time();
	g_clear_error(&lease->trouble);
	if (trouble != NULL)
		lease->trouble = g_error_copy(trouble);
	if (state == REINS_LEASE_CLOSED || state == REINS_LEASE_LOST)
		g_clear_pointer(&lease->variables, cJSON_Delete);
	plan_heartbeat(lease, NULL);
	lease->listener.changed(lease->data);
}

static gboolean
says_no_lease(const ReinsReply *reply)
{
	return g_error_matches(reply->error, REINS_ERROR, REINS_ERROR_NO_LEASE);
}

static void
keep_variables(ReinsLease *lease, const cJSON *body)
{
	const cJSON *variables = reins_json_member(body, "variables");

	if (cJSON_IsArray(variables) && !lease->occupied) {
		cJSON_Delete(lease->variables);
		lease->variables = cJSON_Duplicate(variables, TRUE);
		reins_secrets_mask_json(lease->variables);
	}
}

static void
keep_idle_limit(ReinsLease *lease, const cJSON *body)
{
	const double seconds = reins_json_number(body, "expiresAfterIdleSec", USUAL_IDLE_SECONDS);
	lease->idle_seconds = (guint)CLAMP(seconds, 1, 86400);
}

void
reins_lease_block_sent(ReinsLease *lease)
{
	g_clear_handle_id(&lease->heartbeat_timer, g_source_remove);
	lease->last_sent = g_get_monotonic_time();
	lease->blocks_sent++;
}

void
reins_lease_block_ended(ReinsLease *lease, const ReinsReply *reply)
{
	if (lease->state != REINS_LEASE_OPEN)
		return;
	if (says_no_lease(reply)) {
		enter(lease, REINS_LEASE_LOST, reply->error);
		return;
	}
	g_clear_error(&lease->trouble);
	if (reply->error != NULL)
		lease->trouble = g_error_copy(reply->error);
	keep_variables(lease, reply->body);
	plan_heartbeat(lease, reply);
}

static void
do_nothing(ReinsLease *lease, const char *code, ReinsReplyFunc done)
{
	reins_lease_block_sent(lease);
	reins_client_exec(lease->client, lease->machine->id, code, DO_NOTHING_TIMEOUT_MS, done,
			  lease);
}

static void
on_heartbeat(ReinsReply *reply, gpointer data)
{
	ReinsLease *lease = data;

	lease->beating = FALSE;
	if (reply->error == NULL) {
		lease->last_heartbeat = g_get_monotonic_time();
	} else if (lease->trouble == NULL && !says_no_lease(reply)) {
		g_autofree char *message =
			g_strconcat("A heartbeat failed. ", reply->error->message, NULL);
		lease->listener.notice(message, lease->data);
	}
	reins_lease_block_ended(lease, reply);
	lease->listener.changed(lease->data);
}

static void
beat(gpointer data)
{
	ReinsLease *lease = data;

	lease->heartbeat_timer = 0;
	lease->beating = TRUE;
	do_nothing(lease, REINS_DO_NOTHING, on_heartbeat);
}

/* Quiet counts from when the last block was sent, so a long block is followed by a beat at once. */
static void
plan_heartbeat(ReinsLease *lease, const ReinsReply *last)
{
	g_clear_handle_id(&lease->heartbeat_timer, g_source_remove);
	if (!lease->attended || lease->state != REINS_LEASE_OPEN)
		return;

	gint64 quiet_ms = MIN(LONGEST_QUIET_MS, lease->idle_seconds * 1000 / 3);
	if (last != NULL && last->refusal != NULL && last->refusal->wait > 0)
		quiet_ms = MIN(last->refusal->wait * (gint64)1000, LONGEST_QUIET_MS);
	else if (last != NULL && last->error != NULL && last->refusal == NULL)
		quiet_ms = MIN(quiet_ms, QUIET_AFTER_TROUBLE_MS);

	const gint64 passed_ms = (g_get_monotonic_time() - lease->last_sent) / 1000;
	lease->heartbeat_timer = g_timeout_add_once(MAX(0, quiet_ms - passed_ms), beat, lease);
}

static void
on_opened(ReinsReply *reply, gpointer data)
{
	ReinsLease *lease = data;

	keep_idle_limit(lease, reply->body);
	lease->last_sent = g_get_monotonic_time();
	enter(lease, reply->error == NULL ? REINS_LEASE_OPEN : REINS_LEASE_FAILED, reply->error);
}

/* The status in this reply can be stale, so only the idle limit is taken from it. */
static void
on_described(ReinsReply *reply, gpointer data)
{
	keep_idle_limit(data, reply->body);
	enter(data, REINS_LEASE_OPEN, NULL);
}

static void
announce_earlier_loss(const ReinsLease *lease, const ReinsRefusal *refusal)
{
	if (refusal->ending == NULL || g_str_equal(refusal->ending, "closed"))
		return;

	g_autofree char *message =
		g_strconcat(refusal->cause, " Opening a new one, without its variables.", NULL);
	lease->listener.notice(message, lease->data);
}

void
reins_lease_take_probe(ReinsLease *lease, const cJSON *body)
{
	lease->occupied = reins_json_member(body, "error") != NULL;
	reins_secrets_recall(reins_json_member(body, "result"));
	keep_variables(lease, body);
}

static void
on_probed(ReinsReply *reply, gpointer data)
{
	ReinsLease *lease = data;

	lease->resumed = reply->error == NULL;
	reins_lease_take_probe(lease, reply->body);
	if (lease->occupied)
		lease->listener.notice(REINS_LEASE_OCCUPIED, lease->data);
	if (says_no_lease(reply) && !lease->joining) {
		announce_earlier_loss(lease, reply->refusal);
		reins_client_call(lease->client, REINS_ROUTE_OPEN, lease->machine->id, on_opened,
				  lease);
		enter(lease, REINS_LEASE_OPENING, NULL);
	} else if (reply->error != NULL) {
		enter(lease, REINS_LEASE_FAILED, reply->error);
	} else if (lease->attended) {
		reins_client_call(lease->client, REINS_ROUTE_GET, lease->machine->id, on_described,
				  lease);
	} else {
		enter(lease, REINS_LEASE_OPEN, NULL);
	}
}

static void
abandon_calls(ReinsLease *lease)
{
	reins_client_abandon(lease->client, lease);
	lease->beating = FALSE;
}

static void
on_listed(ReinsReply *reply, gpointer data)
{
	ReinsLease *lease = data;
	g_autoptr(GPtrArray) machines = reins_machines_parse(reply->body);
	g_autoptr(GError) error = NULL;

	if (reply->error != NULL)
		enter(lease, REINS_LEASE_FAILED, reply->error);
	else if ((lease->machine = reins_machines_choose(machines, lease->wanted, &error)) != NULL)
		do_nothing(lease, REINS_LEASE_PROBE, on_probed);
	else if (lease->attended && lease->wanted == NULL && machines->len > 1)
		enter(lease, REINS_LEASE_CHOOSING, NULL);
	else
		enter(lease, REINS_LEASE_FAILED, error);
}

static void
on_desktop_described(ReinsReply *reply, gpointer data)
{
	ReinsLease *lease = data;
	g_autoptr(GError) error = NULL;

	if (reply->error == NULL &&
	    reins_machines_check_desktop(reply->body, reins_client_endpoint(lease->client), &error))
		do_nothing(lease, REINS_LEASE_PROBE, on_probed);
	else
		enter(lease, REINS_LEASE_FAILED, error != NULL ? error : reply->error);
}

static void
find(ReinsLease *lease, const char *wanted, gboolean joining)
{
	char *copy = g_strdup(wanted);

	abandon_calls(lease);
	g_free(lease->wanted);
	lease->wanted = copy;
	lease->joining = joining;
	lease->last_heartbeat = 0;
	g_clear_pointer(&lease->machine, reins_machine_free);
	lease->machine = reins_machine_of_endpoint(reins_client_endpoint(lease->client));
	if (lease->machine == NULL)
		reins_client_call(lease->client, REINS_ROUTE_MACHINES, NULL, on_listed, lease);
	else if (reins_client_endpoint(lease->client)->options[0] != NULL)
		reins_client_call(lease->client, REINS_ROUTE_MACHINES, NULL, on_desktop_described,
				  lease);
	else
		do_nothing(lease, REINS_LEASE_PROBE, on_probed);
	enter(lease, REINS_LEASE_FINDING, NULL);
}

void
reins_lease_open(ReinsLease *lease, const char *wanted)
{
	find(lease, wanted, FALSE);
}

void
reins_lease_join(ReinsLease *lease, const char *wanted)
{
	find(lease, wanted, TRUE);
}

static void
on_closed(ReinsReply *reply, gpointer data)
{
	if (reply->error == NULL || says_no_lease(reply))
		enter(data, REINS_LEASE_CLOSED, NULL);
	else
		enter(data, REINS_LEASE_FAILED, reply->error);
}

void
reins_lease_close(ReinsLease *lease)
{
	abandon_calls(lease);
	if (lease->machine == NULL) {
		enter(lease, REINS_LEASE_CLOSED, NULL);
		return;
	}
	reins_client_call(lease->client, REINS_ROUTE_CLOSE, lease->machine->id, on_closed, lease);
	enter(lease, REINS_LEASE_CLOSING, NULL);
}

gboolean
reins_lease_is_coming(const ReinsLease *lease)
{
	return lease->state < REINS_LEASE_OPEN;
}

gboolean
reins_lease_sees_focus(const ReinsLease *lease)
{
	const ReinsEndpointKind kind = reins_client_endpoint(lease->client)->kind;

	return kind == REINS_ENDPOINT_LOCAL || kind == REINS_ENDPOINT_SSH;
}

ReinsLease *
reins_lease_new(ReinsClient *client, gboolean attended, const ReinsListener *listener,
		gpointer data)
{
	ReinsLease *lease = g_new(ReinsLease, 1);

	*lease = (ReinsLease){
		.client = client,
		.attended = attended,
		.idle_seconds = USUAL_IDLE_SECONDS,
		.listener = *listener,
		.data = data,
	};
	return lease;
}

void
reins_lease_free(ReinsLease *lease)
{
	abandon_calls(lease);
	g_clear_handle_id(&lease->heartbeat_timer, g_source_remove);
	g_clear_error(&lease->trouble);
	cJSON_Delete(lease->variables);
	g_clear_pointer(&lease->machine, reins_machine_free);
	g_free(lease->wanted);
	g_free(lease);
}
