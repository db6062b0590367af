#include "ui/panes/value.h"

#include <string.h>

#include "base/text.h"

#define FOLDED "▸ "
#define UNFOLDED "▾ "
#define INDENT 2
#define PREVIEW_CHARACTERS 72

typedef struct {
	ReinsListing *listing;
	const ReinsFolds *folds;
} Lister;

gboolean
reins_value_line_folds(const char *line)
{
	return g_str_has_prefix(line, FOLDED) || g_str_has_prefix(line, UNFOLDED);
}

gboolean
reins_value_is_shell(const cJSON *value)
{
	return reins_json_string(value, "stdout", NULL) != NULL &&
	       reins_json_string(value, "stderr", NULL) != NULL &&
	       cJSON_GetObjectItemCaseSensitive(value, "exitCode") != NULL;
}

static void
add_span(ReinsListing *listing, ReinsRole role, const char *start, const char *end)
{
	g_autofree char *text = g_strndup(start, end - start);
	reins_listing_add(listing, role, text);
}

/* In an outline, what can be chosen stands out: "- link [Label](ref=e5)". */
static void
add_line(ReinsListing *listing, const char *line)
{
	const char *ref = strstr(line, "ref=");

	if (ref == NULL || ref == line || strchr("([", ref[-1]) == NULL) {
		reins_listing_add(listing, REINS_ROLE_TEXT, line);
		return;
	}

	const char *label = MIN(line + strcspn(line, "[\""), ref - 1);
	const char *rest = ref + strcspn(ref, ")]");
	rest += *rest != '\0';
	add_span(listing, REINS_ROLE_FAINT, line, label);
	add_span(listing, REINS_ROLE_ACCENT, label, ref - 1);
	add_span(listing, REINS_ROLE_FAINT, ref - 1, rest);
	reins_listing_add(listing, REINS_ROLE_TEXT, rest);
}

static void
list_text(ReinsListing *listing, const cJSON *node, int indent)
{
	const char *start = node->valuestring;

	do {
		const char *end = strchrnul(start, '\n');
		g_autofree char *line =
			g_strndup(start, end - start - (end > start && end[-1] == '\r'));
		const int margin = (int)strspn(line, " ");

		reins_listing_start(listing, node, indent + margin);
		add_line(listing, line + margin);
		start = end + (*end != '\0');
	} while (*start != '\0');
}

/* Each add_ function returns about how many characters it added. */

static int
add_string(ReinsListing *listing, const char *text, int room)
{
	const char *end = reins_text_skip(text, MAX(room, 1));
	g_autofree char *start = g_strndup(text, end - text);
	g_autofree char *quoted = reins_json_quote(start);

	reins_listing_add(listing, REINS_ROLE_STRING, quoted);
	reins_listing_add(listing, REINS_ROLE_FAINT, *end != '\0' ? "…" : "");
	return (int)g_utf8_strlen(quoted, -1);
}

static int
add_key(ReinsListing *listing, const char *key)
{
	g_autofree char *visible = reins_text_visible_line(key);

	reins_listing_add(listing, REINS_ROLE_TEXT, visible);
	reins_listing_add(listing, REINS_ROLE_FAINT, ": ");
	return (int)strlen(visible) + 2;
}

static int
add_preview(ReinsListing *listing, const cJSON *node, int room)
{
	if (cJSON_IsString(node))
		return add_string(listing, node->valuestring, room);
	if (node->child == NULL) {
		g_autofree char *json = reins_json_print(node);
		reins_listing_add(listing,
				  cJSON_IsNumber(node) ? REINS_ROLE_NUMBER : REINS_ROLE_KEYWORD,
				  json);
		return (int)strlen(json);
	}

	const cJSON *child;
	int used = 4;
	reins_listing_add(listing, REINS_ROLE_FAINT, cJSON_IsArray(node) ? "[" : "{ ");
	cJSON_ArrayForEach (child, node) {
		reins_listing_add(listing, REINS_ROLE_FAINT, child != node->child ? ", " : "");
		if (used >= room) {
			reins_listing_add(listing, REINS_ROLE_FAINT, "…");
			break;
		}
		used += cJSON_IsObject(node) ? add_key(listing, child->string) : 0;
		used += add_preview(listing, child, room - used) + 2;
	}
	reins_listing_add(listing, REINS_ROLE_FAINT, cJSON_IsArray(node) ? "]" : " }");
	return used;
}

