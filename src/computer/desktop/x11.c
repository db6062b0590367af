#include "computer/desktop/x11.h"

#include <string.h>
#include <xcb/xcbext.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/computer.h"
#include "computer/waiting.h"

#define ANSWER_SECONDS 10
#define PROPERTY_MAX_BYTES (16 * 1024 * 1024)
#define EVENT_BYTES 32

ReinsX11 *
reins_x11_open(const char *name, GBytes *cookie, GError **error)
{
	char scheme[] = "MIT-MAGIC-COOKIE-1";
	xcb_auth_info_t authority = { .namelen = sizeof scheme - 1, .name = scheme };
	int screen_number;

	if (cookie != NULL) {
		authority.datalen = g_bytes_get_size(cookie);
		authority.data = (char *)g_bytes_get_data(cookie, NULL);
	}
	xcb_connection_t *connection = xcb_connect_to_display_with_auth_info(
		name, cookie != NULL ? &authority : NULL, &screen_number);
	if (xcb_connection_has_error(connection)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "cannot open the X display %s: check that it is running, and that "
			    "XAUTHORITY holds its cookie",
			    name);
		xcb_disconnect(connection);
		return NULL;
	}

	xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(connection));
	while (screen_number-- > 0)
		xcb_screen_next(&screens);

	ReinsX11 *x11 = g_new0(ReinsX11, 1);
	x11->connection = connection;
	x11->screen = screens.data;
	x11->root = screens.data->root;
	x11->atoms = g_hash_table_new(g_str_hash, g_str_equal);
	x11->own_window = xcb_generate_id(connection);
	xcb_create_window(connection, 0, x11->own_window, x11->root, 0, 0, 1, 1, 0,
			  XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
			  (guint32[]){ XCB_EVENT_MASK_PROPERTY_CHANGE });
	return x11;
}

void
reins_x11_free(ReinsX11 *x11)
{
	xcb_disconnect(x11->connection);
	g_hash_table_unref(x11->atoms);
	g_clear_error(&x11->failure);
	g_free(x11);
}

gboolean
reins_x11_is_connected(ReinsX11 *x11)
{
	return !xcb_connection_has_error(x11->connection);
}

void
reins_x11_begin(ReinsX11 *x11, GCancellable *cancellable)
{
	xcb_generic_event_t *event;
	while ((event = xcb_poll_for_event(x11->connection)) != NULL)
		free(event);
	g_clear_error(&x11->failure);
	x11->cancellable = cancellable;
}

static gboolean
is_sound(ReinsX11 *x11)
{
	xcb_flush(x11->connection);
	if (x11->failure == NULL && !reins_x11_is_connected(x11))
		g_set_error(&x11->failure, REINS_ERROR, REINS_ERROR_FAILED,
			    "the X server has stopped, and its windows are gone; the next call "
			    "starts afresh");
	return x11->failure == NULL;
}

static gboolean
await_input(ReinsX11 *x11, gint64 deadline)
{
	if (reins_wait_readable(xcb_get_file_descriptor(x11->connection), deadline,
				x11->cancellable, NULL))
		return TRUE;
	g_cancellable_set_error_if_cancelled(x11->cancellable, &x11->failure);
	return FALSE;
}

void *
reins_x11_reply(ReinsX11 *x11, unsigned int sequence)
{
	const gint64 deadline = reins_deadline(ANSWER_SECONDS);

	while (is_sound(x11)) {
		g_autofree xcb_generic_error_t *refusal = NULL;
		void *reply = NULL;
		if (xcb_poll_for_reply(x11->connection, sequence, &reply, &refusal))
			return reply;
		if (is_sound(x11) && !await_input(x11, deadline) && x11->failure == NULL)
			g_set_error(&x11->failure, REINS_ERROR, REINS_ERROR_FAILED,
				    "the X server did not answer within %d s", ANSWER_SECONDS);
	}
	xcb_discard_reply(x11->connection, sequence);
	return NULL;
}

