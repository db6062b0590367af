#include "computer/desktop/clipboard.h"

#include <sys/socket.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/desktop/internal.h"
#include "computer/waiting.h"

#define OWNER_SECONDS 5
#define MOST_TARGETS 4
#define ANY_TEXT 2 /* the place of TEXT, which asks for the owner's own encoding and is no type */

/* X keeps no clipboard: whoever copied must answer each paste, so we do on a thread of our own. */
struct ReinsClipboardOwner {
	ReinsX11 *x11;
	GThread *thread;
	GBytes *content;
	xcb_atom_t targets[MOST_TARGETS]; /* TARGETS itself, then the content's own type */
	guint target_count;
};

static gboolean
hand_over(ReinsClipboardOwner *owner, xcb_window_t window, xcb_atom_t property, xcb_atom_t target)
{
	xcb_connection_t *connection = owner->x11->connection;

	if (target == owner->targets[0]) {
		xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, property,
				    XCB_ATOM_ATOM, 32, owner->target_count, owner->targets);
		return TRUE;
	}
	for (guint i = 1; i < owner->target_count; i++) {
		if (target != owner->targets[i])
			continue;
		xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, property,
				    i == ANY_TEXT ? owner->targets[1] : target, 8,
				    g_bytes_get_size(owner->content),
				    g_bytes_get_data(owner->content, NULL));
		return TRUE;
	}
	return FALSE;
}

static void
answer(ReinsClipboardOwner *owner, const xcb_selection_request_event_t *request)
{
	const xcb_atom_t property =
		request->property != XCB_ATOM_NONE ? request->property : request->target;
	const gboolean given = hand_over(owner, request->requestor, property, request->target);
	const xcb_selection_notify_event_t notice = {
		.response_type = XCB_SELECTION_NOTIFY,
		.time = request->time,
		.requestor = request->requestor,
		.selection = request->selection,
		.target = request->target,
		.property = given ? property : XCB_ATOM_NONE,
	};

	reins_x11_send(owner->x11, request->requestor, 0, &notice, sizeof notice);
	xcb_flush(owner->x11->connection);
}

static gpointer
serve(gpointer data)
{
	ReinsClipboardOwner *owner = data;
	xcb_generic_event_t *event;

	while ((event = xcb_wait_for_event(owner->x11->connection)) != NULL) {
		if ((event->response_type & 0x7F) == XCB_SELECTION_REQUEST)
			answer(owner, (xcb_selection_request_event_t *)event);
		free(event);
	}
	return NULL;
}

void
reins_clipboard_owner_free(ReinsClipboardOwner *owner)
{
	shutdown(xcb_get_file_descriptor(owner->x11->connection), SHUT_RDWR);
	g_thread_join(owner->thread);
	reins_x11_free(owner->x11);
	g_bytes_unref(owner->content);
	g_free(owner);
}

static gboolean
refuse_size(GError **error)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "the clipboard's limit is %d MB",
		    REINS_CLIPBOARD_MAX_BYTES / (1024 * 1024));
	return FALSE;
}

static gboolean
own(ReinsDesktop *desktop, GBytes *content, const char *const *targets, GError **error)
{
	if (g_bytes_get_size(content) > REINS_CLIPBOARD_MAX_BYTES)
		return refuse_size(error);

	ReinsX11 *x11 = reins_x11_open(desktop->name, desktop->cookie, error);
	if (x11 == NULL)
		return FALSE;

	ReinsClipboardOwner *owner = g_new0(ReinsClipboardOwner, 1);
	owner->x11 = x11;
	owner->content = g_bytes_ref(content);
	for (; *targets != NULL; targets++)
		owner->targets[owner->target_count++] = reins_x11_atom(desktop->x11, *targets);
	xcb_set_selection_owner(x11->connection, x11->own_window,
				reins_x11_atom(desktop->x11, "CLIPBOARD"), XCB_CURRENT_TIME);
	const gboolean owned = reins_x11_sync(x11, error);
	owner->thread = g_thread_new("clipboard", serve, owner);

	g_clear_pointer(&desktop->clipboard, reins_clipboard_owner_free);
	desktop->clipboard = owner;
	return owned && reins_x11_sync(desktop->x11, error);
}

gboolean
reins_clipboard_set_text(ReinsDesktop *desktop, const char *text, GError **error)
{
	static const char *const targets[MOST_TARGETS + 1] = { "TARGETS", "UTF8_STRING", "TEXT",
							       "text/plain;charset=utf-8" };
	g_autoptr(GBytes) content = reins_text_to_bytes(text);
	return own(desktop, content, targets, error);
}

