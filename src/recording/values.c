#include "recording/values.h"

#include <string.h>

#define NOTHING "(nothing)"

cJSON *
reins_path_to(const cJSON *root, const cJSON *node)
{
	const cJSON *child;
	int index = 0;

	if (root == node)
		return cJSON_CreateArray();
	cJSON_ArrayForEach (child, root) {
		cJSON *path = reins_path_to(child, node);
		if (path != NULL) {
			cJSON_InsertItemInArray(path, 0,
						cJSON_IsObject(root)
							? cJSON_CreateString(child->string)
							: cJSON_CreateNumber(index));
			return path;
		}
		index++;
	}
	return NULL;
}

const cJSON *
reins_path_follow(const cJSON *root, const cJSON *path)
{
	const cJSON *step;

	cJSON_ArrayForEach (step, path) {
		if (cJSON_IsString(step))
			root = cJSON_GetObjectItemCaseSensitive(root, step->valuestring);
		else
			root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, step->valueint)
						   : NULL;
	}
	return root;
}

/* A @key of NULL stands for @index. */
static void
print_step(GString *out, const char *key, int index)
{
	g_autofree char *quoted = key != NULL ? reins_json_quote(key) : NULL;

	if (key == NULL)
		g_string_append_printf(out, "[%d]", index);
	else if (*key != '\0' && !g_ascii_isdigit(*key) &&
		 key[strspn(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0')
		g_string_append_printf(out, ".%s", key);
	else
		g_string_append_printf(out, "[%s]", quoted);
}

char *
reins_path_print(const cJSON *path)
{
	GString *out = g_string_new(NULL);
	const cJSON *step;

	cJSON_ArrayForEach (step, path)
		print_step(out, cJSON_GetStringValue(step), step->valueint);
	return g_string_free(out, FALSE);
}

static char *
erase(GRegex **regex, const char *pattern, const char *text)
{
	if (*regex == NULL)
		*regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	return g_regex_replace_literal(*regex, text, -1, 0, "", 0, NULL);
}

#define REF "\\(ref=[\\w.:-]+\\)| \\[ref=[\\w.:-]+\\]"

static char *
without_refs(const char *text)
{
	static GRegex *regex;
	return erase(&regex, REF, text);
}

char *
reins_line_essence(const char *line)
{
	static GRegex *regex;
	return g_strchomp(
		erase(&regex, "^(\\d+[:-](?= *- ))?\\s*(- )?|" REF "| \\[focused\\]", line));
}

static gboolean
tell(ReinsMismatch *mismatch, GString *place, const cJSON *expected, const cJSON *actual)
{
	*mismatch = (ReinsMismatch){
		g_strdup(place->str),
		expected != NULL ? reins_json_print(expected) : g_strdup(NOTHING),
		actual != NULL ? reins_json_print(actual) : g_strdup(NOTHING),
	};
	return TRUE;
}

static gboolean
texts_differ(const cJSON *expected, const cJSON *actual, GString *place, ReinsMismatch *mismatch)
{
	g_autofree char *old_text = without_refs(expected->valuestring);
	g_autofree char *new_text = without_refs(actual->valuestring);

	if (g_str_equal(old_text, new_text))
		return FALSE;
	if (strchr(old_text, '\n') == NULL || *new_text == '\0')
		return tell(mismatch, place, expected, actual);

	g_auto(GStrv) old_lines = g_strsplit(old_text, "\n", -1);
	g_auto(GStrv) new_lines = g_strsplit(new_text, "\n", -1);
	guint line = 0;
	while (g_strcmp0(old_lines[line], new_lines[line]) == 0)
		line++;

	g_autoptr(cJSON) old_line = cJSON_CreateString(old_lines[line]);
	g_autoptr(cJSON) new_line = cJSON_CreateString(new_lines[line]);
	g_string_append_printf(place, "%sline %u", place->len > 0 ? ", " : "", line + 1);
	return tell(mismatch, place, old_line, new_line);
}

static gboolean differ(const cJSON *expected, const cJSON *actual, GString *place,
		       ReinsMismatch *mismatch);

static gboolean
members_differ(const cJSON *expected, const cJSON *actual, const char *key, int index,
	       GString *place, ReinsMismatch *mismatch)
{
	const gsize length = place->len;

	print_step(place, key, index);
	const gboolean differs = differ(expected, actual, place, mismatch);
	g_string_truncate(place, length);
	return differs;
}

static gboolean
lists_differ(const cJSON *expected, const cJSON *actual, GString *place, ReinsMismatch *mismatch)
{
	expected = expected->child;
	actual = actual->child;
	for (int index = 0; expected != NULL || actual != NULL; index++) {
		if (members_differ(expected, actual, NULL, index, place, mismatch))
			return TRUE;
		expected = expected != NULL ? expected->next : NULL;
		actual = actual != NULL ? actual->next : NULL;
	}
	return FALSE;
}

static gboolean
objects_differ(const cJSON *expected, const cJSON *actual, GString *place, ReinsMismatch *mismatch)
{
	g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
	/* A Match has the ref of its element, and a tab an id, that depend on what came before. */
	const char *passing = reins_json_member(expected, "role") != NULL ? "ref" : "tabId";
	const cJSON *member;

	cJSON_ArrayForEach (member, actual)
		g_hash_table_insert(unmatched, member->string, (gpointer)member);
	cJSON_ArrayForEach (member, expected) {
		if (!g_str_equal(member->string, passing) &&
		    members_differ(member, g_hash_table_lookup(unmatched, member->string),
				   member->string, 0, place, mismatch))
			return TRUE;
		g_hash_table_remove(unmatched, member->string);
	}
	cJSON_ArrayForEach (member, actual) {
		if (g_hash_table_contains(unmatched, member->string))
			return members_differ(NULL, member, member->string, 0, place, mismatch);
	}
	return FALSE;
}

static gboolean
differ(const cJSON *expected, const cJSON *actual, GString *place, ReinsMismatch *mismatch)
{
	if (expected == NULL || actual == NULL)
		return expected != actual && tell(mismatch, place, expected, actual);
	if (cJSON_IsString(expected) && cJSON_IsString(actual))
		return texts_differ(expected, actual, place, mismatch);
	if (cJSON_IsArray(expected) && cJSON_IsArray(actual))
		return lists_differ(expected, actual, place, mismatch);
	/* A snapshot's refs are its keys, so only their order counts. */
	if (cJSON_IsObject(expected) && cJSON_IsObject(actual))
		return g_strcmp0(actual->string, "refs") == 0
			       ? lists_differ(expected, actual, place, mismatch)
			       : objects_differ(expected, actual, place, mismatch);
	if (cJSON_IsNumber(expected) && cJSON_IsNumber(actual)
		    ? expected->valuedouble == actual->valuedouble
		    : cJSON_Compare(expected, actual, TRUE))
		return FALSE;
	return tell(mismatch, place, expected, actual);
}

gboolean
reins_values_differ(const cJSON *expected, const cJSON *actual, ReinsMismatch *mismatch)
{
	g_autoptr(GString) place = g_string_new(NULL);
	return differ(expected, actual, place, mismatch);
}
