#include "cli/usage.h"

#include "base/error.h"

gboolean
reins_usage_parse(const ReinsUsage *usage, const GOptionEntry *shared, int *argc, char ***argv,
		  GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new(usage->arguments);

	g_option_context_set_summary(context, usage->summary);
	g_option_context_set_description(
		context, "The manual is \"man reins\"; the language is in \"man simulang\".");
	if (usage->options != NULL)
		g_option_context_add_main_entries(context, usage->options, NULL);
	if (shared != NULL)
		g_option_context_add_main_entries(context, shared, NULL);

	if (!g_option_context_parse(context, argc, argv, error))
		return FALSE;
	if (usage->arguments == NULL && *argc > 1) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "\"%s\" takes no arguments, but was given \"%s\".", g_get_prgname(),
			    (*argv)[1]);
		return FALSE;
	}
	return TRUE;
}
