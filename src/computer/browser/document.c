#include "computer/browser/document.h"

#include <string.h>

#include "base/error.h"
#include "computer/script.h"

#define OWN_ERROR "Error: "

ReinsDocument *
reins_document_ref(ReinsDocument *document)
{
	return g_atomic_rc_box_acquire(document);
}

static void
document_clear(gpointer data)
{
	ReinsDocument *document = data;
	g_free(document->session);
	g_free(document->agent);
	g_clear_pointer(&document->parent, reins_document_unref);
}

void
reins_document_unref(ReinsDocument *document)
{
	g_atomic_rc_box_release_full(document, document_clear);
}

gboolean
reins_script_check(const cJSON *answer, GError **error)
{
	const cJSON *details = reins_json_member(answer, "exceptionDetails");
	if (details == NULL)
		return answer != NULL;

	const cJSON *thrown = reins_json_member(details, "exception");
	const char *text = reins_json_string(
		thrown, "description",
		reins_json_string(thrown, "value", reins_json_string(details, "text", "")));
	if (g_str_has_prefix(text, OWN_ERROR))
		text += strlen(OWN_ERROR);
	const char *stack = strstr(text, "\n    at ");
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "%.*s",
		    (int)(stack != NULL ? (gsize)(stack - text) : strlen(text)), text);
	return FALSE;
}

/* A world keeps its agent, so sending it twice does no harm. */
static gpointer
quote_agent(gpointer unused G_GNUC_UNUSED)
{
	static const char *const files[] = {
		"browser/page/members.js",    "browser/page/elements.js",
		"browser/page/roles.js",      "browser/page/names.js",
		"browser/page/properties.js", "browser/page/selectors.js",
		"browser/page/reading.js",    "browser/page/aiming.js",
		"browser/page/fields.js",     "browser/page/identity.js",
		"browser/page/measuring.js",  "browser/page/agent.js",
	};
	g_autoptr(GString) source = g_string_new("globalThis[Symbol.for('agent')] ||= (() => {");
	g_autoptr(GRegex) linkage =
		g_regex_new("^(import [^;]*;|export )", G_REGEX_MULTILINE, 0, NULL);

	for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
		g_autofree char *body = g_regex_replace_literal(linkage, reins_script(files[i]), -1,
								0, "", 0, NULL);
		g_string_append(source, body);
	}
	g_string_append(source, "return agent; })()");
	return reins_json_quote(source->str);
}

static char *
send_agent(const ReinsPage *page, const char *session, const char *frame, int *context,
	   GError **error)
{
	static GOnce source = G_ONCE_INIT;
	g_autoptr(cJSON) world =
		REINS_PAGE_ASK(page, session, error, "Page.createIsolatedWorld",
			       "\"frameId\":\"%s\",\"worldName\":\"reins\"", frame);
	if (world == NULL)
		return NULL;

	*context = (int)reins_json_number(world, "executionContextId", 0);
	g_autoptr(cJSON) answer = REINS_PAGE_ASK(page, session, error, "Runtime.evaluate",
						 "\"contextId\":%d,\"expression\":%s", *context,
						 (const char *)g_once(&source, quote_agent, NULL));
	if (!reins_script_check(answer, error))
		return NULL;
	return g_strdup(reins_json_string(reins_json_member(answer, "result"), "objectId", ""));
}

static ReinsDocument *
known_document(const ReinsPage *page, const char *frame)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	ReinsDocument *document = g_hash_table_lookup(page->tab->documents, frame);
	return document != NULL ? reins_document_ref(document) : NULL;
}

static ReinsDocument *
enter(const ReinsPage *page, const char *session, const char *frame, const ReinsNode *owner,
      GError **error)
{
	static gint last_number;
	int world;
	g_autofree char *agent = send_agent(page, session, frame, &world, error);
	if (agent == NULL)
		return NULL;

	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	ReinsDocument *document = g_hash_table_lookup(page->tab->documents, frame);
	if (document == NULL) {
		document = g_atomic_rc_box_new(ReinsDocument);
		*document = (ReinsDocument){
			.number = g_atomic_int_add(&last_number, 1) + 1,
			.session = g_strdup(session),
			.world = world,
			.agent = g_steal_pointer(&agent),
			.parent = owner != NULL ? reins_document_ref(owner->document) : NULL,
			.owner = owner != NULL ? owner->number : 0,
		};
		g_hash_table_insert(page->tab->documents, g_strdup(frame), document);
	}
	return reins_document_ref(document);
}

