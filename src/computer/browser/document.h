/*
 * The documents of a tab: its own and its frames'. Into each goes the agent of page/agent.js, in a
 * JavaScript world of its own, which shares the elements with the page and nothing else.
 */
#pragma once

#include "computer/browser/internal.h"

/* It never changes. When its frame loads another, calls to it fail with REINS_CDP_REFUSAL. */
typedef struct ReinsDocument ReinsDocument;
struct ReinsDocument {
	guint number; /* no two documents ever share one */
	char *session;
	int world;             /* the id of its execution context */
	char *agent;           /* the protocol's id for that object */
	ReinsDocument *parent; /* or NULL */
	guint owner;           /* the parent's number for the frame's element */
};

ReinsDocument *reins_document_ref(ReinsDocument *document);
void reins_document_unref(ReinsDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsDocument, reins_document_unref)

/* Each returns a reference. */
ReinsDocument *reins_document_top(const ReinsPage *page, GError **error);
ReinsDocument *reins_document_in_frame(const ReinsPage *page, ReinsDocument *parent, guint owner,
				       GError **error);

/*
 * Calls the agent, as in "scroll(%d, %d)". Returns the value, with undefined as null, for the
 * caller to free. What the agent throws is the error's message.
 */
cJSON *reins_document_call(const ReinsPage *page, const ReinsDocument *document, GError **error,
			   const char *format, ...) G_GNUC_PRINTF(4, 5);
/* The protocol's description of an element, for the caller to free. */
cJSON *reins_document_describe(const ReinsPage *page, const ReinsDocument *document, guint element,
			       GError **error);
/* Shows the agent the closed shadow roots of the elements that it has met. FALSE if none has one.
 */
gboolean reins_document_open_roots(const ReinsPage *page, const ReinsDocument *document);
/* Fails with what was thrown, if the @answer to a Runtime command tells of an exception. */
gboolean reins_script_check(const cJSON *answer, GError **error);

/* An element. Its key in a tree is the two numbers, as in "3:17". */
typedef struct {
	ReinsDocument *document;
	guint number;
} ReinsNode;

void reins_node_clear(ReinsNode *node);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsNode, reins_node_clear)

gboolean reins_node_for_key(const ReinsPage *page, const char *key, ReinsNode *node,
			    GError **error);
gboolean reins_node_for_ref(const ReinsPage *page, const char *ref, ReinsNode *node,
			    GError **error);
/* Calls the agent's @method with the element's number, and then @more unless that is NULL. */
cJSON *reins_node_call(const ReinsPage *page, const ReinsNode *node, const char *method,
		       const char *more, GError **error);
