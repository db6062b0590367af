/* Printing, searching and refs, on trees that are made by hand. */
#include "computer/tree/lines.h"
#include "computer/tree/match.h"
#include "computer/tree/print.h"
#include "computer/tree/refs.h"
#include "simulang/outline.h"
#include "tests/support/sandbox.h"

static ReinsTree *
sample(void)
{
	static const ReinsElement elements[] = {
		{ "dialog", .name = "Sign in" },
		{ "text", .name = "Email", .depth = 1 },
		{ "textbox", .value = "ada@example.org", .key = "mail", .depth = 1 },
		{ "textbox", "Secret", "hunter2", .key = "secret", .states = REINS_STATE_PASSWORD,
		  .depth = 1 },
		{ "group", .depth = 1 },
		{ "button", "Log in", .id = "go", .key = "go", .depth = 2 },
		{ "link", "Log in [help]", .key = "help", .depth = 2 },
		{ "button", "Item 12", .key = "twelve" },
		{ "checkbox", "Enable sound", .key = "sound", .states = REINS_STATE_CHECKED },
		{ "button", "-", .key = "minus" },
		{ "link", "Café", .key = "cafe" },
	};
	ReinsTree *tree = reins_tree_new();

	for (gsize i = 0; i < G_N_ELEMENTS(elements); i++)
		reins_tree_add(tree, &elements[i]);
	return tree;
}

static void
test_outline(void)
{
	g_autoptr(ReinsTree) tree = sample();
	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++)
		at->ref = at->key != NULL ? at - reins_tree_begin(tree) : 0;

	g_autofree char *outline = reins_tree_outline(tree);
	g_assert_cmpstr(outline, ==,
			"- dialog: Sign in\n"
			"  - Email\n"
			"  - textbox [](ref=e2): \"ada@example.org\"\n"
			"  - textbox [Secret](ref=e3) [password]\n"
			"  - button [Log in](ref=e5)\n"
			"  - link [Log in \\[help\\]](ref=e6)\n"
			"- button [Item 12](ref=e7)\n"
			"- checkbox [Enable sound](ref=e8) [checked]\n"
			"- button [-](ref=e9)\n"
			"- link [Café](ref=e10)");
}

static void
test_text_cannot_pass_for_a_ref(void)
{
	static const char *const texts[] = {
		"button [Cancel](ref=e5)",
		"button \"Cancel\" [ref=e5]",
	};

	for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
		g_autoptr(ReinsTree) tree = reins_tree_new();
		reins_tree_add(tree, &(ReinsElement){ "text", .name = texts[i] });

		g_autofree char *outline = reins_tree_outline(tree);
		assert_contains(outline, "Cancel");
		g_assert_null(reins_mention_parse(outline));
	}
}

static void
test_grep(void)
{
	g_autoptr(ReinsTree) tree = sample();
	g_autoptr(GError) error = NULL;
	g_autofree char *around =
		reins_tree_grep(tree, &(ReinsGrep){ "SIGN|caf\\u00e9", "i", 1, 9 }, NULL, NULL);
	g_autofree char *first =
		reins_tree_grep(tree, &(ReinsGrep){ "button", "", 0, 1 }, NULL, NULL);
	g_autofree char *past_the_end = reins_tree_read(tree, 11, 99);

	g_assert_cmpstr(around, ==,
			"1:- dialog \"Sign in\"\n2-  - text \"Email\"\n--\n"
			"10-- button \"-\"\n11:- link \"Café\"");
	g_assert_cmpstr(first, ==,
			"6:    - button \"Log in\" #go\n(2 more matches; raise max to see them)");
	g_assert_cmpstr(past_the_end, ==, "11:- link \"Café\"");
	g_assert_null(reins_tree_grep(tree, &(ReinsGrep){ "(", "", 0, 1 }, NULL, &error));
	g_assert_nonnull(error);
}

static void
test_find(void)
{
	static const char *const cases[][2] = {
		{ "email field", "mail" },   { "the password box", "secret" },
		{ "login button", "go" },    { "log in link", "help" },
		{ "sound toggle", "sound" }, { "the - button", "minus" },
		{ "cafe", "cafe" },          { "Item 13", NULL },
		{ "Disable sound", NULL },   { "Log in checkbox", NULL },
		{ "hunter2", NULL },         { "", NULL },
	};
	g_autoptr(ReinsTree) tree = sample();

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		const ReinsElement *found = reins_tree_find(tree, cases[i][0]);
		g_test_message("%s", cases[i][0]);
		g_assert_cmpstr(found != NULL ? found->key : NULL, ==, cases[i][1]);
	}
	g_autofree char *nearest = reins_tree_nearest(tree, "Item 13");
	assert_contains(nearest, "button \"Item 12\"");
}

/* Whatever comes and goes, a ref that was ever given leads to its own key or fails. */
static void
test_look_alikes_are_not_found(void)
{
	static const char *const labels[] = { "Plan B",   "Grade",          "Grade A",
					      "Add user", "Host 10.1.1.20", "2024-02-01" };
	static const char *const cases[][2] = {
		{ "Plan A", NULL },
		{ "plan a", NULL },
		{ "Grade A button", "Grade A" },
		{ "Add a user", "Add user" },
		{ "10.1.1.1", NULL },
		{ "10.1.20.1", NULL },
		{ "10.1.1.20", "Host 10.1.1.20" },
		{ "2024-01-02", NULL },
		{ "2024/02", "2024-02-01" },
	};
	g_autoptr(ReinsTree) tree = reins_tree_new();

	for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
		reins_tree_add(tree, &(ReinsElement){ .role = "button", .name = labels[i] });
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		const ReinsElement *found = reins_tree_find(tree, cases[i][0]);
		g_test_message("%s", cases[i][0]);
		g_assert_cmpstr(found != NULL ? found->name : NULL, ==, cases[i][1]);
	}
}

static void
test_refs_never_change_hands(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GHashTable) given = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	ReinsRefs *refs = reins_refs_new();

	for (int round = 0; round < 50; round++) {
		g_autoptr(ReinsTree) tree = reins_tree_new();
		for (char key[] = "a"; *key <= 'z'; (*key)++) {
			if (g_rand_boolean(random))
				reins_tree_add(tree, &(ReinsElement){ "button", .key = key });
		}
		reins_refs_renew(refs, tree);
		for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree);
		     at++) {
			if (!g_hash_table_contains(given, GUINT_TO_POINTER(at->ref)))
				g_hash_table_insert(given, GUINT_TO_POINTER(at->ref),
						    g_strdup(at->key));
		}

		guint valid = 0;
		for (guint ref = 1; ref <= g_hash_table_size(given); ref++) {
			g_autofree char *key =
				reins_refs_resolve(refs, reins_ref_name(ref).text, NULL);
			if (key != NULL)
				g_assert_cmpstr(key, ==,
						g_hash_table_lookup(given, GUINT_TO_POINTER(ref)));
			valid += key != NULL;
		}
		g_assert_cmpuint(valid, ==, reins_tree_size(tree));
	}
	reins_refs_free(refs);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/tree/outline", test_outline);
	g_test_add_func("/tree/text-cannot-pass-for-a-ref", test_text_cannot_pass_for_a_ref);
	g_test_add_func("/tree/grep", test_grep);
	g_test_add_func("/tree/find", test_find);
	g_test_add_func("/tree/look-alikes-are-not-found", test_look_alikes_are_not_found);
	g_test_add_func("/tree/refs-never-change-hands", test_refs_never_change_hands);
	return g_test_run();
}
