/* An element that is about to be acted on, checked to be still what its ref stood for. */
#pragma once

#include "computer/native/app.h"
#include "computer/native/frames.h"

typedef struct {
	const ReinsApp *app;
	const char *ref;
	char *key;
	ReinsBus *bus;
	ReinsAccessible node;

	guint32 window;    /* that it is in, which may be a dialog; 0 in a menu */
	ReinsPoint offset; /* of its frame */
	ReinsRect view;    /* the part of the screen in which it can be seen */
} ReinsAppTarget;

/* Also brings its window to the front. @target starts as zeroes, and is cleared either way. */
gboolean reins_app_target_find(ReinsAppTarget *target, const ReinsApp *app, const char *ref,
			       GError **error);
void reins_app_target_clear(ReinsAppTarget *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsAppTarget, reins_app_target_clear)

/* Reads its states and bounds again. */
gboolean reins_app_target_refresh(ReinsAppTarget *target, GError **error);
/* Scrolls until it can be seen. */
gboolean reins_app_target_reveal(ReinsAppTarget *target, GError **error);
/* Reveals it, and gives a point towards @side at which the pointer reaches it alone. */
gboolean reins_app_target_aim(ReinsAppTarget *target, ReinsPoint side, ReinsPoint *point,
			      GError **error);
/* Always FALSE. @reason follows the words "the element e5". */
gboolean reins_app_target_fail(const ReinsAppTarget *target, const char *reason, GError **error);
