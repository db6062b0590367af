#include "ui/terminal/terminal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "ui/terminal/curses.h"
#include "ui/terminal/signals.h"

/* Paste marks, focus reports, mouse with drags, Alt as ESC, and Shift- and Ctrl-Enter. */
#define MODES_ON "\033[?2004h\033[?1004h\033[?1002h\033[?1006h\033[?1036s\033[?1036h\033[>4;1m"
#define MODES_OFF "\033[?2004l\033[?1004l\033[?1002l\033[?1016l\033[?1006l\033[?1036r\033[>4;0m"
#define PIXEL_MOUSE_ON "\033[?1016h"
#define END_OF_STRING "\033\\"
#define MARK "\033[5n"
#define MARK_REPLY "[0n"

#define LAST_REPLY_PATIENCE_MS 500

struct ReinsTerminal {
	ReinsProbe probe;
	ReinsInput *input;
	GQueue parsed;
	GQueue events;
	guint input_watch;
	guint flush_timer;
	GCancellable *asking_tmux;

	gboolean lent;
	gboolean gone;
	gboolean just_resumed;
	gboolean pixel_mouse;
	ReinsMarks marks;
	gint64 used_at;
	int signal;

	ReinsTerminalFunc tell;
	gpointer data;
};

void
reins_terminal_write(ReinsTerminal *terminal, const void *bytes, gsize length)
{
	const char *rest = bytes;

	while (length > 0 && !terminal->lent && !terminal->gone) {
		const ssize_t written = write(STDOUT_FILENO, rest, length);

		if (written >= 0) {
			rest += written;
			length -= written;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){ .fd = STDOUT_FILENO, .events = POLLOUT }, 1, -1);
		} else if (errno != EINTR) {
			return;
		}
	}
}

static void
say(ReinsTerminal *terminal, const char *text)
{
	reins_terminal_write(terminal, text, strlen(text));
}

/* Questions end with a mark, so that none of their answers is left for the shell to read. */
static void
ask(ReinsTerminal *terminal, const char *questions)
{
	g_autofree char *marked = g_strconcat(questions, MARK, NULL);

	terminal->marks.sent++;
	terminal->marks.sent_at = g_get_monotonic_time();
	say(terminal, marked);
}

void
reins_terminal_mark(ReinsTerminal *terminal)
{
	ask(terminal, "");
}

const ReinsMarks *
reins_terminal_marks(const ReinsTerminal *terminal)
{
	return &terminal->marks;
}

void
reins_terminal_give_up_marks(ReinsTerminal *terminal)
{
	terminal->marks.answered = terminal->marks.sent;
}

static void
count_answer(ReinsMarks *marks)
{
	const gint64 taken = MAX(1, g_get_monotonic_time() - marks->sent_at);

	if (marks->answered < marks->sent && ++marks->answered == marks->sent &&
	    (marks->round_trip == 0 || taken < marks->round_trip))
		marks->round_trip = taken;
}

void
reins_terminal_ring(ReinsTerminal *terminal)
{
	say(terminal, "\a");
}

void
reins_terminal_copy(ReinsTerminal *terminal, const char *text)
{
	g_autoptr(GBytes) bytes = reins_text_to_bytes(text);
	g_autofree char *base64 =
		g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
	g_autofree char *sequence = g_strconcat("\033]52;c;", base64, "\a", NULL);

	say(terminal, sequence);
}

static void
place_mouse(const ReinsTerminal *terminal, ReinsMouse *mouse)
{
	const ReinsSize cell = reins_probe_verdict(&terminal->probe).cell;

	if (!terminal->pixel_mouse) {
		mouse->x = mouse->x * cell.width + cell.width / 2;
		mouse->y = mouse->y * cell.height + cell.height / 2;
	}
	mouse->column = mouse->x / cell.width;
	mouse->row = mouse->y / cell.height;
}

static void
on_tmux_answered(GObject *process, GAsyncResult *result, gpointer data)
{
	ReinsTerminal *terminal = data;
	g_autofree char *answer = NULL;

	if (!g_subprocess_communicate_utf8_finish(G_SUBPROCESS(process), result, &answer, NULL,
						  NULL))
		return;
	reins_probe_hear_tmux(&terminal->probe, answer);
	terminal->tell(REINS_TERMINAL_LEARNED, terminal->data);
}

