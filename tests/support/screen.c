#include "tests/support/screen.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <string.h>
#include <sys/pidfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include "ui/terminal/key.h"

#define PATIENCE_MS 30000
#define BLESSING_QUIET_MS 700

struct Screen {
	VTerm *vterm;
	int master;
	int pid;
	int process; /* readable once it has ended */
	GString *unsent;
	GString *output;
	GString *text;
	ScreenTap tap;
	gpointer tap_data;
	gboolean tap_is_behind;
};

static void
on_reply(const char *bytes, size_t length, void *screen)
{
	g_string_append_len(((Screen *)screen)->unsent, bytes, (gssize)length);
}

Screen *
screen_start(int columns, int rows, const char *const *argv)
{
	const struct winsize size = { .ws_row = rows, .ws_col = columns };
	Screen *screen = g_new0(Screen, 1);

	g_setenv("TERM", "xterm-256color", TRUE);
	screen->pid = forkpty(&screen->master, NULL, NULL, &size);
	g_assert_no_errno(screen->pid);
	if (screen->pid == 0) {
		signal(SIGHUP, SIG_DFL); /* in case the tests run under nohup */
		execvp(argv[0], (char *const *)argv);
		_exit(127);
	}
	fcntl(screen->master, F_SETFL, O_NONBLOCK);
	fcntl(screen->master, F_SETFD, FD_CLOEXEC);
	screen->process = pidfd_open(screen->pid, 0);
	screen->unsent = g_string_new(NULL);
	screen->output = g_string_new(NULL);
	screen->text = g_string_new(NULL);
	screen->vterm = vterm_new(rows, columns);
	vterm_set_utf8(screen->vterm, TRUE);
	vterm_output_set_callback(screen->vterm, on_reply, screen);
	vterm_screen_enable_altscreen(vterm_obtain_screen(screen->vterm), TRUE);
	vterm_screen_reset(vterm_obtain_screen(screen->vterm), TRUE);
	return screen;
}

void
screen_hang_up(Screen *screen)
{
	if (screen->master >= 0)
		close(screen->master);
	screen->master = -1;
}

void
screen_free(Screen *screen)
{
	screen_hang_up(screen);
	if (screen->pid > 0)
		screen_wait_for_exit(screen);
	close(screen->process);
	vterm_free(screen->vterm);
	g_string_free(screen->unsent, TRUE);
	g_string_free(screen->output, TRUE);
	g_string_free(screen->text, TRUE);
	g_free(screen);
}

static void
write_some(Screen *screen)
{
	const ssize_t written = write(screen->master, screen->unsent->str, screen->unsent->len);
	g_string_erase(screen->unsent, 0, MAX(written, 0));
}

void
screen_tap(Screen *screen, ScreenTap tap, gpointer data)
{
	screen->tap = tap;
	screen->tap_data = data;
}

void
screen_show(Screen *screen, const char *bytes, gsize length)
{
	g_string_append_len(screen->output, bytes, (gssize)length);
	vterm_input_write(screen->vterm, bytes, length);
}

static gboolean
read_some(Screen *screen)
{
	char bytes[65536];
	const ssize_t length = read(screen->master, bytes, sizeof bytes);

	if (screen->tap != NULL)
		screen->tap_is_behind = screen->tap(bytes, MAX(length, 0), screen->tap_data);
	else if (length > 0)
		screen_show(screen, bytes, length);
	return length > 0;
}

/* FALSE if nothing came in that time, or nothing more can. */
static gboolean
exchange(Screen *screen, gint64 milliseconds)
{
	struct pollfd ready = { screen->master, POLLIN | (screen->unsent->len > 0 ? POLLOUT : 0),
				0 };
	const gboolean behind = screen->tap_is_behind;

	if (screen->master < 0 ||
	    (poll(&ready, 1, behind ? 1 : (int)MAX(milliseconds, 0)) == 0 && !behind))
		return FALSE;
	if (ready.revents & POLLOUT)
		write_some(screen);
	return read_some(screen) || !(ready.revents & POLLHUP);
}

typedef gboolean (*Condition)(Screen *screen, const char *pane, const char *text);

static void
wait_until(Screen *screen, Condition holds, gboolean wanted, const char *pane, const char *text)
{
	const gint64 deadline = g_get_monotonic_time() / 1000 + PATIENCE_MS;

	while (holds(screen, pane, text) != wanted) {
		const gint64 left = deadline - g_get_monotonic_time() / 1000;

		if (left < 0 || !exchange(screen, left))
			g_error("waited in vain for %s\"%s\" %s; the screen is:\n%s",
				wanted ? "" : "no ", text, pane != NULL ? pane : "",
				screen_text(screen));
	}
}

