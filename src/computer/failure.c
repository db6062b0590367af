#include "computer/failure.h"

typedef struct {
	cJSON *failure;
} ReinsFailurePrivate;

static void
reins_failure_private_init(ReinsFailurePrivate *private)
{
	private->failure = NULL;
}

static void
reins_failure_private_copy(const ReinsFailurePrivate *source, ReinsFailurePrivate *copy)
{
	copy->failure = cJSON_Duplicate(source->failure, TRUE);
}

static void
reins_failure_private_clear(ReinsFailurePrivate *private)
{
	cJSON_Delete(private->failure);
}

static GQuark reins_failure_quark(void);
G_DEFINE_EXTENDED_ERROR(ReinsFailure, reins_failure)

void
reins_failure_take(GError **error, cJSON *failure)
{
	const char *hint = reins_json_string(failure, "hint", NULL);
	GError *made = g_error_new(reins_failure_quark(), 0, "%s (%s)%s%s",
				   reins_json_string(failure, "message", ""),
				   reins_json_string(failure, "code", ""), hint != NULL ? ". " : "",
				   hint != NULL ? hint : "");

	reins_failure_get_private(made)->failure = failure;
	g_propagate_error(error, made);
}

void
reins_failure_set(GError **error, const char *code, const char *hint, const char *format, ...)
{
	cJSON *failure = cJSON_CreateObject();
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	cJSON_AddStringToObject(failure, "code", code);
	cJSON_AddStringToObject(failure, "message", message);
	cJSON_AddFalseToObject(failure, "retryable");
	if (hint != NULL)
		cJSON_AddStringToObject(failure, "hint", hint);
	reins_failure_take(error, failure);
}

const cJSON *
reins_failure_of(const GError *error)
{
	return error != NULL && error->domain == reins_failure_quark()
		       ? reins_failure_get_private(error)->failure
		       : NULL;
}

gboolean
reins_failure_is_among(const GError *error, const char *const *codes)
{
	return g_strv_contains(codes, reins_json_string(reins_failure_of(error), "code", ""));
}
