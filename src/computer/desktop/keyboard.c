#include "computer/desktop/keyboard.h"

#include <string.h>
#include <xkbcommon/xkbcommon-keysyms.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/desktop/chooser.h"
#include "computer/desktop/internal.h"

#define PING_SECONDS 10
#define READING_SECONDS 0.15 /* allowed to an application that cannot be asked */
#define BURST_KEYS 256       /* between chances to interrupt */

typedef struct {
	ReinsDesktop *desktop;
	xcb_get_keyboard_mapping_reply_t *reply;
	int first_code;
	int end_code;
} Layout;

typedef struct {
	xcb_keycode_t code; /* 0 if no key will do */
	gboolean shifted;
} Stroke;

static void
layout_clear(Layout *layout)
{
	free(layout->reply);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static Layout
layout_read(ReinsDesktop *desktop)
{
	const xcb_setup_t *setup = xcb_get_setup(desktop->x11->connection);
	Layout layout = { .desktop = desktop };

	if (setup != NULL)
		layout.reply =
			REINS_X11_ASK(desktop->x11, xcb_get_keyboard_mapping, setup->min_keycode,
				      setup->max_keycode - setup->min_keycode + 1);
	if (layout.reply != NULL && layout.reply->keysyms_per_keycode >= 2) {
		layout.first_code = setup->min_keycode;
		layout.end_code = setup->max_keycode + 1;
	}
	return layout;
}

static xcb_keysym_t *
keysyms_of(const Layout *layout, int code)
{
	return xcb_get_keyboard_mapping_keysyms(layout->reply) +
	       (code - layout->first_code) * layout->reply->keysyms_per_keycode;
}

static Stroke
find_stroke(const Layout *layout, xcb_keysym_t keysym)
{
	/* The keypad's digits depend on Num Lock, so they go on keys of our own. */
	const int levels = keysym >= XKB_KEY_KP_Separator && keysym <= XKB_KEY_KP_9 ? 1 : 2;

	for (int level = 0; level < levels; level++) {
		for (int code = layout->first_code; code < layout->end_code; code++) {
			if (keysyms_of(layout, code)[level] == keysym)
				return (Stroke){ code, level == 1 };
		}
	}
	return (Stroke){ 0 };
}

static gboolean
is_spare(const Layout *layout, int code)
{
	const xcb_keysym_t *keysyms = keysyms_of(layout, code);

	if (keysyms[0] != XKB_KEY_NoSymbol)
		return keysyms[0] == layout->desktop->borrowed[code].keysym;
	/* Chromium takes the lowest code for no key at all. */
	return code > layout->first_code && keysyms[1] == XKB_KEY_NoSymbol;
}

static void
bind_key(ReinsDesktop *desktop, xcb_keycode_t code, xcb_keysym_t keysym)
{
	xcb_change_keyboard_mapping(desktop->x11->connection, 1, code, 2,
				    (xcb_keysym_t[]){ keysym, keysym });
	desktop->borrowed[code].keysym = keysym;
}

static void
await_reading(ReinsDesktop *desktop)
{
	if (!reins_desktop_ping(desktop, PING_SECONDS))
		reins_x11_pause(desktop->x11, READING_SECONDS);
	desktop->strokes_read = desktop->strokes;
}

/*
 * Chromium hears of the layout on one connection and of keys on another, and would type the key's
 * old character. By its second answer, it has been round its loop and read both.
 */
static void
await_new_layout(ReinsDesktop *desktop)
{
	for (int answers = 0; answers < 2 && reins_desktop_ping(desktop, PING_SECONDS); answers++)
		desktop->strokes_read = desktop->strokes;
}

/*
 * Puts @keysym on the spare key that has been idle longest. An application looks a key up when it
 * gets round to the event, so a key keeps its meaning until its last stroke has been read.
 */
static Stroke
borrow_key(Layout *layout, xcb_keysym_t keysym)
{
	ReinsDesktop *desktop = layout->desktop;
	const ReinsBorrowedKey *keys = desktop->borrowed;
	int idlest = 0;

	for (int code = layout->first_code; code < layout->end_code; code++) {
		if (is_spare(layout, code) &&
		    (idlest == 0 || keys[code].last_stroke < keys[idlest].last_stroke))
			idlest = code;
	}
	if (idlest != 0) {
		if (keys[idlest].last_stroke > desktop->strokes_read)
			await_reading(desktop);
		bind_key(desktop, idlest, keysym);
		await_new_layout(desktop);
		keysyms_of(layout, idlest)[0] = keysyms_of(layout, idlest)[1] = keysym;
	}
	return (Stroke){ idlest, FALSE };
}

static void
hold(const Layout *layout, ReinsModifiers modifiers, gboolean down)
{
	static const xcb_keysym_t keysyms[] = { XKB_KEY_Alt_L, XKB_KEY_Control_L, XKB_KEY_Super_L,
						XKB_KEY_Shift_L };

	for (gsize bit = 0; bit < G_N_ELEMENTS(keysyms); bit++) {
		if (modifiers & 1U << bit)
			reins_desktop_inject(layout->desktop,
					     down ? XCB_KEY_PRESS : XCB_KEY_RELEASE,
					     find_stroke(layout, keysyms[bit]).code, 0, 0);
	}
}

static void
send_stroke(const Layout *layout, Stroke stroke, ReinsModifiers modifiers)
{
	ReinsDesktop *desktop = layout->desktop;

	modifiers |= stroke.shifted ? REINS_MODIFIER_SHIFT : 0;
	hold(layout, modifiers, TRUE);
	reins_desktop_inject(desktop, XCB_KEY_PRESS, stroke.code, 0, 0);
	reins_desktop_inject(desktop, XCB_KEY_RELEASE, stroke.code, 0, 0);
	hold(layout, modifiers, FALSE);
	desktop->borrowed[stroke.code].last_stroke = ++desktop->strokes;
}

/* Control counts, for the sake of a paste. */
static gboolean
edits_text(xcb_keysym_t keysym, ReinsModifiers modifiers)
{
	const gboolean is_function = keysym >= XKB_KEY_ISO_Lock && keysym <= XKB_KEY_Delete;

	return (!is_function || keysym == XKB_KEY_BackSpace) && !(modifiers & REINS_MODIFIER_ALT);
}

static gboolean
tap(Layout *layout, xcb_keysym_t keysym, ReinsModifiers modifiers, GError **error)
{
	GError *refusal = NULL;

	if (keysym == XKB_KEY_Return && modifiers == 0 && layout->desktop->just_typed &&
	    reins_chooser_take_enter(layout->desktop, &refusal)) {
		if (refusal != NULL)
			g_propagate_error(error, refusal);
		return refusal == NULL;
	}

	Stroke stroke = find_stroke(layout, keysym);
	if (stroke.code == 0)
		stroke = borrow_key(layout, keysym);
	if (stroke.code != 0 && layout->desktop->x11->failure == NULL) {
		send_stroke(layout, stroke, modifiers);
		layout->desktop->just_typed = edits_text(keysym, modifiers);
		return TRUE;
	}
	if (reins_x11_sync(layout->desktop->x11, error))
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_FAILED,
			"the keyboard layout lacks a key that is needed, and has none to spare");
	return FALSE;
}