void
screen_wait_until(Screen *screen, gboolean (*holds)(gpointer data), gpointer data, const char *what)
{
	const gint64 deadline = g_get_monotonic_time() / 1000 + PATIENCE_MS;

	while (!holds(data)) {
		exchange(screen, 1);
		if (g_get_monotonic_time() / 1000 > deadline)
			g_error("waited in vain for %s; the screen is:\n%s", what,
				screen_text(screen));
	}
}

void
screen_send(Screen *screen, const char *text)
{
	g_string_append(screen->unsent, text);
}

void
screen_type(Screen *screen, const char *text)
{
	screen_send(screen, text);
	while (screen->unsent->len > 0)
		g_assert_true(exchange(screen, PATIENCE_MS));
}

/* Enter and Esc take their long forms, so that what follows at once makes no paste or Alt-key. */
static void
press(Screen *screen, ReinsKey key)
{
	static const VTermKey named[] = {
		VTERM_KEY_ENTER,  VTERM_KEY_TAB,      VTERM_KEY_ESCAPE, VTERM_KEY_BACKSPACE,
		VTERM_KEY_DEL,    VTERM_KEY_INS,      VTERM_KEY_UP,     VTERM_KEY_DOWN,
		VTERM_KEY_RIGHT,  VTERM_KEY_LEFT,     VTERM_KEY_HOME,   VTERM_KEY_END,
		VTERM_KEY_PAGEUP, VTERM_KEY_PAGEDOWN,
	};
	const ReinsKey bare = key & REINS_KEY_MASK;
	const VTermModifier held = key >> REINS_MODIFIER_SHIFT;

	if (key == REINS_KEY_ENTER || key == REINS_KEY_ESCAPE)
		g_string_append(screen->unsent, key == REINS_KEY_ENTER ? "\033[13u" : "\033[27u");
	else if (bare >= REINS_KEY_F1)
		vterm_keyboard_key(screen->vterm, VTERM_KEY_FUNCTION(bare - REINS_KEY_F1 + 1),
				   held);
	else if (bare >= REINS_KEY_ENTER)
		vterm_keyboard_key(screen->vterm, named[bare - REINS_KEY_ENTER], held);
	else
		vterm_keyboard_unichar(screen->vterm, bare, held);
}

void
screen_press(Screen *screen, const char *keys)
{
	g_auto(GStrv) names = g_strsplit(keys, " ", -1);

	for (char **name = names; *name != NULL; name++) {
		ReinsKey key;

		g_assert_true(reins_key_parse(*name, &key, NULL));
		press(screen, key);
	}
	screen_type(screen, "");
}

void
screen_paste(Screen *screen, const char *text)
{
	g_autofree char *marked = g_strconcat("\033[200~", text, "\033[201~", NULL);
	screen_type(screen, g_strdelimit(marked, "\n", '\r'));
}

void
screen_run(Screen *screen, const char *code)
{
	screen_paste(screen, code);
	screen_press(screen, "F5");
}

void
screen_command(Screen *screen, const char *line)
{
	screen_press(screen, "Ctrl-X");
	screen_type(screen, line);
	screen_press(screen, "Enter");
}

static void
report_mouse(Screen *screen, int button, int row, int column, char final)
{
	g_autofree char *report =
		g_strdup_printf("\033[<%d;%d;%d%c", button, column + 1, row + 1, final);
	screen_type(screen, report);
}

void
screen_click(Screen *screen, int button, int row, int column)
{
	report_mouse(screen, button, row, column, 'M');
	if (button < 64)
		report_mouse(screen, button, row, column, 'm');
}

void
screen_drag(Screen *screen, int row, int column, int to_row, int to_column)
{
	report_mouse(screen, 0, row, column, 'M');
	report_mouse(screen, 32, to_row, to_column, 'M');
	report_mouse(screen, 0, to_row, to_column, 'm');
}

void
screen_resize(Screen *screen, int columns, int rows)
{
	const struct winsize size = { .ws_row = rows, .ws_col = columns };

	vterm_set_size(screen->vterm, rows, columns);
	g_assert_no_errno(ioctl(screen->master, TIOCSWINSZ, &size));
}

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
		while (exchange(screen, BLESSING_QUIET_MS))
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

int
screen_wait_for_exit(Screen *screen)
{
	struct pollfd ready[] = { { screen->process, POLLIN, 0 }, { screen->master, POLLIN, 0 } };
	int status;

	do {
		if (poll(ready, G_N_ELEMENTS(ready), PATIENCE_MS) == 0)
			g_error("it has not ended; the screen is:\n%s", screen_text(screen));
		while (exchange(screen, 0))
			continue;
		if (ready[1].revents & POLLHUP)
			ready[1].fd = -1;
	} while (ready[0].revents == 0);

	g_assert_no_errno(waitpid(screen->pid, &status, 0));
	screen->pid = 0;
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int
screen_pid(const Screen *screen)
{
	return screen->pid;
}

struct termios
screen_tty_modes(const Screen *screen)
{
	struct termios modes;

	g_assert_no_errno(tcgetattr(screen->master, &modes));
	return modes;
}
