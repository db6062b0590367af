/* "reins keys": the console's command table, with the user's own keys. */
#include <stdio.h>

#include "cli/command.h"
#include "cli/usage.h"
#include "ui/commands/table.h"
#include "ui/keys/keymap.h"

static void
print_bindings(const ReinsKeymap *keymap)
{
	const ReinsCommandGroup *group = NULL;
	const ReinsBinding *binding;

	for (guint i = 0; (binding = reins_keymap_at(keymap, i)) != NULL; i++) {
		g_autofree char *usage = reins_binding_usage(binding);
		g_autofree char *keys = reins_binding_keys(binding);

		if (binding->group != group)
			printf("%s%s\n", group != NULL ? "\n" : "", binding->group->title);
		group = binding->group;
		printf("  %-26s %-22s %s\n", usage, keys, binding->command->summary);
	}
}

ReinsExit
reins_cli_keys(int argc, char **argv)
{
	const ReinsUsage usage = { NULL, "List the console's commands and their keys.", NULL };
	g_autoptr(GError) error = NULL;

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, &error))
		return reins_cli_fail(error);

	g_autoptr(ReinsSettings) settings = reins_settings_load(&error);
	g_autoptr(ReinsKeymap) keymap =
		settings != NULL
			? reins_keymap_new(reins_command_table, settings, (ReinsPowers)~0U, &error)
			: NULL;
	if (keymap == NULL)
		return reins_cli_fail(error);
	print_bindings(keymap);
	return REINS_EXIT_DONE;
}
