#include "computer/pro/text.h"

#include "base/json.h"
#include "base/text.h"
#include "computer/tree/print.h"

#define DESCRIPTION_CHARACTERS 200

#define FIELDS "textbox searchbox combobox spinbutton slider"
#define TOGGLES "checkbox radio switch menuitemcheckbox menuitemradio"
#define ONE_LINE REINS_CELL_ROLES " paragraph heading link button listitem option"

/* The first, if @child is NULL; and NULL after the last. */
static const ReinsElement *
next_child(const ReinsTree *tree, const ReinsElement *parent, const ReinsElement *child)
{
	const ReinsElement *next = child != NULL ? reins_tree_after(tree, child) : parent + 1;
	return next < reins_tree_end(tree) && next->depth > parent->depth ? next : NULL;
}

static gboolean
is_leaf(const ReinsTree *tree, const ReinsElement *element)
{
	return next_child(tree, element, NULL) == NULL;
}

/* A field's name is its label, and a label is usually there as text too. */
static const char *
own_text(const ReinsTree *tree, const ReinsElement *element)
{
	if (element->value != NULL)
		return element->value;
	if (reins_element_is_any(element, FIELDS))
		return "";
	const gboolean is_repeated = element + 1 < reins_tree_end(tree) &&
				     reins_element_is_any(element, TOGGLES) &&
				     g_str_equal(element[1].name, element->name);
	return is_repeated ? "" : element->name;
}

/* Blocks are lines, and the cells of a row are parted by tabs, so an empty one keeps its place. */
static void
write_flat(GString *out, const ReinsTree *tree, const ReinsElement *element)
{
	if (is_leaf(tree, element) || reins_element_is_any(element, FIELDS)) {
		g_string_append(out, own_text(tree, element));
		return;
	}

	const gboolean is_row = reins_element_is(element, "row");
	const gboolean is_line = reins_element_is_any(element, ONE_LINE);
	const gsize start = out->len;
	for (const ReinsElement *child = NULL;
	     (child = next_child(tree, element, child)) != NULL;) {
		const gsize before = out->len;
		const gboolean is_inline =
			is_line && !reins_element_is_any(child, "list table paragraph");
		if (is_row ? child > element + 1 : before > start)
			g_string_append(out, is_row ? "\t" : is_inline ? " " : "\n");
		const gsize after = out->len;
		write_flat(out, tree, child);
		if (!is_row && out->len == after)
			g_string_truncate(out, before);
	}
}

static cJSON *
as_json(const ReinsTree *tree, const ReinsElement *element)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddStringToObject(object, "role", element->role);
	if (*element->name != '\0')
		cJSON_AddStringToObject(object, "name", element->name);
	if (element->value != NULL)
		cJSON_AddStringToObject(object, "value", element->value);
	for (guint bit = 0; reins_state_name(bit) != NULL; bit++) {
		if (element->states & 1U << bit)
			cJSON_AddTrueToObject(object, reins_state_name(bit));
	}
	cJSON *children =
		is_leaf(tree, element) ? NULL : cJSON_AddArrayToObject(object, "children");
	for (const ReinsElement *child = NULL; (child = next_child(tree, element, child)) != NULL;)
		cJSON_AddItemToArray(children, as_json(tree, child));
	return object;
}

/* XML has no way to hold most control characters, or half a character. */
static void
write_attribute(GString *out, const char *name, const char *text)
{
	if (text == NULL || *text == '\0')
		return;

	g_string_append_printf(out, " %s=\"", name);
	while (*text != '\0') {
		const gunichar character = reins_text_next(&text);
		const gboolean is_text = character >= ' ' && g_unichar_validate(character);
		if (character == '\t' || character == '\n' || character == '\r')
			g_string_append_printf(out, "&#%u;", character);
		else if (character == '<' || character == '&' || character == '"')
			g_string_append(out, character == '<'   ? "&lt;"
					     : character == '&' ? "&amp;"
								: "&quot;");
		else
			g_string_append_unichar(out, is_text ? character : 0xFFFD);
	}
	g_string_append_c(out, '"');
}

static void
write_xml(GString *out, const ReinsTree *tree, const ReinsElement *element, gboolean slim)
{
	const gsize start = out->len;

	g_string_append_printf(out, "<%s", element->role);
	write_attribute(out, "name", element->name);
	write_attribute(out, "value", element->value);
	for (guint bit = 0; reins_state_name(bit) != NULL; bit++)
		write_attribute(out, reins_state_name(bit),
				element->states & 1U << bit ? "true" : NULL);
	g_string_append_c(out, '>');

	const gsize opened = out->len;
	for (const ReinsElement *child = NULL; (child = next_child(tree, element, child)) != NULL;)
		write_xml(out, tree, child, slim);
	if (out->len > opened)
		g_string_append_printf(out, "</%s>", element->role);
	else if (slim && *element->name == '\0' && element->value == NULL)
		g_string_truncate(out, start);
	else
		g_string_insert_c(out, (gssize)opened - 1, '/');
}

char *
reins_pro_content(const ReinsTree *tree, const ReinsElement *element, const char *format)
{
	if (g_str_equal(format, "json")) {
		g_autoptr(cJSON) object = as_json(tree, element);
		return reins_json_print(object);
	}

	GString *out = g_string_new(NULL);
	if (g_str_equal(format, "flat"))
		write_flat(out, tree, element);
	else
		write_xml(out, tree, element, g_str_equal(format, "xmlSlim"));
	return g_string_free(out, FALSE);
}

static char *
describe(const ReinsTree *tree, const ReinsElement *element)
{
	if (*element->name != '\0')
		return g_strstrip(g_strdup(element->name));

	g_autofree char *text = g_strdelimit(reins_pro_content(tree, element, "flat"), "\t\n", ' ');
	return g_strstrip(g_strndup(text, reins_text_skip(text, DESCRIPTION_CHARACTERS) - text));
}

char *
reins_pro_attribute(const ReinsTree *tree, const ReinsElement *element, const char *attribute)
{
	if (g_str_equal(attribute, "role"))
		return g_strdup(element->role);
	if (g_str_equal(attribute, "title"))
		return g_strdup(element->name);
	if (g_str_equal(attribute, "description"))
		return describe(tree, element);
	if (reins_element_is_any(element, TOGGLES))
		return g_strdup(element->states & REINS_STATE_CHECKED ? "1" : "0");
	return reins_pro_content(tree, element, "flat");
}