void *
reins_x11_event(ReinsX11 *x11, guint8 type, gint64 deadline)
{
	while (is_sound(x11)) {
		g_autofree xcb_generic_event_t *event = xcb_poll_for_event(x11->connection);
		if (event != NULL && (event->response_type & 0x7F) == type)
			return g_steal_pointer(&event);
		if (event == NULL && is_sound(x11) && !await_input(x11, deadline))
			break;
	}
	return NULL;
}

void
reins_x11_send(ReinsX11 *x11, xcb_window_t window, guint32 mask, const void *event, gsize size)
{
	char padded[EVENT_BYTES] = { 0 };
	memcpy(padded, event, MIN(size, sizeof padded));
	xcb_send_event(x11->connection, FALSE, window, mask, padded);
}

gboolean
reins_x11_sync(ReinsX11 *x11, GError **error)
{
	free(reins_x11_reply(x11, xcb_get_input_focus(x11->connection).sequence));
	if (is_sound(x11))
		return TRUE;
	g_propagate_error(error, g_error_copy(x11->failure));
	return FALSE;
}

void
reins_x11_pause(ReinsX11 *x11, double seconds)
{
	if (is_sound(x11) && seconds > 0)
		reins_sleep(seconds, x11->cancellable, &x11->failure);
}

xcb_atom_t
reins_x11_atom(ReinsX11 *x11, const char *name)
{
	const xcb_atom_t known = GPOINTER_TO_UINT(g_hash_table_lookup(x11->atoms, name));
	if (known != XCB_ATOM_NONE)
		return known;

	g_autofree xcb_intern_atom_reply_t *reply =
		REINS_X11_ASK(x11, xcb_intern_atom, FALSE, strlen(name), name);
	if (reply == NULL)
		return XCB_ATOM_NONE;
	g_hash_table_insert(x11->atoms, (gpointer)name, GUINT_TO_POINTER(reply->atom));
	return reply->atom;
}

xcb_get_property_reply_t *
reins_x11_property(ReinsX11 *x11, xcb_window_t window, const char *name)
{
	g_autofree xcb_get_property_reply_t *reply =
		REINS_X11_ASK(x11, xcb_get_property, FALSE, window, reins_x11_atom(x11, name),
			      XCB_GET_PROPERTY_TYPE_ANY, 0, PROPERTY_MAX_BYTES / 4);
	return reply != NULL && reply->type != XCB_ATOM_NONE ? g_steal_pointer(&reply) : NULL;
}

guint32
reins_x11_number(ReinsX11 *x11, xcb_window_t window, const char *name)
{
	g_autofree xcb_get_property_reply_t *reply = reins_x11_property(x11, window, name);
	if (reply == NULL || reply->format != 32 || reply->value_len == 0)
		return 0;
	return *(const guint32 *)xcb_get_property_value(reply);
}

gboolean
reins_x11_lists(ReinsX11 *x11, xcb_window_t window, const char *name, const char *atom)
{
	g_autofree xcb_get_property_reply_t *reply = reins_x11_property(x11, window, name);
	if (reply == NULL || reply->format != 32)
		return FALSE;

	const xcb_atom_t *atoms = xcb_get_property_value(reply);
	for (guint32 i = 0; i < reply->value_len; i++) {
		if (atoms[i] == reins_x11_atom(x11, atom))
			return TRUE;
	}
	return FALSE;
}

char *
reins_x11_text(xcb_atom_t type, const void *bytes, gsize length)
{
	if (type != XCB_ATOM_STRING)
		return reins_text_from_bytes(bytes, length);

	GString *text = g_string_sized_new(length);
	for (gsize i = 0; i < length; i++)
		reins_text_append(text, ((const guint8 *)bytes)[i]); /* STRING is Latin-1 */
	return g_string_free(text, FALSE);
}
