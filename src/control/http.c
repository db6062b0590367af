#include "control/http.h"

#include <glib-unix.h>

#include "base/error.h"
#include "control/curl.h"
#include "control/link.h"

#define CONNECT_TIMEOUT_MS 20000L
/* More than one, as another transfer may take the connection that this one raised. */
#define MOST_RAISES 3

static const ReinsCurl *curl;

struct ReinsHttp {
	const ReinsEndpoint *endpoint;
	ReinsLink *link; /* NULL for Sai, which libcurl dials itself */
	CURLM *multi;    /* NULL until the first request */
	guint timer;
};

struct ReinsTransfer {
	ReinsHttp *http;
	CURL *easy;
	struct curl_slist *headers;
	GString *body;
	char cause[CURL_ERROR_SIZE];
	gboolean repeatable;
	gboolean sent;
	gboolean too_large;
	guint raises;
	GCancellable *raising;
	ReinsHttpDone done;
	gpointer data;
};

void
reins_http_abandon(ReinsTransfer *transfer)
{
	g_cancellable_cancel(transfer->raising);
	g_clear_object(&transfer->raising);
	curl->multi_remove_handle(transfer->http->multi, transfer->easy);
	curl->easy_cleanup(transfer->easy);
	curl->slist_free_all(transfer->headers);
	g_string_free(transfer->body, TRUE);
	g_free(transfer);
}

static void
conclude(ReinsTransfer *transfer, const ReinsHttpAnswer *answer, const GError *error)
{
	transfer->done(answer, error, transfer->data);
	reins_http_abandon(transfer);
}

static void
on_raised(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
	g_autoptr(GError) error = NULL;
	ReinsTransfer *transfer = data;

	if (reins_link_raise_finish(result, &error)) {
		g_clear_object(&transfer->raising);
		curl->multi_add_handle(transfer->http->multi, transfer->easy);
	} else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
		conclude(transfer, NULL, error);
	}
}

static GError *
explain_failure(const ReinsTransfer *transfer, CURLcode code)
{
	const char *name = reins_endpoint_name(transfer->http->endpoint);
	const char *cause =
		transfer->cause[0] != '\0' ? transfer->cause : curl->easy_strerror(code);

	if (code == CURLE_PEER_FAILED_VERIFICATION)
		return g_error_new(
			REINS_ERROR, REINS_ERROR_UNREACHABLE,
			"The certificate of %s is not trusted (%s), so nothing was sent. "
			"Check SAI_API_URL and this system's certificates.",
			name, cause);
	if (!transfer->sent)
		return g_error_new(REINS_ERROR, REINS_ERROR_UNREACHABLE, "Cannot reach %s: %s.",
				   name, cause);
	if (transfer->too_large)
		return g_error_new(REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
				   "The answer from %s is over the limit of %d MB.", name,
				   REINS_ANSWER_MAX_BYTES >> 20);
	if (code == CURLE_OPERATION_TIMEDOUT)
		return g_error_new(REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
				   "No answer came from %s in time.", name);
	return g_error_new(REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
			   "The connection to %s broke before its answer came.", name);
}

/* "At once" counts as a second, since 0 is for an answer that does not say. */
static guint
read_retry_after(CURL *easy)
{
	struct curl_header *header;
	curl_off_t seconds = 0;

	if (curl->easy_header(easy, "Retry-After", 0, CURLH_HEADER, -1, &header) != CURLHE_OK)
		return 0;
	curl->easy_getinfo(easy, CURLINFO_RETRY_AFTER, &seconds);
	return CLAMP(seconds, 1, G_MAXINT);
}

