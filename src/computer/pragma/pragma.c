#include "computer/pragma/pragma.h"

#include "computer/failure.h"
#include "computer/pragma/situation.h"
#include "computer/pragma/watcher.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
	const ReinsGateway *gateway;
	ReinsInspections *inspections;
	ReinsWatcher *watcher;
	GMutex lock;
	ReinsAim aim;
} Pragma;

static gpointer
make(ReinsComputer *computer, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
	const ReinsGateway *gateway = reins_computer_options(computer)->gateway;
	if (!reins_gateway_check(gateway, error))
		return NULL;

	Pragma *pragma = g_new0(Pragma, 1);
	pragma->gateway = gateway;
	pragma->inspections = reins_inspections_new();
	pragma->watcher =
		reins_watcher_new(gateway, reins_liaison_of(computer), pragma->inspections);
	g_mutex_init(&pragma->lock);
	return pragma;
}

static void
pragma_free(gpointer data)
{
	Pragma *pragma = data;

	reins_watcher_free(pragma->watcher);
	reins_inspections_free(pragma->inspections);
	reins_aim_clear(&pragma->aim);
	g_mutex_clear(&pragma->lock);
	g_free(pragma);
}

static const ReinsComputerPart part = { make, pragma_free };

gboolean
reins_pragma_start(ReinsComputer *computer, GError **error)
{
	return reins_computer_part(computer, &part, NULL, error) != NULL;
}

static gboolean
end_session(const Pragma *pragma, GError **error)
{
	g_autoptr(cJSON) result = reins_gateway_call_briefly(pragma->gateway, "end", NULL, error);
	return result != NULL;
}

void
reins_pragma_end(ReinsComputer *computer)
{
	g_autoptr(GError) error = NULL;

	if (!end_session(reins_computer_peek(computer, &part), &error))
		g_printerr("reins-computer: Pragma's session was not ended: %s\n", error->message);
}

static void
withdraw(const Pragma *pragma, ReinsCall *call, const char *op)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *line =
		end_session(pragma, &error)
			? g_strdup_printf("Pragma's session was ended, so that the abandoned %s "
					  "cannot run later. It may have run already.",
					  op)
			: g_strdup_printf("The abandoned %s may yet run, as Pragma's session could "
					  "not be ended: %s",
					  op, error->message);

	reins_call_log(call, line);
}

static void
take_aim(Pragma *pragma, const cJSON *fields, const cJSON *result)
{
	const char *element = reins_json_string(fields, "element", NULL);
	const char *named = reins_json_string(reins_json_member(result, "app"), "id",
					      reins_json_string(fields, "app", NULL));
	char *app = element != NULL ? reins_inspections_app_of(pragma->inspections, element)
				    : g_strdup(named);
	const gboolean has_point = reins_json_member(fields, "x") != NULL;

	g_mutex_lock(&pragma->lock);
	pragma->aim.has_point = has_point || (pragma->aim.has_point && app != NULL &&
					      g_strcmp0(app, pragma->aim.app) == 0);
	pragma->aim.x = reins_json_number(fields, "x", pragma->aim.x);
	pragma->aim.y = reins_json_number(fields, "y", pragma->aim.y);
	g_free(pragma->aim.app);
	pragma->aim.app = app;
	g_mutex_unlock(&pragma->lock);
}

/* On Windows, adding to a field through its accessibility cuts what it holds to 80 characters. */
static gboolean
would_lose_text(const Pragma *pragma, const char *op, const cJSON *fields)
{
	const char *element = reins_json_string(fields, "element", NULL);
	if (!g_str_equal(op, "type") || element == NULL || reins_json_is_true(fields, "replace") ||
	    reins_json_member(fields, "method") != NULL)
		return FALSE;

	g_autofree char *app = reins_inspections_app_of(pragma->inspections, element);
	return app != NULL && g_str_has_prefix(app, "app:win:");
}

static void
learn_from_failure(const Pragma *pragma, const GError *error)
{
	if (reins_failure_is_among(error, WORDS("timeout", "helperUnavailable")))
		reins_inspections_void(pragma->inspections);
	if (!reins_failure_is_among(error, WORDS("unreachable", "connectionLost")))
		reins_watcher_refresh(pragma->watcher);
}

cJSON *
reins_pragma_call(ReinsCall *call, const char *op, const cJSON *fields, GError **error)
{
	Pragma *pragma = reins_computer_peek(call->computer, &part);
	const gboolean is_action = g_strv_contains(
		WORDS("open", "focus", "click", "type", "key", "scroll", "move", "drag"), op);
	g_autoptr(cJSON) request = cJSON_Duplicate(fields, TRUE);
	g_autoptr(GError) failure = NULL;

	if (g_cancellable_set_error_if_cancelled(call->cancellable, error) ||
	    !reins_inspections_check(pragma->inspections, fields, error))
		return NULL;
	if (would_lose_text(pragma, op, fields))
		cJSON_AddStringToObject(request, "method", "keys");

	cJSON *result =
		reins_gateway_call(pragma->gateway, op, request, call->cancellable, &failure);
	if (result == NULL) {
		if (is_action && g_cancellable_is_cancelled(call->cancellable))
			withdraw(pragma, call, op);
		learn_from_failure(pragma, failure);
		g_propagate_error(error, g_steal_pointer(&failure));
		return NULL;
	}

	if (is_action)
		take_aim(pragma, fields, result);
	if (g_str_equal(op, "inspect"))
		reins_inspections_add(pragma->inspections, result);
	reins_watcher_revive(pragma->watcher);
	return result;
}

cJSON *
reins_pragma_cancel_task(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	const ReinsGateway *gateway = reins_computer_options(computer)->gateway;
	g_autoptr(cJSON) status = reins_gateway_call(gateway, "status", NULL, cancellable, error);
	const cJSON *task = status != NULL ? reins_situation_read(gateway, status).task : NULL;
	if (task == NULL)
		return NULL;

	g_autoptr(cJSON) fields = cJSON_CreateObject();
	cJSON_AddStringToObject(fields, "taskId", reins_json_string(task, "id", ""));
	return reins_gateway_call(gateway, "cancel", fields, cancellable, error);
}

ReinsAim
reins_pragma_aim(ReinsComputer *computer)
{
	Pragma *pragma = reins_computer_peek(computer, &part);

	g_mutex_lock(&pragma->lock);
	ReinsAim aim = pragma->aim;
	aim.app = g_strdup(aim.app);
	g_mutex_unlock(&pragma->lock);
	return aim;
}

void
reins_aim_clear(ReinsAim *aim)
{
	g_free(aim->app);
}
