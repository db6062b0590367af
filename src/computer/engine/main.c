/* reins-engine: the process in which a lease's JavaScript runs, so that it can die alone. */
#include <jsc/jsc.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "computer/engine/host.h"
#include "computer/script.h"

#define WATCHDOG_SECONDS 0.01

typedef struct {
	JSGlobalContextRef context;
	JSValueRef runtime; /* what runtime.js returns */
	ReinsMailbox *mailbox;
} Engine;

static bool
on_watchdog(JSContextRef context, void *data)
{
	/* Unless it is set again, it never comes back. */
	JSContextGroupSetExecutionTimeLimit(JSContextGetGroup(context), WATCHDOG_SECONDS,
					    on_watchdog, data);
	return reins_host_must_stop();
}

static void
tell_runtime(const Engine *engine, const char *event, guint32 id, JSValueRef detail)
{
	JSContextRef context = engine->context;
	const JSValueRef arguments[] = { JSValueMakeNumber(context, id), detail };
	JSObjectRef handler = (JSObjectRef)reins_js_get(context, engine->runtime, event);

	JSObjectCallAsFunction(context, handler, NULL, detail != NULL ? 2 : 1, arguments, NULL);
}

static void
finish_stopping(const Engine *engine)
{
	/* A stop that came after an await stays pending, and would end the next thing to run. */
	while (reins_js_evaluate(engine->context, "(() => 0)()", "runtime", NULL) == NULL)
		continue;
	engine->mailbox->stopping = FALSE;
	reins_mailbox_drop_alarms(engine->mailbox);
	tell_runtime(engine, "onStop", 0, NULL);
}

static gboolean
on_ready(gpointer data)
{
	const Engine *engine = data;
	ReinsMailbox *mailbox = engine->mailbox;
	g_autofree ReinsMessage *message = g_queue_pop_head(&mailbox->inbox);

	if (message != NULL && message->kind == REINS_MESSAGE_RUN)
		tell_runtime(engine, "onRun", message->id,
			     reins_js_from_text(engine->context, message->text));
	else if (message != NULL)
		tell_runtime(engine, "onAnswer", message->id,
			     reins_js_parse(engine->context, message->text));

	const gint64 now = g_get_monotonic_time();
	guint32 alarm;
	while (!mailbox->stopping && (alarm = reins_mailbox_take_alarm(mailbox, now)) != 0)
		tell_runtime(engine, "onAlarm", alarm, NULL);

	if (mailbox->stopping)
		finish_stopping(engine);
	return G_SOURCE_CONTINUE;
}

/* The scripts share one scope, which blocks cannot see into. */
static JSValueRef
load_runtime(JSGlobalContextRef context, JSValueRef host)
{
	static const char *const scripts[] = {
		"engine/builtins.js", "engine/inspect.js", "engine/result.js",
		"engine/console.js",  "engine/timers.js",  "engine/vocabulary.js",
		"engine/abort.js",    "engine/pragma.js",  "engine/scope.js",
		"engine/errors.js",   "engine/runtime.js",
	};
	g_autoptr(GString) code = g_string_new("(host => { 'use strict';\n");
	JSValueRef exception = NULL;

	for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++)
		g_string_append(code, reins_script(scripts[i]));
	g_string_append(code, "return runtime; })");

	JSValueRef runtime = reins_js_evaluate(context, code->str, "runtime", &exception);
	if (runtime != NULL)
		runtime = JSObjectCallAsFunction(context, (JSObjectRef)runtime, NULL, 1, &host,
						 &exception);
	if (runtime == NULL)
		g_error("the runtime does not load: %s", reins_js_to_text(context, exception));
	JSValueProtect(context, runtime);
	JSGlobalContextSetUnhandledRejectionCallback(
		context, (JSObjectRef)reins_js_get(context, runtime, "onUnhandledRejection"), NULL);
	return runtime;
}

int
main(void)
{
	struct stat channel;
	if (fstat(REINS_CHANNEL_FD, &channel) != 0 || !S_ISSOCK(channel.st_mode)) {
		g_printerr("reins-engine is a part of reins-computer, which starts it.\n");
		return 2;
	}

	/* Otherwise the watchdog cannot end some loops once they have been optimised. */
	jsc_options_set_boolean("usePollingTraps", TRUE);
	/* Collects sooner and gives memory back, which halves the heap and costs no speed. */
	jsc_options_set_boolean("forceMiniVMMode", TRUE);
	/* The engine's timers, those that report dropped handles too, shun the global context. */
	GMainContext *loop = g_main_context_new();
	g_main_context_push_thread_default(loop);

	Engine engine = { .context = JSGlobalContextCreate(NULL) };
	engine.mailbox = reins_mailbox_new(REINS_CHANNEL_FD, on_ready, &engine);
	engine.runtime =
		load_runtime(engine.context, reins_host_new(engine.context, engine.mailbox));
	JSContextGroupSetExecutionTimeLimit(JSContextGetGroup(engine.context), WATCHDOG_SECONDS,
					    on_watchdog, NULL);
	for (;;)
		g_main_context_iteration(loop, TRUE);
}
