#include "mcp/fleet.h"

#include "mcp/result.h"
#include "mcp/stop.h"

struct ReinsFleet {
	const ReinsMcpOptions *options;
	GHashTable *seats; /* by the computer's id */
	GQueue unplaced;   /* of ReinsToolCall, while the list of computers is being fetched */
	GFileMonitor *stop_watch;
};

static cJSON *
describe_machine(const cJSON *row)
{
	static const char *const fields[] = {
		"machineId", "name", "kind", "online", "state", "os"
	};
	cJSON *machine = cJSON_CreateObject();

	for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
		reins_json_add_copy(machine, fields[i], reins_json_member(row, fields[i]));
	if (reins_json_member(row, "online") == NULL)
		reins_json_add_copy(machine, "status", reins_json_member(row, "status"));
	return machine;
}

/* What sai_machines gives for @body, the answer of the machines route. */
static cJSON *
make_offer(const cJSON *body, const char *only, GError **error)
{
	g_autoptr(GPtrArray) all = reins_machines_parse(body);
	g_autoptr(ReinsMachine) chosen =
		only != NULL ? reins_machines_choose(all, only, error) : NULL;
	if (only != NULL && chosen == NULL)
		return NULL;

	cJSON *offer = cJSON_CreateObject();
	cJSON *machines = cJSON_AddArrayToObject(offer, "machines");
	const cJSON *rows = reins_json_member(body, "machines");
	const cJSON *row;
	cJSON_ArrayForEach (row, rows) {
		const char *id = reins_json_string(row, "machineId", NULL);
		if (id != NULL && (chosen == NULL || g_str_equal(id, chosen->id)))
			cJSON_AddItemToArray(machines, describe_machine(row));
	}
	if (cJSON_GetArraySize(machines) == 1)
		reins_json_add_copy(offer, "default",
				    reins_json_member(machines->child, "machineId"));
	return offer;
}

static gboolean
is_offered(const cJSON *offer, const char *id)
{
	const cJSON *machines = reins_json_member(offer, "machines");
	const cJSON *machine;

	cJSON_ArrayForEach (machine, machines) {
		if (g_strcmp0(reins_json_string(machine, "machineId", NULL), id) == 0)
			return TRUE;
	}
	return FALSE;
}

static void
on_linked(ReinsReply *reply, gpointer data)
{
	ReinsToolCall *call = data;

	if (reply->error != NULL) {
		reins_tool_call_fail(call, reply->error);
	} else if (reins_json_member(reply->body, "liveUrl") == NULL) {
		reins_tool_call_refuse(call, "The service offers no live page for this computer.");
	} else {
		cJSON *link = cJSON_CreateObject();
		cJSON_AddStringToObject(link, "machine_id", call->machine_id);
		reins_json_add_copy(link, "live_url", reins_json_member(reply->body, "liveUrl"));
		reins_json_add_copy(link, "expires_at",
				    reins_json_member(reply->body, "expiresAt"));
		reins_tool_call_answer(call, reins_result_of_object(link));
	}
}

static void
make_link(const ReinsFleet *fleet, ReinsToolCall *call, const char *id)
{
	ReinsClient *client = fleet->options->client;

	if (reins_client_endpoint(client)->kind != REINS_ENDPOINT_SAI) {
		reins_tool_call_refuse(call,
				       "Only Sai's computers have live links. Your user can see "
				       "this one with \"reins watch\", and use it with "
				       "\"reins\".");
		return;
	}
	call->machine_id = g_intern_string(id);
	reins_client_call(client, REINS_ROUTE_LIVE_LINK, id, on_linked, call);
}

static void
on_stop_changed(gpointer fleet)
{
	reins_fleet_review(fleet);
}

static ReinsSeat *
seat_at(ReinsFleet *fleet, const char *id)
{
	const ReinsMcpOptions *options = fleet->options;
	ReinsSeat *seat = g_hash_table_lookup(fleet->seats, id);

	if (fleet->stop_watch == NULL)
		fleet->stop_watch = reins_stop_watch(on_stop_changed, fleet);
	if (seat == NULL) {
		seat = reins_seat_new(options->client, id, options->open_recording(options->data),
				      options->log);
		g_hash_table_insert(fleet->seats, g_strdup(id), seat);
	}
	return seat;
}