gboolean
reins_clipboard_set(ReinsDesktop *desktop, GBytes *content, const char *mime_type, GError **error)
{
	return own(desktop, content, (const char *const[]){ "TARGETS", mime_type, NULL }, error);
}

#define TRANSFER "REINS_TRANSFER"

/* Moves what the owner has delivered to the end of @content, and returns its type. */
static xcb_atom_t
take_delivery(ReinsX11 *x11, GByteArray *content)
{
	g_autofree xcb_get_property_reply_t *piece =
		reins_x11_property(x11, x11->own_window, TRANSFER);
	if (piece == NULL)
		return XCB_ATOM_NONE;

	if (piece->format == 8)
		g_byte_array_append(content, xcb_get_property_value(piece), piece->value_len);
	xcb_delete_property(x11->connection, x11->own_window, reins_x11_atom(x11, TRANSFER));
	return piece->type;
}

static void *
await_owner(ReinsX11 *x11, guint8 event_type, GError **error)
{
	void *event = reins_x11_event(x11, event_type, reins_deadline(OWNER_SECONDS));
	if (event == NULL && reins_x11_sync(x11, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the program that holds the clipboard did not answer within %d s",
			    OWNER_SECONDS);
	return event;
}

/* Much text comes in pieces, and an empty one ends it. */
static gboolean
receive_pieces(ReinsX11 *x11, GByteArray *content, xcb_atom_t *type, GError **error)
{
	while (content->len <= REINS_CLIPBOARD_MAX_BYTES) {
		g_autofree xcb_property_notify_event_t *change =
			await_owner(x11, XCB_PROPERTY_NOTIFY, error);
		if (change == NULL)
			return FALSE;
		if (change->state != XCB_PROPERTY_NEW_VALUE)
			continue;

		const guint before = content->len;
		*type = take_delivery(x11, content);
		if (*type != XCB_ATOM_NONE && content->len == before)
			return TRUE;
	}
	return refuse_size(error);
}

/* *@type is left XCB_ATOM_NONE if @selection has nothing in the form @target. */
static gboolean
receive(ReinsX11 *x11, const char *selection, const char *target, GByteArray *content,
	xcb_atom_t *type, GError **error)
{
	xcb_convert_selection(x11->connection, x11->own_window, reins_x11_atom(x11, selection),
			      reins_x11_atom(x11, target), reins_x11_atom(x11, TRANSFER),
			      XCB_CURRENT_TIME);
	g_autofree xcb_selection_notify_event_t *notice =
		await_owner(x11, XCB_SELECTION_NOTIFY, error);
	if (notice == NULL)
		return FALSE;

	*type = notice->property != XCB_ATOM_NONE ? take_delivery(x11, content) : XCB_ATOM_NONE;
	if (*type == reins_x11_atom(x11, "INCR") && !receive_pieces(x11, content, type, error))
		return FALSE;
	return content->len <= REINS_CLIPBOARD_MAX_BYTES ? reins_x11_sync(x11, error)
							 : refuse_size(error);
}

static char *
receive_text(ReinsX11 *x11, const char *selection, GError **error)
{
	g_autoptr(GByteArray) content = g_byte_array_sized_new(1);
	xcb_atom_t type = XCB_ATOM_NONE;

	if (!receive(x11, selection, "UTF8_STRING", content, &type, error) ||
	    (type == XCB_ATOM_NONE && !receive(x11, selection, "STRING", content, &type, error)))
		return NULL;
	return reins_x11_text(type, content->data, content->len);
}

static char *
read_selection(ReinsDesktop *desktop, const char *selection, GError **error)
{
	/* The keys that copy may only just have been sent. */
	if (desktop->last_input != 0)
		reins_desktop_ping(desktop, OWNER_SECONDS);
	if (!reins_x11_sync(desktop->x11, error))
		return NULL;

	/* A connection of its own, or the rest of an abandoned paste would spoil the next. */
	ReinsX11 *x11 = reins_x11_open(desktop->name, desktop->cookie, error);
	if (x11 == NULL)
		return NULL;
	reins_x11_begin(x11, desktop->x11->cancellable);
	char *text = receive_text(x11, selection, error);
	reins_x11_free(x11);
	return text;
}

char *
reins_clipboard_text(ReinsDesktop *desktop, GError **error)
{
	return read_selection(desktop, "CLIPBOARD", error);
}

char *
reins_selected_text(ReinsDesktop *desktop, GError **error)
{
	return read_selection(desktop, "PRIMARY", error);
}
