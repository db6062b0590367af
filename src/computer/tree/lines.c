#include "computer/tree/lines.h"

#include <string.h>

#include "computer/tree/print.h"

static void
print_line(GString *out, const ReinsTree *tree, gint64 number, char mark)
{
	if (out->len > 0)
		g_string_append_c(out, '\n');
	g_string_append_printf(out, "%" G_GINT64_FORMAT "%c", number, mark);
	reins_element_print(reins_tree_begin(tree) + number - 1, out);
}

char *
reins_tree_read(const ReinsTree *tree, gint64 first, gint64 last)
{
	GString *out = g_string_new(NULL);
	for (gint64 number = MAX(first, 1); number <= MIN(last, reins_tree_size(tree)); number++)
		print_line(out, tree, number, ':');
	return g_string_free(out, FALSE);
}

/* PCRE reads JavaScript's patterns, but for these two forms. */
static gboolean
respell(const GMatchInfo *match, GString *out, gpointer unused G_GNUC_UNUSED)
{
	g_autofree char *whole = g_match_info_fetch(match, 0);
	g_autofree char *digits = g_match_info_fetch(match, 1);

	if (digits != NULL && *digits != '\0')
		g_string_append_printf(out, "\\x{%s}", digits);
	else
		g_string_append(out, g_str_equal(whole, "[^]") ? "[\\s\\S]" : whole);
	return FALSE;
}

static GRegex *
compile(const ReinsGrep *grep, GError **error)
{
	g_autoptr(GRegex) foreign =
		g_regex_new("(?|\\\\u([[:xdigit:]]{4})|\\\\u\\{([[:xdigit:]]+)\\})|\\\\.|\\[\\^\\]",
			    0, 0, NULL);
	g_autofree char *source = g_utf8_make_valid(grep->source, -1);
	g_autofree char *pattern =
		g_regex_replace_eval(foreign, source, -1, 0, 0, respell, NULL, NULL);

	return g_regex_new(pattern, strchr(grep->flags, 'i') != NULL ? G_REGEX_CASELESS : 0, 0,
			   error);
}

static GArray *
matching_lines(const ReinsTree *tree, const GRegex *regex, GCancellable *cancellable,
	       GError **error)
{
	g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gint64));
	g_autoptr(GString) line = g_string_new(NULL);

	for (gint64 number = 1; number <= reins_tree_size(tree); number++) {
		GError *failure = NULL;
		reins_element_print(reins_tree_begin(tree) + number - 1,
				    g_string_truncate(line, 0));
		if (g_regex_match_full(regex, line->str, line->len, 0, 0, NULL, &failure))
			g_array_append_val(numbers, number);
		if (failure != NULL ||
		    g_cancellable_set_error_if_cancelled(cancellable, &failure)) {
			g_propagate_error(error, failure);
			return NULL;
		}
	}
	return g_steal_pointer(&numbers);
}

char *
reins_tree_grep(const ReinsTree *tree, const ReinsGrep *grep, GCancellable *cancellable,
		GError **error)
{
	g_autoptr(GRegex) regex = compile(grep, error);
	g_autoptr(GArray) found =
		regex != NULL ? matching_lines(tree, regex, cancellable, error) : NULL;
	if (found == NULL)
		return NULL;

	GString *out = g_string_new(NULL);
	const guint shown = MIN(found->len, grep->most);
	gint64 next = 1; /* the first line not yet printed */
	for (guint i = 0; i < shown; i++) {
		const gint64 match = g_array_index(found, gint64, i);
		const gint64 limit = i + 1 < found->len ? g_array_index(found, gint64, i + 1) - 1
							: reins_tree_size(tree);
		if (i > 0 && grep->context > 0 && match - grep->context > next)
			g_string_append(out, "\n--");
		for (next = MAX(next, match - grep->context);
		     next <= MIN(match + grep->context, limit); next++)
			print_line(out, tree, next, next == match ? ':' : '-');
	}
	if (shown < found->len)
		g_string_append_printf(out, "%s(%u more matches; raise max to see them)",
				       shown > 0 ? "\n" : "", found->len - shown);
	return g_string_free(out, FALSE);
}