ReinsDocument *
reins_document_top(const ReinsPage *page, GError **error)
{
	if (!reins_page_check(page, error))
		return NULL;

	ReinsDocument *document = known_document(page, page->tab->target);
	return document != NULL ? document
				: enter(page, page->tab->session, page->tab->target, NULL, error);
}

/* A frame from another site is in another process, and has a session of its own. */
static char *
remote_session(const ReinsPage *page, const char *frame)
{
	ReinsCdp *cdp = REINS_PAGE_CDP(page);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(cdp);
	const char *session = g_hash_table_lookup(page->tab->remotes, frame);
	if (session != NULL)
		return g_strdup(session);

	g_clear_pointer(&locker, g_mutex_locker_free);
	g_autoptr(cJSON) attached = REINS_PAGE_ASK(page, NULL, NULL, "Target.attachToTarget",
						   "\"targetId\":\"%s\",\"flatten\":true", frame);
	session = reins_json_string(attached, "sessionId", NULL);
	locker = reins_cdp_lock(cdp);
	if (session == NULL || page->tab->closed)
		return NULL;
	g_hash_table_insert(page->tab->remotes, g_strdup(frame), g_strdup(session));
	g_hash_table_insert(page->tab->browser->sessions, g_strdup(session), page->tab);
	reins_cdp_post(cdp, session, "Page.enable", REINS_PAGE_EVENTS);
	return g_strdup(session);
}

ReinsDocument *
reins_document_in_frame(const ReinsPage *page, ReinsDocument *parent, guint owner, GError **error)
{
	g_autoptr(cJSON) node = reins_document_describe(page, parent, owner, error);
	if (node == NULL)
		return NULL;

	const char *frame = reins_json_string(node, "frameId", "");
	ReinsDocument *document = known_document(page, frame);
	if (document != NULL)
		return document;

	g_autofree char *remote = reins_json_member(node, "contentDocument") == NULL
					  ? remote_session(page, frame)
					  : NULL;
	return enter(page, remote != NULL ? remote : parent->session, frame,
		     &(ReinsNode){ parent, owner }, error);
}

static gboolean
is_same(gpointer frame G_GNUC_UNUSED, gpointer document, gpointer wanted)
{
	return document == wanted;
}

/* Returns the protocol's RemoteObject. */
static cJSON *
call(const ReinsPage *page, const ReinsDocument *document, const char *expression,
     gboolean by_value, GError **error)
{
	g_autofree char *function = g_strconcat("function(){return this.", expression, "}", NULL);
	g_autofree char *quoted = reins_json_quote(function);
	g_autoptr(cJSON) answer = REINS_PAGE_ASK(
		page, document->session, error, "Runtime.callFunctionOn",
		"\"objectId\":\"%s\",\"functionDeclaration\":%s,\"awaitPromise\":true,"
		"\"returnByValue\":%s",
		document->agent, quoted, by_value ? "true" : "false");

	/* Some documents go with no event, as on document.open() or a javascript: link. */
	if (answer == NULL && error != NULL && (*error)->domain == REINS_CDP_REFUSAL) {
		g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
		g_hash_table_foreach_remove(page->tab->documents, is_same, (gpointer)document);
		g_clear_error(error);
		g_set_error(error, REINS_CDP_REFUSAL, 0,
			    "the page has changed to another meanwhile: take a new snapshot");
	}
	return reins_script_check(answer, error)
		       ? cJSON_DetachItemFromObjectCaseSensitive(answer, "result")
		       : NULL;
}

cJSON *
reins_document_call(const ReinsPage *page, const ReinsDocument *document, GError **error,
		    const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *expression = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autoptr(cJSON) object = call(page, document, expression, TRUE, error);
	cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(object, "value");
	return value != NULL || object == NULL ? value : cJSON_CreateNull();
}

static void
release(const ReinsPage *page, const ReinsDocument *document, const char *object)
{
	reins_cdp_post(REINS_PAGE_CDP(page), document->session, "Runtime.releaseObject",
		       "\"objectId\":\"%s\"", object);
}

