#include "computer/desktop/chooser.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "computer/desktop/clipboard.h"
#include "computer/desktop/internal.h"
#include "computer/desktop/keyboard.h"
#include "computer/desktop/pointer.h"
#include "computer/desktop/windows.h"
#include "computer/shell/files.h"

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

/* The button's label and key differ with the language and the purpose, but its place does not. */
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

/* Leaves the field's text selected. What the chooser has added, to complete it, is selected now. */
static char *
read_typed_name(ReinsDesktop *desktop, GError **error)
{
	const ReinsKey all = reins_key_for_character('a');
	g_autofree char *added = reins_selected_text(desktop, error);
	char *name =
		added != NULL && reins_keyboard_press(desktop, &all, REINS_MODIFIER_CONTROL, error)
			? reins_selected_text(desktop, error)
			: NULL;

	if (name != NULL && g_str_has_suffix(name, added) && !g_str_equal(name, added))
		name[strlen(name) - strlen(added)] = '\0';
	return name;
}

/* NULL if @name is a file that can be read. */
static const char *
find_fault(const char *name)
{
	g_autofree char *path =
		*name == '/' || *name == '~' ? reins_files_resolve(name, NULL) : NULL;

	if (path == NULL)
		return "Not a whole path";
	if (access(path, R_OK) != 0)
		return g_strerror(errno);
	return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strerror(EISDIR) : NULL;
}

/* Chromium would give the page an empty file for a missing one, and nothing for a folder. */
static gboolean
check_typed_file(ReinsDesktop *desktop, GError **error)
{
	g_autofree char *name = read_typed_name(desktop, error);
	const char *fault = name != NULL ? find_fault(name) : NULL;

	if (fault != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "%s: %s. The file dialog is still open: type another path, or press "
			    "'escape'",
			    name, fault);
	return name != NULL && fault == NULL;
}

gboolean
reins_chooser_take_enter(ReinsDesktop *desktop, GError **error)
{
	g_autoptr(ReinsWindow) chooser = reins_window_focused_as(desktop, "GtkFileChooserDialog");
	if (chooser == NULL)
		return FALSE;

	wait_after_input(desktop, CHECKING_SECONDS);
	/* Chromium makes Cancel the default. Other desktops may put the buttons elsewhere. */
	if (desktop->private == NULL ||
	    !g_regex_match_simple("chrom", chooser->class_name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
		return FALSE;
	/* Only its title tells it from one that saves, or takes a folder. */
	if (!g_str_has_prefix(chooser->title, "Open File") || check_typed_file(desktop, error))
		click_to_accept(desktop, chooser->bounds);
	return TRUE;
}
