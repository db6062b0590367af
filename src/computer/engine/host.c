#include "computer/engine/host.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "computer/engine/rewrite.h"
#include "computer/engine/syntax.h"
#include "control/protocol.h"
#include "simulang/description.h"

/* What a handle is taken to keep alive in reins-computer, so that dropped ones are collected. */
#define HANDLE_BYTES (256 * 1024)

/* Only the runtime calls these, and always with every argument. */
#define HOST_FUNCTION(name)                                                                        \
	static JSValueRef name(JSContextRef context, JSObjectRef function G_GNUC_UNUSED,           \
			       JSObjectRef self G_GNUC_UNUSED, size_t count G_GNUC_UNUSED,         \
			       const JSValueRef arguments[] G_GNUC_UNUSED,                         \
			       JSValueRef *exception G_GNUC_UNUSED)

static ReinsMailbox *mailbox;

gboolean
reins_host_must_stop(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	if (usage.ru_maxrss / 1024 > REINS_ENGINE_MAX_MEGABYTES)
		_exit(REINS_ENGINE_OUT_OF_MEMORY);
	reins_mailbox_collect(mailbox);
	return mailbox->stopping;
}

static guint32
to_id(JSContextRef context, JSValueRef value)
{
	return (guint32)JSValueToNumber(context, value, NULL);
}

HOST_FUNCTION(must_stop)
{
	return JSValueMakeBoolean(context, reins_host_must_stop());
}

HOST_FUNCTION(send_json)
{
	g_autofree char *json = reins_js_to_utf8(context, arguments[2]);

	reins_channel_send(mailbox->channel, to_id(context, arguments[0]),
			   to_id(context, arguments[1]), json);
	return JSValueMakeUndefined(context);
}

HOST_FUNCTION(log_line)
{
	g_autofree char *line = reins_js_to_text(context, arguments[0]);

	reins_channel_send(mailbox->channel, REINS_MESSAGE_LOG, 0, line);
	return JSValueMakeUndefined(context);
}

HOST_FUNCTION(await_answer)
{
	g_autofree ReinsMessage *answer =
		reins_mailbox_await_answer(mailbox, to_id(context, arguments[0]));

	return answer != NULL ? reins_js_parse(context, answer->text)
			      : JSValueMakeUndefined(context);
}

HOST_FUNCTION(set_alarm)
{
	reins_mailbox_set_alarm(mailbox, to_id(context, arguments[0]),
				JSValueToNumber(context, arguments[1], NULL));
	return JSValueMakeUndefined(context);
}

HOST_FUNCTION(weigh_handle)
{
	JSReportExtraMemoryCost(context, HANDLE_BYTES);
	return JSValueMakeUndefined(context);
}

HOST_FUNCTION(units_within)
{
	g_autoptr(JSString) string = JSValueToStringCopy(context, arguments[0], NULL);
	const JSChar *units = JSStringGetCharactersPtr(string);
	const gsize length = JSStringGetLength(string);
	double bytes_left = JSValueToNumber(context, arguments[1], NULL);
	gsize fitting = 0;

	while (fitting < length) {
		const JSChar unit = units[fitting];
		const gboolean is_pair = (unit & 0xFC00) == 0xD800 && fitting + 1 < length;
		bytes_left -= is_pair ? 4 : g_unichar_to_utf8(unit, NULL);
		if (bytes_left < 0)
			break;
		fitting += 1 + is_pair;
	}
	return JSValueMakeNumber(context, (double)fitting);
}

HOST_FUNCTION(compile)
{
	g_autofree char *code = reins_js_to_text(context, arguments[0]);
	gsize offset;
	g_autofree char *mistake = reins_syntax_mistake(context, code, &offset);
	JSObjectRef compiled = JSObjectMake(context, NULL, NULL);

	if (mistake != NULL) {
		code[offset] = '\0';
		reins_js_set(context, compiled, "mistake", reins_js_from_text(context, mistake));
		reins_js_set(context, compiled, "before", reins_js_from_text(context, code));
		return compiled;
	}

	g_autofree char *url = reins_js_to_text(context, arguments[1]);
	g_autofree char *source = reins_rewrite(code);
	const JSValueRef run = reins_js_evaluate(context, source, url, exception);
	if (run != NULL)
		reins_js_set(context, compiled, "run", run);
	reins_js_set(context, compiled, "source", reins_js_from_text(context, source));
	return compiled;
}

static cJSON *
describe_owner(const ReinsOwner *owner)
{
	static const char *const kinds[] = {
		[REINS_MEMBER_ASYNC] = "async",   [REINS_MEMBER_BLOCKING] = "blocking",
		[REINS_MEMBER_GETTER] = "getter", [REINS_MEMBER_FIELD] = "field",
		[REINS_MEMBER_OBJECT] = "object",
	};
	cJSON *described = cJSON_CreateObject();
	cJSON *members = cJSON_AddObjectToObject(described, "members");

	cJSON_AddBoolToObject(described, "isType", owner->is_type);
	for (; owner != NULL; owner = owner->more) {
		for (const ReinsMember *member = owner->members; member->name != NULL; member++)
			cJSON_AddStringToObject(members, member->name, kinds[member->kind]);
	}
	return described;
}

static JSValueRef
describe_constants(JSContextRef context)
{
	static const struct {
		const char *name;
		int value;
	} numbers[] = {
		{ "CALL", REINS_MESSAGE_CALL },
		{ "CANCEL", REINS_MESSAGE_CANCEL },
		{ "RELEASE", REINS_MESSAGE_RELEASE },
		{ "DONE", REINS_MESSAGE_DONE },
		{ "STOPPED", REINS_MESSAGE_STOPPED },
		{ "RESULT_MAX_BYTES", REINS_RESULT_MAX_BYTES },
		{ "LOG_MAX_UNITS", REINS_LOG_MAX_UNITS },
	};
	g_autoptr(cJSON) constants = cJSON_CreateObject();
	cJSON *owners = cJSON_AddObjectToObject(constants, "owners");
	cJSON *absent = cJSON_AddObjectToObject(constants, "absent");

	for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
		cJSON_AddNumberToObject(constants, numbers[i].name, numbers[i].value);
	for (const ReinsOwner *const *owner = reins_owners; *owner != NULL; owner++)
		cJSON_AddItemToObject(owners, (*owner)->name, describe_owner(*owner));
	for (const ReinsAbsentName *each = reins_absent_names; each->name != NULL; each++)
		cJSON_AddStringToObject(absent, each->name, each->advice);

	g_autofree char *json = reins_json_print(constants);
	return reins_js_parse(context, json);
}

JSObjectRef
reins_host_new(JSContextRef context, ReinsMailbox *own_mailbox)
{
	static const struct {
		const char *name;
		JSObjectCallAsFunctionCallback run;
	} functions[] = {
		{ "mustStop", must_stop },
		{ "send", send_json },
		{ "log", log_line },
		{ "awaitAnswer", await_answer },
		{ "setAlarm", set_alarm },
		{ "weighHandle", weigh_handle },
		{ "unitsWithin", units_within },
		{ "compile", compile },
	};
	JSObjectRef host = (JSObjectRef)describe_constants(context);

	mailbox = own_mailbox;
	for (gsize i = 0; i < G_N_ELEMENTS(functions); i++)
		reins_js_set(context, host, functions[i].name,
			     JSObjectMakeFunctionWithCallback(context, NULL, functions[i].run));
	return host;
}