/* tmux answers the probe for itself, whatever the terminal around it can do. */
static void
ask_tmux(ReinsTerminal *terminal)
{
	const char *pane = g_getenv("TMUX_PANE");
	if (g_getenv("TMUX") == NULL || pane == NULL)
		return;

	g_autoptr(GSubprocess) tmux = g_subprocess_new(
		G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "tmux",
		"display", "-p", "-t", pane, REINS_PROBE_TMUX_FORMAT, NULL);
	if (tmux != NULL)
		g_subprocess_communicate_utf8_async(tmux, NULL, terminal->asking_tmux,
						    on_tmux_answered, terminal);
}

static void
hear(ReinsTerminal *terminal, const char *reply)
{
	if (g_str_equal(reply, MARK_REPLY)) {
		count_answer(&terminal->marks);
		terminal->tell(REINS_TERMINAL_CAUGHT_UP, terminal->data);
	} else if (g_str_equal(reply, "[I")) {
		ask_tmux(terminal);
		terminal->tell(REINS_TERMINAL_FOCUSED, terminal->data);
	} else {
		reins_probe_hear(&terminal->probe, reply);
		terminal->tell(REINS_TERMINAL_LEARNED, terminal->data);
	}

	/* Pixels tell nothing of cells unless the size of those is known. */
	if (terminal->probe.pixel_mouse && !terminal->pixel_mouse &&
	    !reins_probe_verdict(&terminal->probe).cell_guessed) {
		terminal->pixel_mouse = TRUE;
		say(terminal, PIXEL_MOUSE_ON);
	}
}

static void
sort_events(ReinsTerminal *terminal)
{
	ReinsEvent *event;

	while ((event = g_queue_pop_head(&terminal->parsed)) != NULL) {
		if (event->kind == REINS_EVENT_REPLY) {
			hear(terminal, event->text);
			reins_event_free(event);
			continue;
		}
		if (event->kind == REINS_EVENT_MOUSE)
			place_mouse(terminal, &event->mouse);
		terminal->used_at = g_get_monotonic_time();
		g_queue_push_tail(&terminal->events, event);
	}
}

static void
on_quiet(gpointer data)
{
	ReinsTerminal *terminal = data;

	terminal->flush_timer = 0;
	reins_input_flush(terminal->input);
	sort_events(terminal);
}

static void
read_input(ReinsTerminal *terminal)
{
	char bytes[65536];
	const ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);

	if (length < 0 && (errno == EINTR || errno == EAGAIN))
		return;
	if (length <= 0) {
		terminal->gone = TRUE;
		terminal->signal = SIGHUP;
		g_clear_handle_id(&terminal->input_watch, g_source_remove);
		terminal->tell(REINS_TERMINAL_ENDED, terminal->data);
		return;
	}
	reins_input_feed(terminal->input, bytes, length);
	sort_events(terminal);

	const guint patience = reins_input_patience(terminal->input);
	g_clear_handle_id(&terminal->flush_timer, g_source_remove);
	if (patience > 0)
		terminal->flush_timer = g_timeout_add_once(patience, on_quiet, terminal);
}

static gboolean
on_input(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED, gpointer terminal)
{
	read_input(terminal);
	return G_SOURCE_CONTINUE;
}

ReinsEvent *
reins_terminal_take_event(ReinsTerminal *terminal)
{
	return g_queue_pop_head(&terminal->events);
}

static void
measure(ReinsTerminal *terminal)
{
	struct winsize size;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
		reins_curses_resize(size.ws_row, size.ws_col);
		terminal->probe.cell_of_window =
			(ReinsSize){ size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row };
	}
	ask_tmux(terminal);
}

static void
take_over(ReinsTerminal *terminal, const char *questions)
{
	terminal->lent = FALSE;
	reins_curses_resume();
	measure(terminal);
	say(terminal, terminal->pixel_mouse ? MODES_ON PIXEL_MOUSE_ON : MODES_ON);
	ask(terminal, questions);
	if (terminal->input_watch == 0 && !terminal->gone)
		terminal->input_watch = g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP | G_IO_ERR,
						      on_input, terminal);
}

