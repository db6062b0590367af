#include "computer/repl/repl.h"

#include "base/json.h"
#include "computer/repl/calls.h"
#include "computer/repl/engine.h"
#include "control/protocol.h"

#define STOP_PATIENCE_MS 3000

struct ReinsRepl {
	ReinsResponseFunc on_response;
	gpointer data;
	ReinsEngine *engine; /* NULL from its loss until the next block */
	ReinsCalls *calls;
	ReinsBlockOutput output;
	guint32 blocks;

	gint64 started;        /* when the running block did; 0 if none is */
	gboolean is_heartbeat; /* so nobody reads its response, and logs wait for the next */

	/* While a block is being stopped. */
	const char *stop_kind;
	char *stop_message;
	char *variables; /* once the engine has stopped */
	guint patience;
};

static GString *
begin_failure(const char *kind, const char *message)
{
	g_autofree char *quoted = reins_json_quote(message);
	GString *json = g_string_new(NULL);

	g_string_printf(json, "{\"error\":{\"kind\":\"%s\",\"message\":%s},", kind, quoted);
	return json;
}

GString *
reins_response_of_refusal(const char *kind, const char *message)
{
	GString *json = begin_failure(kind, message);

	reins_block_output_drain(&(ReinsBlockOutput){ 0 }, json);
	return g_string_append(json, ",\"durationMs\":0}");
}

static void
forget_block(ReinsRepl *repl)
{
	repl->started = 0;
	repl->stop_kind = NULL;
	g_clear_pointer(&repl->stop_message, g_free);
	g_clear_pointer(&repl->variables, g_free);
	g_clear_handle_id(&repl->patience, g_source_remove);
}

/* @json is the start of the response, and @members are from the engine. */
static void
respond(ReinsRepl *repl, GString *json, const char *members)
{
	g_string_append(json, members);
	g_string_append_printf(json, ",\"durationMs\":%" G_GINT64_FORMAT ",",
			       (g_get_monotonic_time() - repl->started + 500) / 1000);
	reins_block_output_drain(repl->is_heartbeat ? &(ReinsBlockOutput){ 0 } : &repl->output,
				 json);
	g_string_append_c(json, '}');
	forget_block(repl);
	repl->on_response(json, repl->data);
}

static void
respond_to_stop(ReinsRepl *repl)
{
	respond(repl, begin_failure(repl->stop_kind, repl->stop_message), repl->variables);
}

static void
lose_engine(ReinsRepl *repl, const char *instead_of_ending)
{
	g_autofree char *ending = reins_engine_end(g_steal_pointer(&repl->engine));
	g_autofree char *news = g_strdup_printf(
		"The JavaScript engine %s, so the REPL was restarted and all variables are lost.",
		instead_of_ending != NULL ? instead_of_ending : ending);

	reins_calls_cancel(repl->calls);
	reins_calls_release_handles(repl->calls);
	if (repl->started == 0 || repl->is_heartbeat)
		reins_block_output_log(&repl->output, news);
	if (repl->started == 0)
		return;

	g_autofree char *message = repl->stop_kind != NULL
					   ? g_strconcat(repl->stop_message, " ", news, NULL)
					   : g_strdup(news);
	respond(repl,
		begin_failure(repl->stop_kind != NULL ? repl->stop_kind : "exception", message),
		"\"variables\":[]");
}

/* A stopped block is answered once its calls have returned, so its commands are really gone. */
static void
check_stop(ReinsRepl *repl)
{
	if (repl->variables != NULL && !reins_calls_are_running(repl->calls))
		respond_to_stop(repl);
}

static void
on_message(const ReinsMessage *message, gpointer data)
{
	ReinsRepl *repl = data;
	const gboolean stopping = repl->stop_kind != NULL;

	if (message == NULL) {
		lose_engine(repl, NULL);
	} else if (message->kind == REINS_MESSAGE_LOG) {
		reins_block_output_log(&repl->output, message->text);
	} else if (message->kind == REINS_MESSAGE_CANCEL) {
		reins_calls_abort(repl->calls, message->id);
	} else if (message->kind == REINS_MESSAGE_RELEASE) {
		reins_calls_release_handle(repl->calls, message->id);
	} else if (message->kind == REINS_MESSAGE_CALL && (!stopping || repl->variables != NULL)) {
		reins_calls_start(repl->calls, message->id, message->text);
	} else if (message->kind == REINS_MESSAGE_DONE && !stopping && repl->started != 0) {
		respond(repl, g_string_new("{"), message->text);
	} else if (message->kind == REINS_MESSAGE_STOPPED && stopping) {
		repl->variables = g_strdup(message->text);
		check_stop(repl);
	}
}

static void
on_answer(guint32 id, const char *answer, gpointer data)
{
	ReinsRepl *repl = data;

	if (answer != NULL)
		reins_engine_send(repl->engine, REINS_MESSAGE_ANSWER, id, answer);
	check_stop(repl);
}

static gboolean
on_patience_lost(gpointer data)
{
	ReinsRepl *repl = data;

	repl->patience = 0;
	if (repl->variables != NULL)
		respond_to_stop(repl);
	else
		lose_engine(repl, "would not stop");
	return G_SOURCE_REMOVE;
}

ReinsRepl *
reins_repl_new(ReinsComputer *computer, ReinsResponseFunc on_response, gpointer data,
	       GError **error)
{
	g_autofree ReinsRepl *repl = g_new0(ReinsRepl, 1);

	repl->engine = reins_engine_start(on_message, repl, error);
	if (repl->engine == NULL)
		return NULL;
	repl->on_response = on_response;
	repl->data = data;
	repl->calls = reins_calls_new(computer, &repl->output, on_answer, repl);
	return g_steal_pointer(&repl);
}

void
reins_repl_abandon(ReinsRepl *repl)
{
	forget_block(repl);
	reins_calls_cancel(repl->calls);
	if (repl->engine != NULL)
		g_free(reins_engine_end(g_steal_pointer(&repl->engine)));
}

gboolean
reins_repl_has_calls(const ReinsRepl *repl)
{
	return reins_calls_are_running(repl->calls);
}

void
reins_repl_free(ReinsRepl *repl)
{
	reins_calls_free(repl->calls);
	reins_block_output_clear(&repl->output);
	g_free(repl);
}

void
reins_repl_run(ReinsRepl *repl, const char *code)
{
	g_autoptr(GError) error = NULL;

	if (repl->engine == NULL)
		repl->engine = reins_engine_start(on_message, repl, &error);
	if (repl->engine == NULL) {
		repl->on_response(reins_response_of_refusal("exception", error->message),
				  repl->data);
		return;
	}
	repl->started = g_get_monotonic_time();
	repl->is_heartbeat = g_str_equal(code, REINS_DO_NOTHING) ||
			     g_str_has_prefix(code, REINS_DO_NOTHING "; ");
	reins_engine_send(repl->engine, REINS_MESSAGE_RUN, ++repl->blocks, code);
}

void
reins_repl_stop(ReinsRepl *repl, const char *kind, const char *message)
{
	if (repl->started == 0 || repl->stop_kind != NULL)
		return;

	repl->stop_kind = kind;
	repl->stop_message = g_strdup(message);
	repl->patience = g_timeout_add(STOP_PATIENCE_MS, on_patience_lost, repl);
	reins_engine_send(repl->engine, REINS_MESSAGE_STOP, 0, "");
	reins_calls_cancel(repl->calls);
}