static void
finish(ReinsTransfer *transfer, CURLcode code)
{
	ReinsHttp *http = transfer->http;

	curl->multi_remove_handle(http->multi, transfer->easy);
	if (code == CURLE_COULDNT_CONNECT && http->link != NULL &&
	    (!transfer->sent || transfer->repeatable) && transfer->raises++ < MOST_RAISES) {
		transfer->raising = g_cancellable_new();
		reins_link_raise(http->link, transfer->raising, on_raised, transfer);
		return;
	}
	if (code != CURLE_OK) {
		g_autoptr(GError) error = explain_failure(transfer, code);
		conclude(transfer, NULL, error);
		return;
	}

	ReinsHttpAnswer answer = { .body = transfer->body->str, .length = transfer->body->len };
	curl->easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &answer.status);
	answer.retry_after = read_retry_after(transfer->easy);
	conclude(transfer, &answer, NULL);
}

static void
advance(ReinsHttp *http, curl_socket_t fd, int events)
{
	int count;
	const CURLMsg *message;

	curl->multi_socket_action(http->multi, fd, events, &count);
	while ((message = curl->multi_info_read(http->multi, &count)) != NULL) {
		char *transfer;
		curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
		finish((ReinsTransfer *)transfer, message->data.result);
	}
}

static gboolean
on_socket_ready(int fd, GIOCondition condition, gpointer http)
{
	advance(http, fd,
		(condition & (G_IO_IN | G_IO_HUP) ? CURL_CSELECT_IN : 0) |
			(condition & G_IO_OUT ? CURL_CSELECT_OUT : 0) |
			(condition & G_IO_ERR ? CURL_CSELECT_ERR : 0));
	return G_SOURCE_CONTINUE;
}

static int
watch_socket(CURL *easy G_GNUC_UNUSED, curl_socket_t fd, int wanted, void *data, void *old_watch)
{
	ReinsHttp *http = data;

	if (old_watch != NULL)
		g_source_remove(GPOINTER_TO_UINT(old_watch));
	if (wanted == CURL_POLL_REMOVE)
		return 0;

	const GIOCondition condition = (wanted & CURL_POLL_IN ? G_IO_IN : 0) |
				       (wanted & CURL_POLL_OUT ? G_IO_OUT : 0) | G_IO_HUP |
				       G_IO_ERR;
	curl->multi_assign(http->multi, fd,
			   GUINT_TO_POINTER(g_unix_fd_add(fd, condition, on_socket_ready, http)));
	return 0;
}

static void
on_timer(gpointer data)
{
	ReinsHttp *http = data;
	http->timer = 0;
	advance(http, CURL_SOCKET_TIMEOUT, 0);
}

static int
set_timer(CURLM *multi G_GNUC_UNUSED, long milliseconds, void *data)
{
	ReinsHttp *http = data;

	g_clear_handle_id(&http->timer, g_source_remove);
	if (milliseconds >= 0)
		http->timer = g_timeout_add_once(milliseconds, on_timer, http);
	return 0;
}