void
reins_terminal_reclaim(ReinsTerminal *terminal)
{
	take_over(terminal, REINS_PROBE_SIZE_QUESTIONS);
	terminal->tell(REINS_TERMINAL_DAMAGED, terminal->data);
}

void
reins_terminal_lend(ReinsTerminal *terminal)
{
	struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };

	terminal->tell(REINS_TERMINAL_LEAVING, terminal->data);
	while (terminal->marks.answered < terminal->marks.sent && !terminal->gone &&
	       poll(&input, 1, LAST_REPLY_PATIENCE_MS) > 0)
		read_input(terminal);
	reins_terminal_give_up_marks(terminal);
	g_clear_handle_id(&terminal->input_watch, g_source_remove);

	say(terminal, MODES_OFF);
	reins_curses_pause();
	terminal->lent = TRUE;
}

void
reins_terminal_suspend(ReinsTerminal *terminal)
{
	const gboolean ours = !terminal->lent;

	if (ours)
		reins_terminal_lend(terminal);
	reins_signals_stop();
	terminal->just_resumed = TRUE;
	if (ours)
		reins_terminal_reclaim(terminal);
}

static void
on_signal(int number, gpointer data)
{
	ReinsTerminal *terminal = data;
	const gboolean expected = number == SIGCONT && terminal->just_resumed;

	terminal->just_resumed = FALSE;
	if (number == SIGTSTP) {
		reins_terminal_suspend(terminal);
	} else if (number == SIGWINCH || number == SIGCONT) {
		if (!terminal->lent && !expected)
			reins_terminal_reclaim(terminal);
	} else if (!terminal->lent || (number != SIGINT && number != SIGQUIT)) {
		terminal->signal = number;
		terminal->tell(REINS_TERMINAL_ENDED, terminal->data);
	}
}

ReinsTerminal *
reins_terminal_open(const ReinsOverride *override, ReinsTerminalFunc tell, gpointer data,
		    GError **error)
{
	g_autofree ReinsTerminal *terminal = g_new0(ReinsTerminal, 1);

	reins_signals_catch(on_signal, terminal);
	if (!reins_curses_start(error)) {
		reins_signals_release();
		return NULL;
	}

	g_autofree char *modes_off = reins_curses_farewell();
	g_autofree char *farewell = g_strconcat(END_OF_STRING MODES_OFF, modes_off, NULL);
	reins_signals_set_farewell(farewell);
	terminal->probe = (ReinsProbe){
		.override = *override,
		.utf8 = g_get_charset(NULL),
		.colours = reins_curses_colours(),
		.true_colour = g_strcmp0(g_getenv("COLORTERM"), "truecolor") == 0 ||
			       g_strcmp0(g_getenv("COLORTERM"), "24bit") == 0,
	};
	terminal->input = reins_input_new(&terminal->parsed);
	terminal->asking_tmux = g_cancellable_new();
	terminal->tell = tell;
	terminal->data = data;
	take_over(terminal, reins_probe_questions());
	return g_steal_pointer(&terminal);
}

void
reins_terminal_close(ReinsTerminal *terminal)
{
	if (!terminal->lent)
		reins_terminal_lend(terminal);
	reins_curses_end();
	reins_signals_release();
	g_cancellable_cancel(terminal->asking_tmux);
	g_object_unref(terminal->asking_tmux);
	g_clear_handle_id(&terminal->flush_timer, g_source_remove);
	g_queue_clear_full(&terminal->events, (GDestroyNotify)reins_event_free);
	reins_input_free(terminal->input);
	g_free(terminal);
}

const ReinsProbe *
reins_terminal_probe(const ReinsTerminal *terminal)
{
	return &terminal->probe;
}

gint64
reins_terminal_used_at(const ReinsTerminal *terminal)
{
	return terminal->used_at;
}

int
reins_terminal_signal(const ReinsTerminal *terminal)
{
	return terminal->signal;
}
