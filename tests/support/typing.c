/* The keys and the mouse of screen.h. */
#include "tests/support/emulator.h"
#include "ui/terminal/key.h"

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
		g_assert_true(screen_exchange(screen, PATIENCE_MS));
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