static GArray *
keysyms_for(const char *text, GError **error)
{
	g_autoptr(GArray) keysyms = g_array_new(FALSE, FALSE, sizeof(xcb_keysym_t));

	while (*text != '\0') {
		if (g_str_has_prefix(text, "\r\n"))
			text++;
		const gunichar character = reins_text_next(&text);
		const xcb_keysym_t keysym = reins_key_for_character(character).keysym;
		if (keysym == 0) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "no key types U+%04X, so nothing was typed", character);
			return NULL;
		}
		g_array_append_val(keysyms, keysym);
	}
	return g_steal_pointer(&keysyms);
}

static gboolean
tap_all(Layout *layout, const GArray *keysyms, GError **error)
{
	for (guint i = 0; i < keysyms->len; i++) {
		if (!tap(layout, g_array_index(keysyms, xcb_keysym_t, i), 0, error))
			return FALSE;
		if ((i + 1) % BURST_KEYS == 0 && !reins_desktop_ping(layout->desktop, PING_SECONDS))
			reins_x11_pause(layout->desktop->x11, 0.005);
	}
	return TRUE;
}

gboolean
reins_keyboard_type(ReinsDesktop *desktop, const char *text, GError **error)
{
	g_autoptr(GArray) keysyms = keysyms_for(text, error);
	if (keysyms == NULL)
		return FALSE;

	g_auto(Layout) layout = layout_read(desktop);
	g_autofree xcb_query_pointer_reply_t *state =
		REINS_X11_ASK(desktop->x11, xcb_query_pointer, desktop->x11->root);
	const Stroke caps_lock = find_stroke(&layout, XKB_KEY_Caps_Lock);
	const gboolean locked =
		state != NULL && state->mask & XCB_MOD_MASK_LOCK && caps_lock.code != 0;

	if (locked)
		send_stroke(&layout, caps_lock, 0);
	const gboolean typed = tap_all(&layout, keysyms, error);
	if (locked)
		send_stroke(&layout, caps_lock, 0);
	return reins_x11_sync(desktop->x11, typed ? error : NULL) && typed;
}

gboolean
reins_keyboard_press(ReinsDesktop *desktop, const ReinsKey *key, ReinsModifiers modifiers,
		     GError **error)
{
	g_auto(Layout) layout = layout_read(desktop);

	/* People write Ctrl-S with a capital, and do not mean Shift by it. */
	const gboolean is_shortcut = modifiers != 0 && key->keysym >= 'A' && key->keysym <= 'Z';
	return tap(&layout, is_shortcut ? key->keysym + ('a' - 'A') : key->keysym, modifiers,
		   error) &&
	       reins_x11_sync(desktop->x11, error);
}

void
reins_keyboard_hold(ReinsDesktop *desktop, ReinsModifiers modifiers, gboolean down)
{
	if (modifiers == 0)
		return;

	/* Keys that are down must come up, even after an interrupt. */
	if (!down)
		reins_x11_begin(desktop->x11, NULL);
	g_auto(Layout) layout = layout_read(desktop);
	hold(&layout, modifiers, down);
	xcb_flush(desktop->x11->connection);
}

void
reins_keyboard_give_back(ReinsDesktop *desktop)
{
	if (desktop->private == NULL) {
		g_auto(Layout) layout = layout_read(desktop);
		for (int code = layout.first_code; code < layout.end_code; code++) {
			if (desktop->borrowed[code].keysym != 0 && is_spare(&layout, code))
				bind_key(desktop, code, XKB_KEY_NoSymbol);
		}
		reins_x11_sync(desktop->x11, NULL);
	}
	memset(desktop->borrowed, 0, sizeof desktop->borrowed);
}
