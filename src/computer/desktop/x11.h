/*
 * A connection to an X server, for one thread at a time. It is XCB rather than Xlib, which ends
 * the process when the server goes, and cannot be given a cookie or be interrupted.
 *
 * Once a wait has been cancelled, has timed out or has found the server gone, every later wait
 * gives NULL at once, and reins_x11_sync() reports why. So only the last step needs checking.
 */
#pragma once

#include <gio/gio.h>
#include <xcb/xcb.h>

typedef struct {
	xcb_connection_t *connection;
	const xcb_screen_t *screen;
	xcb_window_t root;
	xcb_window_t own_window; /* never shown: it owns and receives selections */
	GHashTable *atoms;
	GCancellable *cancellable;
	GError *failure;
} ReinsX11;

/* With a NULL @cookie, the user's own authority file is used. */
ReinsX11 *reins_x11_open(const char *name, GBytes *cookie, GError **error);
void reins_x11_free(ReinsX11 *x11);
gboolean reins_x11_is_connected(ReinsX11 *x11);

/* Forgets earlier failures and events. @cancellable, which is borrowed, ends the waits to come. */
void reins_x11_begin(ReinsX11 *x11, GCancellable *cancellable);
/* Returns once the server has done all that was asked. */
gboolean reins_x11_sync(ReinsX11 *x11, GError **error);
void reins_x11_pause(ReinsX11 *x11, double seconds);

/* The caller frees the reply. Also NULL if the server refused, as for a window that has gone. */
void *reins_x11_reply(ReinsX11 *x11, unsigned int sequence);
#define REINS_X11_ASK(x11, request, ...)                                                           \
	reins_x11_reply(x11, request((x11)->connection, __VA_ARGS__).sequence)
/* The next event of @type, for the caller to free; NULL if none comes by @deadline. */
void *reins_x11_event(ReinsX11 *x11, guint8 type, gint64 deadline);
/* Sends @event, of @size bytes, to the clients that select @mask on @window, or else its owner. */
void reins_x11_send(ReinsX11 *x11, xcb_window_t window, guint32 mask, const void *event,
		    gsize size);

/* @name is a constant. */
xcb_atom_t reins_x11_atom(ReinsX11 *x11, const char *name);
/* The caller frees the reply. NULL if @window lacks the property. It is cut at 16 MB. */
xcb_get_property_reply_t *reins_x11_property(ReinsX11 *x11, xcb_window_t window, const char *name);
/* The first number in a property, or 0. */
guint32 reins_x11_number(ReinsX11 *x11, xcb_window_t window, const char *name);
/* Whether the list of atoms in a property holds @atom. */
gboolean reins_x11_lists(ReinsX11 *x11, xcb_window_t window, const char *name, const char *atom);
/* @bytes, of a property or selection of @type, as text. The caller frees it. */
char *reins_x11_text(xcb_atom_t type, const void *bytes, gsize length);
