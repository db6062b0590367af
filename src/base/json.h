/*
 * cJSON, made lossless. Alone it cuts strings at \u0000, refuses lone surrogates and respells
 * numbers, so all JSON is read and written here. Strings in a tree are text (base/text.h).
 */
#pragma once

#include <cJSON.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* NULL, with @error set, unless @json is one value nested at most 1,000 deep. */
cJSON *reins_json_parse(const char *json, gsize length, GError **error);

/* A parsed number prints as it was spelled, so replace one rather than set its value. */
char *reins_json_print(const cJSON *value);
char *reins_json_print_indented(const cJSON *value);
/* @text as a literal of both JSON and JavaScript. */
char *reins_json_quote(const char *text);

/* Borrowed members of @object, which may be NULL. Absent, null and mistyped are all alike. */
const cJSON *reins_json_member(const cJSON *object, const char *name);
const char *reins_json_string(const cJSON *object, const char *name, const char *otherwise);
double reins_json_number(const cJSON *object, const char *name, double otherwise);
gboolean reins_json_is_true(const cJSON *object, const char *name);

/* Gives @to a copy of @value as its member @name, unless @value is NULL. */
void reins_json_add_copy(cJSON *to, const char *name, const cJSON *value);
