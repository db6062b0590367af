#include "computer/native/selector.h"

#include <string.h>

#include "base/json.h"

#define FORM "^([a-z]*)\\[name=(\".*\"|'.*')\\](?::nth-match\\(([0-9]+)\\))?$"

static gboolean
fits(const ReinsElement *element, const char *role, const char *name)
{
	return (*role == '\0' || reins_element_is(element, role)) &&
	       g_str_equal(element->name, name);
}

char *
reins_selector_make(const ReinsTree *tree, const ReinsElement *element)
{
	g_autofree char *name = reins_json_quote(element->name);
	guint before = 0, all = 0;

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		const gboolean alike = fits(at, element->role, element->name);
		before += alike && at < element;
		all += alike;
	}
	return all > 1 ? g_strdup_printf("%s[name=%s]:nth-match(%u)", element->role, name,
					 before + 1)
		       : g_strdup_printf("%s[name=%s]", element->role, name);
}

static char *
unquote(const char *quoted)
{
	if (*quoted == '\'')
		return g_strndup(quoted + 1, strlen(quoted) - 2);

	g_autoptr(cJSON) string = reins_json_parse(quoted, strlen(quoted), NULL);
	return g_strdup(cJSON_GetStringValue(string));
}

void
reins_selector_mark(ReinsTree *tree, const char *selector)
{
	g_autoptr(GRegex) form = g_regex_new(FORM, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!g_regex_match(form, selector, 0, &match))
		return;

	g_auto(GStrv) parts = g_match_info_fetch_all(match);
	g_autofree char *name = unquote(parts[2]);
	const guint64 wanted = parts[3] != NULL ? g_ascii_strtoull(parts[3], NULL, 10) : 1;
	guint64 seen = 0;

	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (name != NULL && fits(at, parts[1], name) && ++seen == wanted)
			at->states |= REINS_STATE_MATCHED;
	}
}
