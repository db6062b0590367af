#include "computer/tree/print.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define EMPTY "(empty)"
#define DEEPEST_INDENT 64
#define OUTLINE_VALUE_CHARACTERS 200

/* In the order of ReinsStates. */
static const char *const state_names[] = {
	"checked",  "mixed",    "selected", "pressed", "expanded", "collapsed", "disabled",
	"readonly", "required", "invalid",  "focused", "password", "clickable", "scrollable",
};

ReinsRefName
reins_ref_name(guint ref)
{
	ReinsRefName name;
	g_snprintf(name.text, sizeof name.text, "e%u", ref);
	return name;
}

ReinsRefName
reins_element_ref(const ReinsElement *element)
{
	ReinsRefName name = reins_ref_name(element->ref);

	if (element->states & REINS_STATE_KEY_IS_REF)
		g_strlcpy(name.text, element->key, sizeof name.text);
	return name;
}

const char *
reins_state_name(guint bit)
{
	return bit < G_N_ELEMENTS(state_names) ? state_names[bit] : NULL;
}

static void
print_bullet(GString *out, guint depth)
{
	for (guint i = 0; i < MIN(depth, DEEPEST_INDENT); i++)
		g_string_append_len(out, "  ", 2);
	g_string_append_len(out, "- ", 2);
}

static void
print_quoted(GString *out, const char *text)
{
	g_autofree char *quoted = reins_json_quote(text);
	g_string_append(out, quoted);
}

static void
print_states(GString *out, const ReinsElement *element)
{
	if (element->level != 0)
		g_string_append_printf(out, " [level=%u]", element->level);
	for (gsize bit = 0; element->states != 0 && bit < G_N_ELEMENTS(state_names); bit++) {
		if (element->states & 1U << bit)
			g_string_append_printf(out, " [%s]", state_names[bit]);
	}
}

static gboolean
is_plain_word(const char *text)
{
	while (g_ascii_isalnum(*text) || (*text != '\0' && strchr("-_.:", *text) != NULL))
		text++;
	return *text == '\0';
}

void
reins_element_print(const ReinsElement *element, GString *out)
{
	print_bullet(out, element->depth);
	g_string_append(out, element->role);
	if (*element->name != '\0') {
		g_string_append_c(out, ' ');
		print_quoted(out, element->name);
	}
	if (element->id != NULL && is_plain_word(element->id))
		g_string_append_printf(out, " #%s", element->id);
	print_states(out, element);
	if (element->ref != 0)
		g_string_append_printf(out, " [ref=%s]", reins_element_ref(element).text);
	if (element->value != NULL) {
		g_string_append(out, ": ");
		print_quoted(out, element->value);
	}
}

static char *
finish(GString *out)
{
	if (out->len == 0)
		g_string_append(out, EMPTY);
	else
		g_string_truncate(out, out->len - 1);
	return g_string_free(out, FALSE);
}

char *
reins_tree_print(const ReinsTree *tree)
{
	GString *out = g_string_new(NULL);
	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		reins_element_print(at, out);
		g_string_append_c(out, '\n');
	}
	return finish(out);
}

typedef enum {
	IN_TEXT,
	IN_LABEL
} Place;

/* What a page says cannot pass for a ref of either form, end a label early or start a line. */
static void
print_markdown(GString *out, const char *text, Place place)
{
	for (; *text != '\0'; text++) {
		if (place == IN_LABEL && (*text == '[' || *text == ']' || *text == '\\'))
			g_string_append_c(out, '\\');
		g_string_append_c(out, *text == '\n' || *text == '\r' ? ' ' : *text);
		if ((*text == '(' || *text == '[') && strncmp(text + 1, "ref=", 4) == 0)
			g_string_append_c(out, ' ');
	}
}

static void
print_outline_value(GString *out, const char *value)
{
	const char *end = reins_text_skip(value, OUTLINE_VALUE_CHARACTERS);
	g_autofree char *start = g_strndup(value, end - value);
	g_autofree char *quoted = reins_json_quote(start);
	g_string_append(out, ": ");
	print_markdown(out, quoted, IN_TEXT);
	if (*end != '\0')
		g_string_append(out, "…");
}

static gboolean
is_prose(const ReinsElement *element)
{
	return element->ref == 0 &&
	       (reins_element_is(element, "text") || reins_element_is(element, "paragraph") ||
		reins_element_is(element, "cell") || reins_element_is(element, "listitem"));
}

static void
print_outline_line(GString *out, const ReinsElement *element)
{
	print_bullet(out, element->depth);
	if (is_prose(element)) {
		print_markdown(out, element->name, IN_TEXT);
	} else if (element->ref != 0) {
		g_string_append(out, element->role);
		g_string_append(out, " [");
		print_markdown(out, element->name, IN_LABEL);
		g_string_append_printf(out, "](ref=%s)", reins_element_ref(element).text);
	} else {
		g_string_append(out, element->role);
		g_string_append(out, *element->name != '\0' ? ": " : ":");
		print_markdown(out, element->name, IN_TEXT);
	}
	print_states(out, element);
	if (element->value != NULL)
		print_outline_value(out, element->value);
	g_string_append_c(out, '\n');
}

char *
reins_tree_outline(const ReinsTree *tree)
{
	g_autoptr(ReinsTree) lean =
		reins_tree_filter(tree, &(ReinsTreeFilter){ .compact = TRUE, .max_depth = -1 });
	GString *out = g_string_new(NULL);

	for (const ReinsElement *at = reins_tree_begin(lean); at < reins_tree_end(lean); at++)
		print_outline_line(out, at);
	return finish(out);
}

ReinsTree *
reins_tree_cut(const ReinsTree *tree, gsize characters)
{
	ReinsTree *kept = reins_tree_new();
	g_autoptr(GString) line = g_string_new(NULL);
	gsize used = 0;

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		reins_element_print(at, g_string_truncate(line, 0));
		used += g_utf8_strlen(line->str, -1) + 1;
		if (used > characters) {
			g_string_printf(line, "(cut at maxChars: %td more lines)",
					reins_tree_end(tree) - at);
			reins_tree_add(kept, &(ReinsElement){ .role = "text", .name = line->str });
			break;
		}
		reins_tree_add(kept, at);
	}
	return kept;
}
