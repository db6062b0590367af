/* Pairs the X windows of a process with its accessible top-level objects. */
#pragma once

#include "computer/desktop/windows.h"
#include "computer/native/node.h"

typedef struct {
	ReinsAccessible node;
	const ReinsWindow *window; /* NULL for a menu or the like, which the manager never sees */
	ReinsPoint offset;         /* to add to the bounds of all that is in it */
} ReinsAppFrame;

/* The frames that @pid shows, as an array that the caller unrefs. They borrow from @windows. */
GArray *reins_app_frames_list(ReinsBus *bus, int pid, const GPtrArray *windows);
/* The bounds of @node on the screen, given that it is in @frame. */
ReinsRect reins_app_frame_place(const ReinsAppFrame *frame, const ReinsAccessible *node);
