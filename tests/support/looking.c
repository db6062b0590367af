/* What a screen of screen.h shows, and waiting for it. */
#include <string.h>

#include "tests/support/emulator.h"

#define BLESSING_QUIET_MS 700

static VTermScreenCell
cell_at(const Screen *screen, int row, int column)
{
	VTermScreenCell cell = { 0 };

	vterm_screen_get_cell(vterm_obtain_screen(screen->vterm), (VTermPos){ row, column }, &cell);
	return cell;
}

static const char *
text_of(Screen *screen, VTermRect area)
{
	g_string_truncate(screen->text, 0);
	for (int row = area.start_row; row < area.end_row; row++) {
		for (int column = area.start_col; column < area.end_col; column++) {
			const VTermScreenCell cell = cell_at(screen, row, column);

			if (cell.chars[0] == 0 || cell.chars[0] == 0xA0)
				g_string_append_c(screen->text, ' ');
			else if (cell.chars[0] != (uint32_t)-1)
				for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0;
				     i++)
					g_string_append_unichar(screen->text, cell.chars[i]);
		}
		g_string_append(screen->text, row + 1 < area.end_row ? "\n" : "");
	}
	return screen->text->str;
}

static VTermRect
whole(const Screen *screen)
{
	VTermRect area = { 0 };

	vterm_get_size(screen->vterm, &area.end_row, &area.end_col);
	return area;
}

const char *
screen_text(Screen *screen)
{
	return text_of(screen, whole(screen));
}

static gboolean
locate(Screen *screen, const char *text, ScreenPlace *place)
{
	const VTermRect all = whole(screen);

	for (int row = 0; row < all.end_row; row++) {
		VTermRect rest = { row, row + 1, 0, all.end_col };

		if (strstr(text_of(screen, rest), text) == NULL)
			continue;
		while (!g_str_has_prefix(text_of(screen, rest), text))
			rest.start_col++;
		*place = (ScreenPlace){ row, rest.start_col };
		return TRUE;
	}
	return FALSE;
}

const char *
screen_pane_text(Screen *screen, const char *pane)
{
	g_autofree char *corner = g_strconcat("╭ ", pane, NULL);
	const VTermRect all = whole(screen);
	ScreenPlace start;

	if (!locate(screen, corner, &start))
		return "";

	ScreenPlace end = start;
	while (end.column < all.end_col && cell_at(screen, start.row, end.column).chars[0] != U'╮')
		end.column++;
	while (end.row < all.end_row && cell_at(screen, end.row, start.column).chars[0] != U'╰')
		end.row++;
	return text_of(screen, (VTermRect){ start.row, end.row + 1, start.column, end.column + 1 });
}

const char *
screen_output(Screen *screen)
{
	return screen->output->str;
}

typedef gboolean (*Condition)(Screen *screen, const char *pane, const char *text);

static void
wait_until(Screen *screen, Condition holds, gboolean wanted, const char *pane, const char *text)
{
	const gint64 deadline = g_get_monotonic_time() / 1000 + PATIENCE_MS;

	while (holds(screen, pane, text) != wanted) {
		const gint64 left = deadline - g_get_monotonic_time() / 1000;

		if (left < 0 || !screen_exchange(screen, left))
			g_error("waited in vain for %s\"%s\" %s; the screen is:\n%s",
				wanted ? "" : "no ", text, pane != NULL ? pane : "",
				screen_text(screen));
	}
}

static gboolean
shows(Screen *screen, const char *pane, const char *text)
{
	return strstr(pane != NULL ? screen_pane_text(screen, pane) : screen_text(screen), text) !=
	       NULL;
}

void
screen_wait_for(Screen *screen, const char *text)
{
	wait_until(screen, shows, TRUE, NULL, text);
}

void
screen_wait_until_gone(Screen *screen, const char *text)
{
	wait_until(screen, shows, FALSE, NULL, text);
}

void
screen_wait_in(Screen *screen, const char *pane, const char *text)
{
	wait_until(screen, shows, TRUE, pane, text);
}

void
screen_wait_until_gone_from(Screen *screen, const char *pane, const char *text)
{
	wait_until(screen, shows, FALSE, pane, text);
}

static gboolean
has_written(Screen *screen, const char *pane G_GNUC_UNUSED, const char *bytes)
{
	return memmem(screen->output->str, screen->output->len, bytes, strlen(bytes)) != NULL;
}

void
screen_wait_for_output(Screen *screen, const char *bytes)
{
	wait_until(screen, has_written, TRUE, NULL, bytes);
}

static gboolean
has_cursor_after(Screen *screen, const char *pane G_GNUC_UNUSED, const char *text)
{
	VTermPos cursor;

	vterm_state_get_cursorpos(vterm_obtain_state(screen->vterm), &cursor);
	return g_str_has_suffix(
		text_of(screen, (VTermRect){ cursor.row, cursor.row + 1, 0, cursor.col }), text);
}

void
screen_wait_for_cursor(Screen *screen, const char *text)
{
	wait_until(screen, has_cursor_after, TRUE, NULL, text);
}

static gboolean
blot_out(const GMatchInfo *match, GString *result, gpointer data G_GNUC_UNUSED)
{
	g_autofree char *time = g_match_info_fetch(match, 0);

	for (glong i = g_utf8_strlen(time, -1); i > 0; i--)
		g_string_append(result, "─");
	return FALSE;
}

/* Times are in titles, where a border runs on after them. */
static char *
timeless_text(Screen *screen)
{
	g_autoptr(GRegex) times = g_regex_new("(just now|[\\d.]+ m?s( ago)?) (?=─)", 0, 0, NULL);
	g_autoptr(GRegex) margins = g_regex_new(" +$", G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *lines = g_strconcat(screen_text(screen), "\n", NULL);
	g_autofree char *blotted =
		g_regex_replace_eval(times, lines, -1, 0, 0, blot_out, NULL, NULL);

	return g_regex_replace_literal(margins, blotted, -1, 0, "", 0, NULL);
}

static gboolean
matches(Screen *screen, const char *pane G_GNUC_UNUSED, const char *expected)
{
	g_autofree char *actual = timeless_text(screen);
	return g_str_equal(actual, expected);
}

void
screen_wait_for_match(Screen *screen, const char *name)
{
	g_autofree char *path = g_strdup_printf(SOURCE_TREE "/tests/console/screens/%s-%dx%d.txt",
						name, whole(screen).end_col, whole(screen).end_row);
	g_autofree char *expected = NULL;

	if (g_getenv("REINS_TEST_BLESS") != NULL) {
		while (screen_exchange(screen, BLESSING_QUIET_MS))
			continue;
		g_autofree char *actual = timeless_text(screen);
		g_assert_true(g_file_set_contents(path, actual, -1, NULL));
	}
	g_assert_true(g_file_get_contents(path, &expected, NULL, NULL));
	wait_until(screen, matches, TRUE, path, expected);
}

ScreenPlace
screen_find(Screen *screen, const char *text)
{
	ScreenPlace place = { 0 };

	screen_wait_for(screen, text);
	g_assert_true(locate(screen, text, &place));
	return place;
}

ScreenLook
screen_look_at(Screen *screen, ScreenPlace place)
{
	const VTermScreenCell cell = cell_at(screen, place.row, place.column);

	return (ScreenLook){ VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) ? -1 : cell.fg.indexed.idx,
			     VTERM_COLOR_IS_DEFAULT_BG(&cell.bg) ? -1 : cell.bg.indexed.idx,
			     cell.attrs.bold, cell.attrs.reverse };
}
