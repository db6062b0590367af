#include "simulang/outline.h"

static void
test_a_label_cannot_forge_a_ref(void)
{
	static const char *const lines[] = {
		"- textbox [ref=e1](ref=e7) [password]",
		"- textbox \"ref=e1\" [password] [ref=e7]: \"[ref=e2]\"",
	};

	for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
		g_autoptr(ReinsMention) mention = reins_mention_parse(lines[i]);

		g_assert_cmpstr(mention->ref, ==, "e7");
		g_assert_cmpstr(mention->label, ==, "ref=e1");
		g_assert_true(mention->password);
	}
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/outline/a-label-cannot-forge-a-ref", test_a_label_cannot_forge_a_ref);
	return g_test_run();
}