static gboolean
make_ready(ReinsHttp *http, GError **error)
{
	if (http->multi != NULL)
		return TRUE;
	if (curl == NULL && (curl = reins_curl_load(error)) == NULL)
		return FALSE;

	http->multi = curl->multi_init();
	curl->multi_setopt(http->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
	curl->multi_setopt(http->multi, CURLMOPT_SOCKETDATA, http);
	curl->multi_setopt(http->multi, CURLMOPT_TIMERFUNCTION, set_timer);
	curl->multi_setopt(http->multi, CURLMOPT_TIMERDATA, http);
	return TRUE;
}

ReinsHttp *
reins_http_new(const ReinsEndpoint *endpoint)
{
	ReinsHttp *http = g_new0(ReinsHttp, 1);

	http->endpoint = endpoint;
	http->link = endpoint->kind != REINS_ENDPOINT_SAI ? reins_link_new(endpoint) : NULL;
	return http;
}

void
reins_http_free(ReinsHttp *http)
{
	if (http->multi != NULL)
		curl->multi_cleanup(http->multi);
	g_clear_handle_id(&http->timer, g_source_remove);
	g_clear_pointer(&http->link, reins_link_free);
	g_free(http);
}

void
reins_http_forbid_prompts(ReinsHttp *http)
{
	if (http->link != NULL)
		reins_link_forbid_prompts(http->link);
}

static size_t
collect_body(const char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *data)
{
	ReinsTransfer *transfer = data;

	transfer->too_large = transfer->body->len + count > REINS_ANSWER_MAX_BYTES;
	if (transfer->too_large)
		return 0;
	g_string_append_len(transfer->body, bytes, (gssize)count);
	return count;
}

/* libcurl sends a request again, unasked, when a reused connection dies without an answer. */
static int
before_sending(void *data, const char *remote G_GNUC_UNUSED, const char *local G_GNUC_UNUSED,
	       int remote_port G_GNUC_UNUSED, int local_port G_GNUC_UNUSED)
{
	ReinsTransfer *transfer = data;

	if (transfer->sent && !transfer->repeatable)
		return CURL_PREREQFUNC_ABORT;
	transfer->sent = TRUE;
	return CURL_PREREQFUNC_OK;
}

static curl_socket_t
open_socket(void *link, curlsocktype purpose G_GNUC_UNUSED,
	    struct curl_sockaddr *address G_GNUC_UNUSED)
{
	return reins_link_reserve(link) ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)
					: CURL_SOCKET_BAD;
}

static void
set_destination(ReinsTransfer *transfer, const char *path)
{
	const ReinsEndpoint *endpoint = transfer->http->endpoint;
	g_autofree char *url = g_strconcat(endpoint->url, path, NULL);
	ReinsLink *link = transfer->http->link;
	CURL *easy = transfer->easy;

	curl->easy_setopt(easy, CURLOPT_URL, url);
	curl->easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
	if (endpoint->loopback)
		curl->easy_setopt(easy, CURLOPT_PROXY, "");
	if (link != NULL) {
		curl->easy_setopt(easy, CURLOPT_UNIX_SOCKET_PATH, reins_link_path(link));
		curl->easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket);
		curl->easy_setopt(easy, CURLOPT_OPENSOCKETDATA, link);
	} else {
		curl->easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
		curl->easy_setopt(easy, CURLOPT_XOAUTH2_BEARER, endpoint->key);
		curl->easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
		curl->easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
	}
}

static void
set_content(ReinsTransfer *transfer, const ReinsHttpRequest *request)
{
	CURL *easy = transfer->easy;

	curl->easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
	if (g_str_equal(request->method, "POST"))
		curl->easy_setopt(easy, CURLOPT_COPYPOSTFIELDS,
				  request->json != NULL ? request->json : "");
	transfer->headers = curl->slist_append(
		NULL, request->json != NULL ? "Content-Type: application/json" : "Content-Type:");
	transfer->headers = curl->slist_append(transfer->headers, "Expect:");
	curl->easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
	curl->easy_setopt(easy, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
}

ReinsTransfer *
reins_http_send(ReinsHttp *http, const ReinsHttpRequest *request, ReinsHttpDone done, gpointer data,
		GError **error)
{
	if (!make_ready(http, error))
		return NULL;

	ReinsTransfer *transfer = g_new(ReinsTransfer, 1);
	CURL *easy = curl->easy_init();

	*transfer = (ReinsTransfer){
		.http = http,
		.easy = easy,
		.body = g_string_new(NULL),
		.repeatable = request->repeatable,
		.done = done,
		.data = data,
	};
	set_destination(transfer, request->path);
	set_content(transfer, request);
	curl->easy_setopt(easy, CURLOPT_PRIVATE, transfer);
	curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
	curl->easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->cause);
	curl->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, CONNECT_TIMEOUT_MS);
	curl->easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
	curl->easy_setopt(easy, CURLOPT_BUFFERSIZE, 128L * 1024);
	curl->easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect_body);
	curl->easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
	curl->easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_sending);
	curl->easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
	curl->multi_add_handle(http->multi, easy);
	return transfer;
}