static void
place(ReinsFleet *fleet, ReinsToolCall *call, const cJSON *offer)
{
	const char *id = call->machine_id != NULL ? call->machine_id
						  : reins_json_string(offer, "default", NULL);

	if (call->tool == REINS_TOOL_MACHINES)
		reins_tool_call_answer(call, reins_result_of_object(cJSON_Duplicate(offer, TRUE)));
	else if (call->request->cancelled || reins_stop_holds())
		reins_tool_call_refuse(call, REINS_STOPPED_MESSAGE);
	else if (!is_offered(offer, id))
		reins_tool_call_refuse(call, "machine_id names none of the computers "
					     "(machine_not_found). sai_machines lists them.");
	else if (call->tool == REINS_TOOL_LIVE_LINK)
		make_link(fleet, call, id);
	else
		reins_seat_take(seat_at(fleet, id), call);
}

static void
on_listed(ReinsReply *reply, gpointer data)
{
	ReinsFleet *fleet = data;
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) offer =
		reply->error == NULL ? make_offer(reply->body, fleet->options->only, &error) : NULL;
	ReinsToolCall *call;

	while ((call = g_queue_pop_head(&fleet->unplaced)) != NULL) {
		if (offer != NULL)
			place(fleet, call, offer);
		else
			reins_tool_call_fail(call, error != NULL ? error : reply->error);
	}
}

void
reins_fleet_take(ReinsFleet *fleet, ReinsToolCall *call)
{
	ReinsSeat *seat = call->machine_id != NULL && call->tool != REINS_TOOL_LIVE_LINK
				  ? g_hash_table_lookup(fleet->seats, call->machine_id)
				  : NULL;

	reins_request_report(call->request, "Looking for the computer.");
	if (call->tool != REINS_TOOL_MACHINES && reins_stop_holds()) {
		reins_tool_call_refuse(call, REINS_STOPPED_MESSAGE);
	} else if (seat != NULL) {
		reins_seat_take(seat, call);
	} else {
		if (g_queue_is_empty(&fleet->unplaced))
			reins_client_call(fleet->options->client, REINS_ROUTE_MACHINES, NULL,
					  on_listed, fleet);
		g_queue_push_tail(&fleet->unplaced, call);
	}
}

static void
for_each_seat(ReinsFleet *fleet, void (*act)(ReinsSeat *seat))
{
	g_autoptr(GList) seats = g_hash_table_get_values(fleet->seats);

	for (const GList *link = seats; link != NULL; link = link->next)
		act(link->data);
}

void
reins_fleet_review(ReinsFleet *fleet)
{
	for_each_seat(fleet, reins_seat_review);
}

void
reins_fleet_leave(ReinsFleet *fleet)
{
	for_each_seat(fleet, reins_seat_leave);
}

gboolean
reins_fleet_is_settled(const ReinsFleet *fleet)
{
	g_autoptr(GList) seats = g_hash_table_get_values(fleet->seats);

	for (const GList *link = seats; link != NULL; link = link->next) {
		if (!reins_seat_is_settled(link->data))
			return FALSE;
	}
	return TRUE;
}

ReinsFleet *
reins_fleet_new(const ReinsMcpOptions *options)
{
	ReinsFleet *fleet = g_new0(ReinsFleet, 1);

	fleet->options = options;
	fleet->seats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
					     (GDestroyNotify)reins_seat_free);
	return fleet;
}

void
reins_fleet_free(ReinsFleet *fleet)
{
	reins_client_abandon(fleet->options->client, fleet);
	g_queue_clear_full(&fleet->unplaced, g_free);
	g_clear_object(&fleet->stop_watch);
	g_hash_table_unref(fleet->seats);
	g_free(fleet);
}
