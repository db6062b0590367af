#include "simulang/description.h"

#include <string.h>

#include "simulang/owners/owners.h"

const ReinsOwner *const reins_owners[] = {
	&reins_globals_owner,  &reins_machine_owner, &reins_browser_owner,  &reins_page_owner,
	&reins_app_owner,      &reins_window_owner,  &reins_snapshot_owner, &reins_ui_element_owner,
	&reins_computer_owner, &reins_client_owner,  &reins_activity_owner, NULL,
};

const ReinsOwner *
reins_owner_find(const char *name)
{
	const ReinsOwner *const *owner = reins_owners;

	while (*owner != NULL && g_strcmp0((*owner)->name, name) != 0)
		owner++;
	return *owner;
}

const ReinsMember *
reins_member_find(const ReinsOwner *owner, const char *name)
{
	for (const ReinsMember *member = owner->members; member->name != NULL; member++) {
		if (g_str_equal(member->name, name))
			return member;
	}
	return owner->more != NULL ? reins_member_find(owner->more, name) : NULL;
}

char *
reins_member_full_name(const ReinsOwner *owner, const ReinsMember *member)
{
	return g_strconcat(owner->name, *owner->name != '\0' ? "." : "", member->name, NULL);
}

static void
append_names(GString *out, const ReinsParameter *parameters, gboolean positional)
{
	gboolean any = FALSE;

	for (const ReinsParameter *each = parameters; each != NULL && each->name != NULL; each++) {
		if (each->positional != positional)
			continue;
		if (out->len > 0 && out->str[out->len - 1] != '(')
			g_string_append(out, ", ");
		if (!positional && !any)
			g_string_append(out, "{ ");
		g_string_append_printf(out, "%s%s", each->name, each->required ? "" : "?");
		any = TRUE;
	}
	if (!positional && any)
		g_string_append(out, " }");
}

char *
reins_member_signature(const ReinsOwner *owner, const ReinsMember *member)
{
	g_autofree char *name = reins_member_full_name(owner, member);
	GString *out = g_string_new(name);

	if (member->kind == REINS_MEMBER_ASYNC || member->kind == REINS_MEMBER_BLOCKING) {
		g_string_append_c(out, '(');
		append_names(out, member->parameters, TRUE);
		append_names(out, member->parameters, FALSE);
		g_string_append_c(out, ')');
	}
	return g_string_free(out, FALSE);
}

char *
reins_member_advice_on_sai(const ReinsMember *member)
{
	if (member == NULL || member->on_sai == NULL)
		return NULL;
	return g_strdup_printf("Sai has no %s: use %s", member->name, member->on_sai);
}

char *
reins_error_advice_on_sai(const char *message)
{
	g_autoptr(GRegex) wording = g_regex_new(
		"(?|(\\w+)'? is not defined|Can't find variable: (\\w+))", G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *name =
		g_regex_match(wording, message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;

	return name != NULL
		       ? reins_member_advice_on_sai(reins_member_find(&reins_globals_owner, name))
		       : NULL;
}

static char *
list_choices(const char *choices)
{
	g_auto(GStrv) words = g_strsplit(choices, "|", -1);
	GString *out = g_string_new(NULL);

	for (char **word = words; *word != NULL; word++) {
		if (word != words)
			g_string_append(out, word[1] != NULL ? ", " : " or ");
		g_string_append_printf(out, "'%s'", *word);
	}
	return g_string_free(out, FALSE);
}

char *
reins_parameter_expectation(const ReinsParameter *parameter)
{
	static const char *const words[] = {
		[REINS_VALUE_STRING] = "a string",
		[REINS_VALUE_NUMBER] = "a number",
		[REINS_VALUE_AMOUNT] = "a number from 0 up",
		[REINS_VALUE_BOOLEAN] = "true or false",
		[REINS_VALUE_STRINGS] = "an array of strings",
		[REINS_VALUE_STRING_MAP] = "an object of strings",
		[REINS_VALUE_STRING_OR_NUMBER] = "a string or a number",
		[REINS_VALUE_REF] = "a ref such as 'e5'",
		[REINS_VALUE_PATTERN] = "a RegExp or a string",
		[REINS_VALUE_FUNCTION] = "a function's source",
		[REINS_VALUE_OBJECT] = "",
		[REINS_VALUE_OBJECTS] = "an array of ",
		[REINS_VALUE_ONE_OR_MORE] = "one, or an array, of ",
	};

	if (parameter->choices != NULL)
		return list_choices(parameter->choices);
	if (parameter->type == REINS_VALUE_HANDLES)
		return g_strconcat("an array of ", parameter->handle_type, "s", NULL);
	if (parameter->type == REINS_VALUE_HANDLE)
		return g_strconcat(strchr("AEIO", *parameter->handle_type) != NULL ? "an " : "a ",
				   parameter->handle_type, NULL);

	g_autoptr(GString) members = g_string_new(NULL);
	append_names(members, parameter->members, FALSE);
	return g_strconcat(words[parameter->type], members->str, NULL);
}
