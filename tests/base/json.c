#include <string.h>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

static void
assert_reprints(const char *json, const char *expected)
{
	g_autoptr(cJSON) value = reins_json_parse(json, strlen(json), NULL);
	g_assert_nonnull(value);
	g_autofree char *printed = reins_json_print(value);
	g_assert_cmpstr(printed, ==, expected);
}

static void
test_strings_survive(void)
{
	assert_reprints("\"a\\u0000b\"", "\"a\\u0000b\"");
	assert_reprints("{\"k\\u0000\":\"\\ud800x\\uDC00\"}", "{\"k\\u0000\":\"\\ud800x\\udc00\"}");
	assert_reprints("\"\\ud83d\\ude00 \\\\u0000 \\\"7\"", "\"😀 \\\\u0000 \\\"7\"");
	assert_reprints("\"\x7f\xc2\x9b\xff\"", "\"\\u007f\\u009b\\ufffd\"");
}

static void
test_numbers_keep_their_spelling(void)
{
	const char *json =
		"[12345678901234567890,1.0,-0,1e400,1E-7,{\"a\":[0.1,\"2\",3]},"
		"0.10000000000000000000000000000000000000000000000000000000000000000001]";
	assert_reprints(json, json);

	g_autoptr(cJSON) object = reins_json_parse("{\"n\":-2.5e1}", 12, NULL);
	g_assert_cmpfloat(reins_json_number(object, "n", 0), ==, -25);
}

static void
test_malformed_is_refused(void)
{
	g_autofree char *opening = g_strnfill(1001, '[');
	g_autofree char *closing = g_strnfill(1001, ']');
	g_autofree char *deep = g_strconcat(opening, closing, NULL);
	const char *const texts[] = { "",    "-",   "01",   "1.",   "1e", "1 2",
				      "[1,", "\"a", "\"\\", "{} x", deep };

	for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
		g_autoptr(GError) error = NULL;
		g_assert_null(reins_json_parse(texts[i], strlen(texts[i]), &error));
		g_assert_error(error, REINS_ERROR, REINS_ERROR_INVALID);
	}
}

static void
test_indented(void)
{
	const char *json = "{\"a\":[1,{}],\"b\":[]}";
	g_autoptr(cJSON) value = reins_json_parse(json, strlen(json), NULL);
	g_autofree char *printed = reins_json_print_indented(value);
	g_assert_cmpstr(printed, ==, "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
}

static void
test_any_string_round_trips(void)
{
	static const guint16 awkward[] = { 0,    '"',  '\\',   'u',    '0',    '\n',
					   0x1B, 0x9B, 0xD800, 0xDBFF, 0xDC00, 0xDFFF };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 5000; round++) {
		guint16 units[12];
		for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
			units[i] = g_rand_boolean(random)
					   ? g_rand_int(random)
					   : awkward[g_rand_int(random) % G_N_ELEMENTS(awkward)];
		g_autofree char *text = reins_text_from_utf16(units, G_N_ELEMENTS(units));
		g_autofree char *literal = reins_json_quote(text);
		g_assert_true(g_utf8_validate(literal, -1, NULL));

		g_autoptr(cJSON) value = reins_json_parse(literal, strlen(literal), NULL);
		gsize length;
		g_autofree guint16 *back =
			reins_text_to_utf16(cJSON_GetStringValue(value), &length);
		g_assert_cmpmem(back, length * 2, units, sizeof units);
	}
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/json/strings-survive", test_strings_survive);
	g_test_add_func("/json/numbers-keep-their-spelling", test_numbers_keep_their_spelling);
	g_test_add_func("/json/malformed-is-refused", test_malformed_is_refused);
	g_test_add_func("/json/indented", test_indented);
	g_test_add_func("/json/any-string-round-trips", test_any_string_round_trips);
	return g_test_run();
}
