#include "ui/dialogs/line.h"

#include <fcntl.h>
#include <histedit.h>
#include <stdlib.h>
#include <term.h>
#include <unistd.h>

#define HISTORY_ENTRIES 500

struct ReinsLine {
	EditLine *editor;
	ReinsKeyFunc next_key;
	gpointer data;
	wchar_t pending[8]; /* the rest of a key's sequence */
	guint taken;
	gboolean entered;
	gboolean abandoned;
	gboolean confined;
};

/* libedit types out what is left of a sequence that it does not know, so it gets only these. */
static const struct {
	ReinsKey key;
	const wchar_t *sequence;
} sequences[] = {
	{ REINS_KEY_ENTER, L"\r" },
	{ REINS_KEY_ESCAPE, L"\033" },
	{ REINS_KEY_BACKSPACE, L"\b" },
	{ REINS_KEY_DELETE, L"\033[3~" },
	{ REINS_KEY_UP, L"\033[A" },
	{ REINS_KEY_DOWN, L"\033[B" },
	{ REINS_KEY_RIGHT, L"\033[C" },
	{ REINS_KEY_LEFT, L"\033[D" },
	{ REINS_KEY_HOME, L"\033[H" },
	{ REINS_KEY_END, L"\033[F" },
	{ REINS_CTRL | REINS_KEY_LEFT, L"\033b" },
	{ REINS_CTRL | REINS_KEY_RIGHT, L"\033f" },
	{ REINS_ALT | REINS_KEY_BACKSPACE, L"\033\b" },
};

static void
spell(ReinsLine *line, ReinsKey key)
{
	const ReinsKey bare = key & REINS_KEY_MASK;
	wchar_t *end = wmemset(line->pending, 0, G_N_ELEMENTS(line->pending));

	line->taken = 0;
	for (gsize i = 0; i < G_N_ELEMENTS(sequences); i++) {
		if (sequences[i].key == key)
			wcscpy(end, sequences[i].sequence);
	}
	if (bare >= REINS_KEY_ENTER || ((key & REINS_CTRL) && (bare < 'a' || bare > 'z')))
		return;
	if (key & REINS_ALT)
		*end++ = L'\033';
	*end = (wchar_t)(key & REINS_CTRL ? bare - 'a' + 1 : bare);
}

static ReinsLine *
line_of(EditLine *editor)
{
	void *line = NULL;

	el_get(editor, EL_CLIENTDATA, &line);
	return line;
}

/* libedit has no way to hear "no key yet", so the wait happens in here. */
static int
read_character(EditLine *editor, wchar_t *character)
{
	ReinsLine *line = line_of(editor);

	while (!line->abandoned && line->pending[line->taken] == L'\0') {
		const ReinsKey key = line->next_key(line, line->data);

		line->abandoned = key == 0;
		spell(line, line->confined && (key & REINS_ALT) ? 0 : key);
	}
	*character = line->abandoned ? L'\0' : line->pending[line->taken++];
	return !line->abandoned;
}

static unsigned char
enter(EditLine *editor, wint_t key G_GNUC_UNUSED)
{
	line_of(editor)->entered = TRUE;
	return CC_NORM;
}

static char *
to_utf8(const wchar_t *start, const wchar_t *end)
{
	GString *text = g_string_new(NULL);

	for (; start < end; start++)
		g_string_append_unichar(text, *start);
	return g_string_free(text, FALSE);
}

static wchar_t *
to_wide(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	return (wchar_t *)g_utf8_to_ucs4_fast(valid, -1, NULL);
}

char *
reins_line_text(const ReinsLine *line, gsize *cursor)
{
	const LineInfoW *info = el_wline(line->editor);
	char *text = to_utf8(info->buffer, info->lastchar);

	*cursor = g_utf8_offset_to_pointer(text, MIN(info->cursor, info->lastchar) - info->buffer) -
		  text;
	return text;
}

void
reins_line_replace(ReinsLine *line, int characters, const char *text)
{
	g_autofree wchar_t *wide = to_wide(text);

	el_deletestr(line->editor, characters);
	el_winsertstr(line->editor, wide);
}

gboolean
reins_line_is_vi(const ReinsLine *line)
{
	const char *name = NULL;

	el_get(line->editor, EL_EDITOR, &name);
	return g_strcmp0(name, "vi") == 0;
}

static HistoryW *
make_history(const GPtrArray *entries)
{
	HistoryW *list = history_winit();
	HistEventW event;

	history_w(list, &event, H_SETSIZE, HISTORY_ENTRIES);
	for (guint i = 0; entries != NULL && i < entries->len; i++) {
		g_autofree wchar_t *wide = to_wide(entries->pdata[i]);
		history_w(list, &event, H_ENTER, wide);
	}
	return list;
}

static void
configure(ReinsLine *line, HistoryW *history)
{
	EditLine *editor = line->editor;

	el_set(editor, EL_CLIENTDATA, line);
	el_set(editor, EL_EDITOR, "emacs");
	el_set(editor, EL_SIGNAL, 0);
	el_wset(editor, EL_HIST, history_w, history);
	el_wset(editor, EL_GETCFN, read_character);
	el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
	el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
	el_set(editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
	if (!line->confined)
		el_source(editor, NULL);

	/* The stock function would leave a line end in the text. */
	el_wset(editor, EL_ADDFN, L"reins-enter", L"Accept the line", enter);
	for (const char *const *key = (const char *const[]){ "^M", "^J", NULL }; *key != NULL;
	     key++) {
		el_set(editor, EL_BIND, *key, "reins-enter", NULL);
		el_set(editor, EL_BIND, "-a", *key, "reins-enter", NULL);
	}
	el_set(editor, EL_UNBUFFERED, 1);
}

/* libedit edits only on a terminal, and would take over the real one. */
static int
open_private_terminal(int *master)
{
	*master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
	return *master >= 0 && unlockpt(*master) == 0
		       ? open(ptsname(*master), O_RDWR | O_NOCTTY | O_CLOEXEC)
		       : -1;
}

/* libedit looks TERM up and makes it current, though curses may be going by another entry. */
static EditLine *
open_editor(FILE *nowhere, int tty)
{
	TERMINAL *of_curses = cur_term;
	EditLine *editor = el_init_fd("reins", nowhere, nowhere, nowhere, tty, tty, tty);

	set_curterm(of_curses);
	return editor;
}

char *
reins_line_read(const char *initial, const GPtrArray *history, gboolean confined,
		ReinsKeyFunc next_key, gpointer data)
{
	int master;
	const int tty = open_private_terminal(&master);
	FILE *nowhere = fopen("/dev/null", "r+e");
	HistoryW *list = make_history(history);
	ReinsLine line = { .editor = open_editor(nowhere, tty),
			   .confined = confined,
			   .next_key = next_key,
			   .data = data };
	gsize cursor;
	int count;

	configure(&line, list);
	reins_line_replace(&line, 0, initial != NULL ? initial : "");
	while (!line.entered && !line.abandoned)
		el_wgets(line.editor, &count);

	char *text = line.entered ? reins_line_text(&line, &cursor) : NULL;
	el_end(line.editor);
	history_wend(list);
	fclose(nowhere);
	close(tty);
	close(master);
	return text;
}
