#include "computer/browser/cdp.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"

#define READ_BYTES (64 * 1024)
#define MESSAGE_MAX_MEGABYTES 64

G_DEFINE_QUARK(reins - cdp - refusal, reins_cdp_refusal)

struct ReinsCdp {
	int fd;
	GThread *reader;
	ReinsCdpListener listener;
	gpointer listener_data;
	GMutex writing;
	gint last_id;
	gint closed;

	GMutex lock;
	GCond changed;
	GHashTable *requests; /* by id */
};

struct ReinsCdpRequest {
	ReinsCdp *cdp;
	int id;
	char *session;
	cJSON *result;
	GError *failure;
};

ReinsCdp *
reins_cdp_new(int fd)
{
	ReinsCdp *cdp = g_new0(ReinsCdp, 1);
	cdp->fd = fd;
	g_mutex_init(&cdp->writing);
	g_mutex_init(&cdp->lock);
	g_cond_init(&cdp->changed);
	cdp->requests = g_hash_table_new(NULL, NULL);
	return cdp;
}

void
reins_cdp_hang_up(ReinsCdp *cdp)
{
	g_atomic_int_set(&cdp->closed, TRUE);
	shutdown(cdp->fd, SHUT_RDWR);
}

void
reins_cdp_free(ReinsCdp *cdp)
{
	reins_cdp_hang_up(cdp);
	g_thread_join(cdp->reader);
	close(cdp->fd);
	g_hash_table_unref(cdp->requests);
	g_cond_clear(&cdp->changed);
	g_mutex_clear(&cdp->lock);
	g_mutex_clear(&cdp->writing);
	g_free(cdp);
}

GMutexLocker *
reins_cdp_lock(ReinsCdp *cdp)
{
	return g_mutex_locker_new(&cdp->lock);
}

gboolean
reins_cdp_check_open(ReinsCdp *cdp, GError **error)
{
	if (!g_atomic_int_get(&cdp->closed))
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "the browser has stopped, and its tabs are gone; machine.browser.newtab() "
		    "starts it again");
	return FALSE;
}

static gint64
answer_due(gconstpointer data)
{
	const ReinsCdpRequest *request = data;
	return request->result != NULL || request->failure != NULL ? 0 : REINS_NEVER;
}

static ReinsCdpRequest *
unanswered(ReinsCdp *cdp, int id)
{
	ReinsCdpRequest *request = g_hash_table_lookup(cdp->requests, GINT_TO_POINTER(id));
	return request != NULL && answer_due(request) == REINS_NEVER ? request : NULL;
}

/* An answer begins with its id, so even one that cannot be read fails the right request. */
static void
refuse_unreadable(ReinsCdp *cdp, const char *text)
{
	static const char start[] = "{\"id\":";
	const gint64 id =
		g_str_has_prefix(text, start) ? g_ascii_strtoll(text + strlen(start), NULL, 10) : 0;
	ReinsCdpRequest *request = unanswered(cdp, (int)id);

	if (request != NULL)
		g_set_error(&request->failure, REINS_ERROR, REINS_ERROR_FAILED,
			    "the page's answer is over %d MB, or is nested too deep",
			    MESSAGE_MAX_MEGABYTES);
}

static void
deliver(ReinsCdp *cdp, const GString *text)
{
	g_autoptr(cJSON) message = reins_json_parse(text->str, text->len, NULL);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(cdp);
	ReinsCdpRequest *request = unanswered(cdp, (int)reins_json_number(message, "id", 0));
	const char *event = reins_json_string(message, "method", NULL);
	const cJSON *refusal = reins_json_member(message, "error");

	if (message == NULL)
		refuse_unreadable(cdp, text->str);
	else if (event != NULL)
		cdp->listener(cdp->listener_data, reins_json_string(message, "sessionId", NULL),
			      event, reins_json_member(message, "params"));
	else if (request == NULL)
		return;
	else if (refusal != NULL)
		g_set_error_literal(&request->failure, REINS_CDP_REFUSAL, 0,
				    reins_json_string(refusal, "message", "the browser refused"));
	else
		request->result = cJSON_DetachItemFromObjectCaseSensitive(message, "result");
	g_cond_broadcast(&cdp->changed);
}

static void
wake(GCancellable *cancellable G_GNUC_UNUSED, gpointer data)
{
	ReinsCdp *cdp = data;
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(cdp);
	g_cond_broadcast(&cdp->changed);
}

static gpointer
read_messages(gpointer data)
{
	ReinsCdp *cdp = data;
	g_autofree char *buffer = g_malloc(READ_BYTES);
	g_autoptr(GString) text = g_string_new(NULL);
	gssize count;

	while ((count = TEMP_FAILURE_RETRY(read(cdp->fd, buffer, READ_BYTES))) > 0) {
		for (const char *at = buffer; at < buffer + count; at++) {
			const gsize length = strnlen(at, buffer + count - at);
			if (text->len < (gsize)MESSAGE_MAX_MEGABYTES << 20)
				g_string_append_len(text, at, length);
			at += length;
			if (at < buffer + count) {
				deliver(cdp, text);
				g_string_free(text, TRUE);
				text = g_string_new(NULL);
			}
		}
	}
	g_atomic_int_set(&cdp->closed, TRUE);
	wake(NULL, cdp);
	return NULL;
}

