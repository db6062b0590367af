#include <string.h>

#include "base/text.h"

static void
test_controls_become_visible(void)
{
	const char *text = "a\x1b[2J\xC0\x80\xc2\x9b\xff\xED\xA0\x80é\r\n\tb\r";
	g_autofree char *lines = reins_text_visible(text);
	g_autofree char *line = reins_text_visible_line("a\n\tb");

	g_assert_cmpstr(lines, ==, "a\\x1b[2J\\x00\\u009b\\xff\\ud800é\n\tb\\r");
	g_assert_cmpstr(line, ==, "a\\n\\tb");
}

static void
test_any_bytes_become_inert(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	for (int round = 0; round < 20000; round++) {
		char bytes[9] = { 0 };
		for (gsize i = 0; i < sizeof bytes - 1; i++)
			bytes[i] = (char)g_rand_int_range(random, 1, 256);
		g_autofree char *visible = reins_text_visible_line(bytes);
		g_assert_true(g_utf8_validate(visible, -1, NULL));
		for (const char *at = visible; *at != '\0'; at = g_utf8_next_char(at))
			g_assert_false(g_unichar_iscntrl(g_utf8_get_char(at)));
	}
}

static void
test_bytes_keep_their_nuls(void)
{
	g_autofree char *text = reins_text_from_bytes("a\0b\xff", 4);
	g_autoptr(GBytes) bytes = reins_text_to_bytes(text);

	g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "a\0b\xEF\xBF\xBD",
			6);
}

static void
test_characters_are_not_bytes(void)
{
	g_autofree char *folded = reins_text_fold("CAFÉ\xff");

	g_assert_cmpstr(folded, ==, "café\xEF\xBF\xBD");
	g_assert_cmpstr(reins_text_skip("é\xC0\x80机z", 3), ==, "z");
	g_assert_cmpstr(reins_text_skip("é", 3), ==, "");
	g_assert_cmpint(reins_text_width("e\xCC\x81机"), ==, 3);
}

static void
test_saved_files(void)
{
	const char *saved = "\xEF\xBB\xBF"
			    "a\r\nb\r\n";
	g_autofree char *text = reins_text_from_saved(saved, strlen(saved), NULL);
	g_assert_cmpstr(text, ==, "a\nb\n");

	g_autoptr(GError) error = NULL;
	g_assert_null(reins_text_from_saved("a\n\xE9", 3, &error));
	g_assert_cmpstr(error->message, ==, "line 2 is not UTF-8 text; save it as UTF-8");

	g_clear_error(&error);
	g_assert_null(reins_text_from_saved("\xFF\xFE"
					    "1\0",
					    4, &error));
	g_assert_cmpstr(error->message, ==, "it is UTF-16; save it as UTF-8");
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/text/controls-become-visible", test_controls_become_visible);
	g_test_add_func("/text/any-bytes-become-inert", test_any_bytes_become_inert);
	g_test_add_func("/text/bytes-keep-their-nuls", test_bytes_keep_their_nuls);
	g_test_add_func("/text/characters-are-not-bytes", test_characters_are_not_bytes);
	g_test_add_func("/text/saved-files", test_saved_files);
	return g_test_run();
}
