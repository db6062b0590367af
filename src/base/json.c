#include "base/json.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

/* JSON on its way to cJSON, with what that would lose put into forms that it keeps. */
typedef struct {
	const char *at;
	const char *end;
	GString *json;
	GString *numbers; /* the spelling of each, in order, each ended by a NUL */
} Shield;

/* The UTF-16 unit of the \uXXXX at @at, or -1 if there is none. */
static int
escaped_unit(const char *at, const char *end)
{
	if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
		return -1;

	int unit = 0;
	for (int i = 2; i < 6; i++) {
		if (!g_ascii_isxdigit(at[i]))
			return -1;
		unit = unit << 4 | g_ascii_xdigit_value(at[i]);
	}
	return unit;
}

static void
shield_copy(Shield *shield, gssize length)
{
	length = MIN(length, shield->end - shield->at);
	g_string_append_len(shield->json, shield->at, length);
	shield->at += length;
}

static void
shield_escape(Shield *shield)
{
	const int unit = escaped_unit(shield->at, shield->end);

	if ((unit & 0xFC00) == 0xD800 &&
	    (escaped_unit(shield->at + 6, shield->end) & 0xFC00) == 0xDC00) {
		shield_copy(shield, 12);
	} else if (unit == 0 || (unit & 0xF800) == 0xD800) {
		reins_text_append(shield->json, unit);
		shield->at += 6;
	} else {
		shield_copy(shield, 2);
	}
}

static void
shield_string(Shield *shield)
{
	shield_copy(shield, 1);
	while (shield->at < shield->end && *shield->at != '"') {
		const char *stop = shield->at;
		while (stop < shield->end && *stop != '"' && *stop != '\\')
			stop++;
		shield_copy(shield, stop - shield->at);
		if (stop < shield->end && *stop == '\\')
			shield_escape(shield);
	}
	shield_copy(shield, 1);
}

static gboolean
shield_skip(Shield *shield, const char *choices)
{
	if (shield->at == shield->end || strchr(choices, *shield->at) == NULL)
		return FALSE;
	shield->at++;
	return TRUE;
}

static gboolean
shield_skip_digits(Shield *shield)
{
	const char *start = shield->at;
	while (shield->at < shield->end && g_ascii_isdigit(*shield->at))
		shield->at++;
	return shield->at > start;
}

static void
shield_number(Shield *shield)
{
	const char *start = shield->at;

	shield_skip(shield, "-");
	gboolean valid = shield_skip(shield, "0") || shield_skip_digits(shield);
	if (shield_skip(shield, "."))
		valid &= shield_skip_digits(shield);
	if (shield_skip(shield, "eE")) {
		shield_skip(shield, "+-");
		valid &= shield_skip_digits(shield);
	}
	g_string_append(shield->json, valid ? "0 " : "?");
	g_string_append_len(shield->numbers, start, shield->at - start);
	g_string_append_c(shield->numbers, '\0');
}

/* cJSON frees and copies the valuestring of any item, so a number's can hold its spelling. */
static void
restore_numbers(cJSON *item, const char **spellings)
{
	for (; item != NULL; item = item->next) {
		if (cJSON_IsNumber(item)) {
			const gsize size = strlen(*spellings) + 1;
			cJSON_SetNumberHelper(item, g_ascii_strtod(*spellings, NULL));
			item->valuestring = memcpy(cJSON_malloc(size), *spellings, size);
			*spellings += size;
		}
		restore_numbers(item->child, spellings);
	}
}

cJSON *
reins_json_parse(const char *json, gsize length, GError **error)
{
	g_autoptr(GString) shielded = g_string_sized_new(length);
	g_autoptr(GString) numbers = g_string_new(NULL);
	cJSON *value = NULL;

	if (length > 0 && memchr(json, '\0', length) == NULL) {
		Shield shield = { json, json + length, shielded, numbers };
		while (shield.at < shield.end) {
			if (*shield.at == '"')
				shield_string(&shield);
			else if (*shield.at == '-' || g_ascii_isdigit(*shield.at))
				shield_number(&shield);
			else
				g_string_append_c(shielded, *shield.at++);
		}
		value = cJSON_ParseWithLengthOpts(shielded->str, shielded->len + 1, NULL, TRUE);
	}
	if (value == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "not JSON, or nested more than %d deep", CJSON_NESTING_LIMIT);
		return NULL;
	}

	const char *spellings = numbers->str;
	restore_numbers(value, &spellings);
	return value;
}