void
reins_cdp_listen(ReinsCdp *cdp, ReinsCdpListener listener, gpointer data)
{
	cdp->listener = listener;
	cdp->listener_data = data;
	cdp->reader = g_thread_new("browser", read_messages, cdp);
}

G_GNUC_PRINTF(5, 0)
static void
write_command(ReinsCdp *cdp, int id, const char *session, const char *method, const char *format,
	      va_list arguments)
{
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "{\"id\":%d,\"method\":\"%s\",", id, method);
	if (session != NULL)
		g_string_append_printf(text, "\"sessionId\":\"%s\",", session);
	g_string_append(text, "\"params\":{");
	if (format != NULL)
		g_string_append_vprintf(text, format, arguments);
	g_string_append_len(text, "}}", sizeof "}}");

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cdp->writing);
	for (gsize sent = 0; sent < text->len;) {
		const gssize count = TEMP_FAILURE_RETRY(
			send(cdp->fd, text->str + sent, text->len - sent, MSG_NOSIGNAL));
		if (count < 0)
			return; /* the reader finds the connection closed */
		sent += count;
	}
}

static int
next_id(ReinsCdp *cdp)
{
	return g_atomic_int_add(&cdp->last_id, 1) + 1;
}

void
reins_cdp_post(ReinsCdp *cdp, const char *session, const char *method, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	write_command(cdp, next_id(cdp), session, method, format, arguments);
	va_end(arguments);
}

ReinsCdpRequest *
reins_cdp_send(ReinsCdp *cdp, const char *session, const char *method, const char *format, ...)
{
	ReinsCdpRequest *request = g_new0(ReinsCdpRequest, 1);
	*request = (ReinsCdpRequest){ cdp, next_id(cdp), .session = g_strdup(session) };

	g_mutex_lock(&cdp->lock);
	g_hash_table_insert(cdp->requests, GINT_TO_POINTER(request->id), request);
	g_mutex_unlock(&cdp->lock);

	va_list arguments;
	va_start(arguments, format);
	write_command(cdp, request->id, session, method, format, arguments);
	va_end(arguments);
	return request;
}

cJSON *
reins_cdp_finish(ReinsCdpRequest *request, gint64 deadline, GCancellable *cancellable,
		 GError **error)
{
	ReinsCdp *cdp = request->cdp;
	const gboolean answered =
		reins_cdp_await(cdp, answer_due, request, deadline, cancellable, error);

	g_mutex_lock(&cdp->lock);
	g_hash_table_remove(cdp->requests, GINT_TO_POINTER(request->id));
	g_mutex_unlock(&cdp->lock);

	g_autoptr(cJSON) result = request->result;
	g_autoptr(GError) failure = request->failure;
	g_free(request->session);
	g_free(request);
	if (answered && failure != NULL)
		g_propagate_error(error, g_steal_pointer(&failure));
	return answered ? g_steal_pointer(&result) : NULL;
}

void
reins_cdp_abandon(ReinsCdp *cdp, const char *session, const char *reason)
{
	GHashTableIter requests;
	gpointer data;

	g_hash_table_iter_init(&requests, cdp->requests);
	while (g_hash_table_iter_next(&requests, NULL, &data)) {
		ReinsCdpRequest *request = data;
		if (g_strcmp0(request->session, session) == 0 && answer_due(request) == REINS_NEVER)
			g_set_error_literal(&request->failure, REINS_CDP_REFUSAL, 0, reason);
	}
}

static gboolean
wait_locked(ReinsCdp *cdp, ReinsCdpDue due, gconstpointer data, gint64 deadline,
	    GCancellable *cancellable, GError **error)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(cdp);

	while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
		const gint64 when = due(data), now = g_get_monotonic_time();
		if (when <= now)
			return TRUE;
		if (!reins_cdp_check_open(cdp, error))
			break;
		if (deadline <= now) {
			g_set_error(
				error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
				"the page did not answer in time: it is busy, or is waiting for "
				"its server");
			break;
		}
		g_cond_wait_until(&cdp->changed, &cdp->lock, MIN(when, deadline));
	}
	return FALSE;
}

gboolean
reins_cdp_await(ReinsCdp *cdp, ReinsCdpDue due, gconstpointer data, gint64 deadline,
		GCancellable *cancellable, GError **error)
{
	const gulong waker =
		cancellable != NULL
			? g_cancellable_connect(cancellable, G_CALLBACK(wake), cdp, NULL)
			: 0;
	const gboolean over = wait_locked(cdp, due, data, deadline, cancellable, error);

	g_cancellable_disconnect(cancellable, waker);
	return over;
}