static gboolean
has_lines(const cJSON *node)
{
	return cJSON_IsString(node) && strchr(node->valuestring, '\n') != NULL;
}

static gboolean
can_fold(const cJSON *node)
{
	return node->child != NULL || has_lines(node) ||
	       (cJSON_IsString(node) &&
		*reins_text_skip(node->valuestring, PREVIEW_CHARACTERS) != '\0');
}

static void list_members(const Lister *lister, const cJSON *parent, int depth);

static void
list_member(const Lister *lister, const cJSON *node, const char *name, int depth)
{
	ReinsListing *listing = lister->listing;
	const gboolean starts_open = lister->folds->all_open || (depth == 0 && has_lines(node));
	const gboolean open = can_fold(node) &&
			      starts_open != g_hash_table_contains(lister->folds->flipped, node);

	reins_listing_start(listing, node, depth * INDENT);
	reins_listing_add(listing, REINS_ROLE_ACCENT,
			  !can_fold(node) ? "  "
			  : open          ? UNFOLDED
					  : FOLDED);
	add_key(listing, name);
	if (!open) {
		add_preview(listing, node, PREVIEW_CHARACTERS);
	} else if (cJSON_IsString(node)) {
		list_text(listing, node, (depth + 1) * INDENT);
	} else {
		reins_listing_printf(listing, REINS_ROLE_FAINT,
				     cJSON_IsArray(node) ? "[%d]" : "{%d}",
				     cJSON_GetArraySize(node));
		list_members(lister, node, depth + 1);
	}
}

static void
list_members(const Lister *lister, const cJSON *parent, int depth)
{
	const cJSON *child;
	guint index = 0;

	cJSON_ArrayForEach (child, parent) {
		char number[16];

		g_snprintf(number, sizeof number, "%u", index++);
		list_member(lister, child, cJSON_IsArray(parent) ? number : child->string, depth);
	}
}

static void
list_stream(ReinsListing *listing, const cJSON *value, const char *name, ReinsRole role)
{
	const cJSON *stream = reins_json_member(value, name);

	if (*stream->valuestring == '\0')
		return;
	reins_listing_start(listing, stream, 0);
	reins_listing_add(listing, role, name);
	list_text(listing, stream, INDENT);
}

static void
list_shell(ReinsListing *listing, const cJSON *value)
{
	const cJSON *status = cJSON_GetObjectItemCaseSensitive(value, "exitCode");
	g_autofree char *spelled = reins_json_print(status);
	const gboolean timed_out = reins_json_is_true(value, "timedOut");

	reins_listing_start(listing, status, 0);
	reins_listing_printf(listing,
			     g_str_equal(spelled, "0") && !timed_out ? REINS_ROLE_SUCCESS
								     : REINS_ROLE_ERROR,
			     "exit status %s%s%s", spelled, timed_out ? ", timed out" : "",
			     reins_json_is_true(value, "truncated") ? ", output cut" : "");
	list_stream(listing, value, "stdout", REINS_ROLE_FAINT);
	list_stream(listing, value, "stderr", REINS_ROLE_WARNING);
}

void
reins_value_list(ReinsListing *listing, const cJSON *value, const ReinsFolds *folds)
{
	if (reins_value_is_shell(value) && !folds->all_open) {
		list_shell(listing, value);
	} else if (value->child != NULL) {
		list_members(&(Lister){ listing, folds }, value, 0);
	} else if (cJSON_IsString(value) && *value->valuestring != '\0') {
		list_text(listing, value, 0);
	} else {
		reins_listing_start(listing, value, 0);
		add_preview(listing, value, PREVIEW_CHARACTERS);
	}
}
