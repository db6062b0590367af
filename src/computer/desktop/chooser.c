#include "computer/desktop/chooser.h"

#include "computer/desktop/internal.h"
#include "computer/desktop/pointer.h"
#include "computer/desktop/windows.h"

/* A chooser ignores Enter until it has checked the name, 150 ms after the last key. */
#define CHECKING_SECONDS 0.25
/* The browser looks at the file before it tells the page, and nothing says when it has. */
#define HANDING_OVER_SECONDS 0.25
/* From the bottom right corner to well inside the button that accepts. */
#define BUTTON_LEFT 36
#define BUTTON_UP 22

static void
wait_after_input(ReinsDesktop *desktop, double seconds)
{
	reins_desktop_await_application(desktop, NULL);
	reins_x11_pause(desktop->x11, seconds);
}

/* The button's label and its key differ with the language and the purpose, but its place does not.
 */
static void
click_to_accept(ReinsDesktop *desktop, ReinsRect chooser)
{
	const ReinsPoint before = reins_pointer_position(desktop);
	const int row = chooser.y + chooser.height - BUTTON_UP;
	const ReinsPoint blank = { reins_rect_centre(chooser).x, row };
	const ReinsPoint button = { chooser.x + chooser.width - BUTTON_LEFT, row };

	/* A list of completions may be open, and would use up the first click. */
	reins_pointer_perform(desktop, blank, REINS_CLICKS(1), NULL);
	reins_desktop_await_application(desktop, NULL);
	reins_pointer_perform(desktop, button, REINS_CLICKS(1), NULL);
	wait_after_input(desktop, HANDING_OVER_SECONDS);
	reins_pointer_move(desktop, before, NULL);
}

gboolean
reins_chooser_take_enter(ReinsDesktop *desktop)
{
	g_autoptr(ReinsWindow) chooser = reins_window_focused_as(desktop, "GtkFileChooserDialog");
	if (chooser == NULL)
		return FALSE;

	wait_after_input(desktop, CHECKING_SECONDS);
	/* Chromium makes Cancel the default button. Other desktops may put the buttons elsewhere.
	 */
	if (desktop->private == NULL ||
	    !g_regex_match_simple("chrom", chooser->class_name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
		return FALSE;
	click_to_accept(desktop, chooser->bounds);
	return TRUE;
}
