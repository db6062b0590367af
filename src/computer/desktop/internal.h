/* What the files of this folder share. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/desktop/private.h"
#include "computer/desktop/x11.h"

typedef struct ReinsCaptureBuffer ReinsCaptureBuffer;
typedef struct ReinsClipboardOwner ReinsClipboardOwner;

/* A key that the layout leaves unused, and that we have given a character. */
typedef struct {
	xcb_keysym_t keysym;
	guint64 last_stroke;
} ReinsBorrowedKey;

struct ReinsDesktop {
	GMutex lock;
	ReinsPrivateDesktop *private; /* NULL on an existing display */
	const char *name;
	GBytes *cookie;
	ReinsX11 *x11;
	ReinsCaptureBuffer *capture;
	ReinsClipboardOwner *clipboard;

	gint64 last_input;   /* when; 0 once the screen has settled after it */
	gint64 last_change;  /* likewise, for what reached a window by another road */
	gboolean just_typed; /* the latest input was a key that edits text */
	guint64 strokes;
	guint64 strokes_read; /* by the application that they went to */
	ReinsBorrowedKey borrowed[256];
};

void reins_capture_buffer_free(ReinsCaptureBuffer *buffer);
void reins_clipboard_owner_free(ReinsClipboardOwner *owner);
void reins_keyboard_give_back(ReinsDesktop *desktop);

/* Sends one XTest event. @detail is the key or button. */
void reins_desktop_inject(ReinsDesktop *desktop, guint8 type, guint8 detail, int x, int y);
/* Returns once the focused application has read the input so far. FALSE if it cannot say. */
gboolean reins_desktop_ping(ReinsDesktop *desktop, double seconds);
/* Returns once the window manager has dealt with the input so far, such as a click to focus. */
void reins_desktop_await_manager(ReinsDesktop *desktop);
