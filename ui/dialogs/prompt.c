#include "ui/dialogs/prompt.h"

#include <string.h>

#include "ui/dialogs/line.h"
#include "ui/draw/measure.h"
#include "ui/frame.h"
#include "ui/loop.h"

#define MOST_CHOICE_ROWS 10

typedef struct {
	ReinsConsole *console;
	const ReinsPrompt *prompt;
	char *text; /* as last seen */
	gsize cursor;
	char *choices; /* that the last Tab found, or NULL */
} Prompting;

static void
draw_text(ReinsPen *pen, const Prompting *prompting)
{
	g_autofree char *text = prompting->prompt->hidden
					? g_strnfill(g_utf8_strlen(prompting->text, -1), '*')
					: g_strdelimit(g_strdup(prompting->text), "\n", ' ');
	const char *cursor =
		prompting->prompt->hidden
			? text + g_utf8_strlen(prompting->text, (gssize)prompting->cursor)
			: text + prompting->cursor;
	const char *start = cursor;

	while (start > text && reins_span_width(start, cursor) < reins_pen_room(pen) - 4)
		start = reins_cluster_before(text, start);

	g_autofree char *before = g_strndup(start, cursor - start);
	reins_pen_write(pen, REINS_ROLE_TEXT, before);
	reins_pen_place_cursor(pen);
	reins_pen_write(pen, REINS_ROLE_TEXT, cursor);
}

static void
draw(ReinsConsole *console, gpointer data)
{
	const Prompting *prompting = data;
	const ReinsPrompt *prompt = prompting->prompt;
	const char *preface = prompt->preface != NULL ? prompt->preface : "";
	const char *choices = prompting->choices != NULL ? prompting->choices : preface;
	ReinsBox above = { .columns = console->surface.columns - 2 };

	above.rows = MIN(reins_surface_paragraph(NULL, above, 0, choices, FALSE), MOST_CHOICE_ROWS);

	const ReinsBox foot = reins_frame_take_foot(console, above.rows + 1);
	ReinsPen pen = reins_pen_at(&console->surface, foot, above.rows);
	g_autofree char *explanation =
		prompt->explain != NULL ? prompt->explain(console, prompting->text) : NULL;

	above.row = foot.row;
	above.column = foot.column;
	reins_surface_paragraph(&console->surface, above, REINS_ROLE_ACCENT, choices, FALSE);
	reins_pen_write(&pen, REINS_ROLE_KEY, prompt->label);
	draw_text(&pen, prompting);
	pen.column += 2;
	if (explanation != NULL)
		reins_pen_write_right(&pen, REINS_ROLE_FAINT, explanation);
}

static int
compare_strings(gconstpointer first, gconstpointer second)
{
	return strcmp(*(char *const *)first, *(char *const *)second);
}

/* Of sorted strings, the first and the last share the least. */
static char *
common_start(const GPtrArray *sorted)
{
	const char *first = sorted->pdata[0];
	const char *last = sorted->pdata[sorted->len - 1];
	const char *end = first;

	while (*end != '\0' && *end == last[end - first])
		end++;
	g_utf8_validate(first, end - first, &end);
	return g_strndup(first, end - first);
}

static void
complete(Prompting *prompting, ReinsLine *line)
{
	g_autofree char *head = g_strndup(prompting->text, prompting->cursor);
	const char *space = strrchr(head, ' ');
	const char *word = space != NULL ? space + 1 : head;
	g_auto(GStrv) candidates = prompting->prompt->complete(prompting->console, head, word);
	g_autoptr(GPtrArray) fitting = g_ptr_array_new_null_terminated(1, NULL, TRUE);

	for (char **candidate = candidates; *candidate != NULL; candidate++) {
		if (g_str_has_prefix(*candidate, word))
			g_ptr_array_add(fitting, *candidate);
	}
	if (fitting->len == 0)
		return;
	g_ptr_array_sort(fitting, compare_strings);

	g_autofree char *common = common_start(fitting);
	reins_line_replace(line, (int)g_utf8_strlen(word, -1), common);
	for (guint i = 0; i < fitting->len; i++)
		g_strchomp(fitting->pdata[i]);
	if (fitting->len > 1)
		prompting->choices = g_strjoinv("  ", (char **)fitting->pdata);
}

static void
follow_line(Prompting *prompting, const ReinsLine *line)
{
	g_autofree char *before = prompting->text;

	prompting->text = reins_line_text(line, &prompting->cursor);
	if (prompting->prompt->changed != NULL && g_strcmp0(before, prompting->text) != 0)
		prompting->prompt->changed(prompting->console, prompting->text);
}

static gboolean
gives_up(const Prompting *prompting, const ReinsLine *line, const ReinsEvent *event)
{
	if (event->kind != REINS_EVENT_KEY)
		return FALSE;
	if (event->key == REINS_KEY_BACKSPACE || event->key == (REINS_CTRL | 'd'))
		return *prompting->text == '\0';
	return reins_event_cancels(event) &&
	       !(event->key == REINS_KEY_ESCAPE && reins_line_is_vi(line));
}

static ReinsKey
next_key(ReinsLine *line, gpointer data)
{
	Prompting *prompting = data;

	for (;;) {
		follow_line(prompting, line);

		g_autoptr(ReinsEvent) event = reins_loop_next_event(prompting->console);
		g_clear_pointer(&prompting->choices, g_free);
		if (event == NULL || gives_up(prompting, line, event))
			return 0;
		if (event->kind == REINS_EVENT_PASTE)
			reins_line_replace(line, 0,
					   g_strdelimit(g_strchomp(event->text), "\n", ' '));
		else if (event->kind == REINS_EVENT_KEY && event->key != REINS_KEY_TAB)
			return event->key;
		else if (event->kind == REINS_EVENT_KEY && prompting->prompt->complete != NULL)
			complete(prompting, line);
	}
}

char *
reins_prompt(ReinsConsole *console, const ReinsPrompt *prompt)
{
	Prompting prompting = { .console = console, .prompt = prompt };

	console->overlay = (ReinsOverlay){ draw, &prompting };
	char *text =
		reins_line_read(prompt->initial, prompt->history,
				!(console->powers & REINS_POWER_ACCOUNT), next_key, &prompting);
	console->overlay = (ReinsOverlay){ 0 };

	if (text != NULL && *text != '\0' && prompt->history != NULL)
		g_ptr_array_add(prompt->history, g_strdup(text));
	g_free(prompting.text);
	return text;
}
