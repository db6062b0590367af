#include <string.h>

#include "base/credential.h"

static void
test_every_quotation_is_masked(void)
{
	g_autoptr(GString) answer = g_string_new_len("\0", 1);
	g_autoptr(GString) wanted = g_string_new_len("\0", 1);

	for (int i = 0; i < 100; i++) {
		g_string_append(answer, "made-up-key, ");
		g_string_append(wanted, "[key], ");
	}
	g_autoptr(GString) masked =
		reins_credential_mask("made-up-key", "[key]", answer->str, answer->len);
	g_assert_cmpmem(masked->str, masked->len, wanted->str, wanted->len);
}

static void
test_what_a_header_cannot_hold(void)
{
	static const char *const keys[] = { "", "a b", "a\r\nHost: b", "a\n", "\xff" };

	g_assert_true(reins_credential_check("sapi_a-Z.0/+=", "KEY", NULL));
	for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
		g_autoptr(GError) error = NULL;
		g_assert_false(reins_credential_check(keys[i], "KEY", &error));
		g_assert_true(g_str_has_prefix(error->message, "KEY holds"));
	}
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/credential/every-quotation-is-masked", test_every_quotation_is_masked);
	g_test_add_func("/credential/what-a-header-cannot-hold", test_what_a_header_cannot_hold);
	return g_test_run();
}