cJSON *
reins_document_describe(const ReinsPage *page, const ReinsDocument *document, guint element,
			GError **error)
{
	g_autofree char *expression = g_strdup_printf("element(%u)", element);
	g_autoptr(cJSON) object = call(page, document, expression, FALSE, error);
	if (object == NULL)
		return NULL;

	const char *id = reins_json_string(object, "objectId", "");
	g_autoptr(cJSON) answer = REINS_PAGE_ASK(page, document->session, error, "DOM.describeNode",
						 "\"objectId\":\"%s\",\"depth\":0", id);
	release(page, document, id);
	return cJSON_DetachItemFromObjectCaseSensitive(answer, "node");
}

static gboolean
adopt_root(const ReinsPage *page, const ReinsDocument *document, const cJSON *root)
{
	g_autoptr(cJSON) resolved =
		REINS_PAGE_ASK(page, document->session, NULL, "DOM.resolveNode",
			       "\"backendNodeId\":%d,\"executionContextId\":%d",
			       (int)reins_json_number(root, "backendNodeId", 0), document->world);
	const char *id = reins_json_string(reins_json_member(resolved, "object"), "objectId", NULL);
	if (id == NULL)
		return FALSE;

	reins_cdp_post(REINS_PAGE_CDP(page), document->session, "Runtime.callFunctionOn",
		       "\"objectId\":\"%s\",\"arguments\":[{\"objectId\":\"%s\"}],"
		       "\"functionDeclaration\":\"function(root){this.adoptRoot(root)}\"",
		       document->agent, id);
	release(page, document, id);
	return TRUE;
}

gboolean
reins_document_open_roots(const ReinsPage *page, const ReinsDocument *document)
{
	g_autoptr(cJSON) answer = REINS_PAGE_ASK(
		page, document->session, NULL, "Runtime.callFunctionOn",
		"\"objectId\":\"%s\",\"serializationOptions\":{\"serialization\":\"deep\"},"
		"\"functionDeclaration\":\"function(){return this.takeUnexamined()}\"",
		document->agent);
	const cJSON *list = reins_json_member(answer, "result");
	const cJSON *element;
	gboolean found = FALSE;

	cJSON_ArrayForEach (
		element,
		reins_json_member(reins_json_member(list, "deepSerializedValue"), "value")) {
		const cJSON *root =
			reins_json_member(reins_json_member(element, "value"), "shadowRoot");
		if (root != NULL)
			found |= adopt_root(page, document, reins_json_member(root, "value"));
	}
	release(page, document, reins_json_string(list, "objectId", ""));
	return found;
}

void
reins_node_clear(ReinsNode *node)
{
	g_clear_pointer(&node->document, reins_document_unref);
}

static gboolean
has_number(gpointer frame G_GNUC_UNUSED, gpointer document, gpointer number)
{
	return ((const ReinsDocument *)document)->number == GPOINTER_TO_UINT(number);
}

gboolean
reins_node_for_key(const ReinsPage *page, const char *key, ReinsNode *node, GError **error)
{
	char *colon;
	const guint number = g_ascii_strtoull(key, &colon, 10);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	ReinsDocument *document =
		g_hash_table_find(page->tab->documents, has_number, GUINT_TO_POINTER(number));

	if (document == NULL) {
		g_set_error(error, REINS_CDP_REFUSAL, 0,
			    "the ref is stale, as its page has been left: take a new snapshot");
		return FALSE;
	}
	*node = (ReinsNode){ reins_document_ref(document), g_ascii_strtoull(colon + 1, NULL, 10) };
	return TRUE;
}

gboolean
reins_node_for_ref(const ReinsPage *page, const char *ref, ReinsNode *node, GError **error)
{
	g_autofree char *key = reins_page_check(page, error)
				       ? reins_refs_resolve(page->tab->refs, ref, error)
				       : NULL;
	return key != NULL && reins_node_for_key(page, key, node, error);
}

cJSON *
reins_node_call(const ReinsPage *page, const ReinsNode *node, const char *method, const char *more,
		GError **error)
{
	return reins_document_call(page, node->document, error, "%s(%u,%s)", method, node->number,
				   more != NULL ? more : "");
}
