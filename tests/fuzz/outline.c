/* Any line can be read as an outline's, and no label, however it is spelled, can forge a ref. */
#include "simulang/outline.h"

#include "computer/tree/print.h"
#include "tests/fuzz/fuzz.h"

static void
assert_read_back(const char *line)
{
	g_autoptr(ReinsMention) mention = reins_mention_parse(line);

	g_assert_nonnull(mention);
	g_assert_cmpstr(mention->ref, ==, "e7");
	g_assert_cmpstr(mention->role, ==, "textbox");
	g_assert_true(mention->password);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = reins_text_from_bytes(data, size);
	g_autoptr(ReinsMention) mention = reins_mention_parse(text);
	g_autoptr(ReinsTree) tree = reins_tree_new();

	reins_tree_add(tree, &(ReinsElement){ .role = "textbox",
					      .name = text,
					      .id = size % 2 ? text : NULL,
					      .ref = 7,
					      .states = REINS_STATE_PASSWORD });

	g_autofree char *raw = reins_tree_print(tree);
	g_autofree char *outline = reins_tree_outline(tree);
	assert_read_back(raw);
	assert_read_back(outline);
	return 0;
}