static void
print_character(GString *out, gunichar character)
{
	static const char plain[] = "\"\\\n\r\t";
	const char *special =
		character > 0 && character < 0x80 ? strchr(plain, (int)character) : NULL;

	if (special != NULL) {
		g_string_append_c(out, '\\');
		g_string_append_c(out, "\"\\nrt"[special - plain]);
	} else if (character >= REINS_TEXT_BAD_BYTE) {
		g_string_append(out, "\\ufffd");
	} else if (reins_text_is_inert(character)) {
		g_string_append_unichar(out, character);
	} else {
		g_string_append_printf(out, "\\u%04x", character);
	}
}

static void
print_string(GString *out, const char *text)
{
	g_string_append_c(out, '"');
	while (*text != '\0') {
		const char *run = text;
		while (g_ascii_isprint(*text) && *text != '"' && *text != '\\')
			text++;
		g_string_append_len(out, run, text - run);
		if (*text != '\0')
			print_character(out, reins_text_next(&text));
	}
	g_string_append_c(out, '"');
}

static void
print_number(GString *out, const cJSON *number)
{
	char spelling[G_ASCII_DTOSTR_BUF_SIZE];

	if (number->valuestring != NULL) {
		g_string_append(out, number->valuestring);
	} else if (!isfinite(number->valuedouble)) {
		g_string_append(out, "null");
	} else {
		g_ascii_formatd(spelling, sizeof spelling, "%.15g", number->valuedouble);
		if (g_ascii_strtod(spelling, NULL) != number->valuedouble)
			g_ascii_dtostr(spelling, sizeof spelling, number->valuedouble);
		g_string_append(out, spelling);
	}
}

static void
print_line_break(GString *out, gboolean indented, int depth)
{
	if (!indented)
		return;
	g_string_append_c(out, '\n');
	for (int i = 0; i < depth; i++)
		g_string_append(out, "  ");
}

static void print_value(GString *out, const cJSON *value, gboolean indented, int depth);

static void
print_container(GString *out, const cJSON *container, gboolean indented, int depth)
{
	const gboolean object = cJSON_IsObject(container);

	g_string_append_c(out, object ? '{' : '[');
	for (const cJSON *item = container->child; item != NULL; item = item->next) {
		print_line_break(out, indented, depth + 1);
		if (object) {
			print_string(out, item->string);
			g_string_append(out, indented ? ": " : ":");
		}
		print_value(out, item, indented, depth + 1);
		if (item->next != NULL)
			g_string_append_c(out, ',');
		else
			print_line_break(out, indented, depth);
	}
	g_string_append_c(out, object ? '}' : ']');
}

static void
print_value(GString *out, const cJSON *value, gboolean indented, int depth)
{
	if (cJSON_IsString(value))
		print_string(out, value->valuestring);
	else if (cJSON_IsNumber(value))
		print_number(out, value);
	else if (cJSON_IsBool(value))
		g_string_append(out, cJSON_IsTrue(value) ? "true" : "false");
	else if (cJSON_IsArray(value) || cJSON_IsObject(value))
		print_container(out, value, indented, depth);
	else if (cJSON_IsRaw(value))
		g_string_append(out, value->valuestring);
	else
		g_string_append(out, "null");
}

char *
reins_json_print(const cJSON *value)
{
	GString *out = g_string_new(NULL);
	print_value(out, value, FALSE, 0);
	return g_string_free(out, FALSE);
}

char *
reins_json_print_indented(const cJSON *value)
{
	GString *out = g_string_new(NULL);
	print_value(out, value, TRUE, 0);
	return g_string_free(out, FALSE);
}

char *
reins_json_quote(const char *text)
{
	GString *out = g_string_new(NULL);
	print_string(out, text);
	return g_string_free(out, FALSE);
}

const cJSON *
reins_json_member(const cJSON *object, const char *name)
{
	const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
	return cJSON_IsNull(member) ? NULL : member;
}

const char *
reins_json_string(const cJSON *object, const char *name, const char *otherwise)
{
	const cJSON *member = reins_json_member(object, name);
	return cJSON_IsString(member) ? member->valuestring : otherwise;
}

double
reins_json_number(const cJSON *object, const char *name, double otherwise)
{
	const cJSON *member = reins_json_member(object, name);
	return cJSON_IsNumber(member) ? member->valuedouble : otherwise;
}

gboolean
reins_json_is_true(const cJSON *object, const char *name)
{
	return cJSON_IsTrue(reins_json_member(object, name));
}

void
reins_json_add_copy(cJSON *to, const char *name, const cJSON *value)
{
	if (value != NULL)
		cJSON_AddItemToObject(to, name, cJSON_Duplicate(value, TRUE));
}
