/*
 * One thread's conversation on the accessibility bus. Questions are sent without waiting for their
 * answers, which makes a walk of a tree several times quicker than libatspi's.
 *
 * Once an answer has been cancelled or has timed out, every later one is NULL at once, and
 * reins_bus_check() says why. So only the last step needs checking.
 */
#pragma once

#include "computer/computer.h"

/* An accessible object. Its strings last as long as the conversation. */
typedef struct {
	const char *application;
	const char *path;
} ReinsObject;

typedef struct ReinsBus ReinsBus;

/* The desktop must be running, and not held. */
ReinsBus *reins_bus_open(ReinsComputer *computer, GCancellable *cancellable, GError **error);
void reins_bus_close(ReinsBus *bus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsBus, reins_bus_close)
gboolean reins_bus_check(const ReinsBus *bus, GError **error);

/*
 * @member is such as "Accessible.GetRole". By the end of reins_bus_wait(), *@answer is the value
 * of @type, which lasts as long as the conversation; or NULL if the object refused or is gone.
 */
void reins_bus_ask(ReinsBus *bus, ReinsObject object, const char *member, GVariant *arguments,
		   const char *type, GVariant **answer);
void reins_bus_ask_property(ReinsBus *bus, ReinsObject object, const char *member, const char *type,
			    GVariant **answer);
void reins_bus_wait(ReinsBus *bus);
/* Each asks, and waits. */
GVariant *reins_bus_call(ReinsBus *bus, ReinsObject object, const char *member, GVariant *arguments,
			 const char *type);
GVariant *reins_bus_property(ReinsBus *bus, ReinsObject object, const char *member,
			     const char *type);

/* What a value of type "(so)" refers to. The path is NULL for nothing, as if @reference is NULL. */
ReinsObject reins_bus_object(GVariant *reference);
/* The same, for an item of a value of type "a(so)". */
ReinsObject reins_bus_item(GVariant *references, gsize index);
/* The roots of the process @pid, as an array of ReinsObject that the caller unrefs. */
GArray *reins_bus_find_applications(ReinsBus *bus, int pid);
