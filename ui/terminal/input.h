/* Turns a terminal's bytes into events, however they are split. */
#pragma once

#include "ui/terminal/key.h"

typedef enum {
	REINS_EVENT_KEY,
	REINS_EVENT_PASTE,
	REINS_EVENT_MOUSE,
	REINS_EVENT_REPLY, /* to a query, or a report such as focus */
} ReinsEventKind;

typedef enum {
	REINS_MOUSE_PRESS,
	REINS_MOUSE_DRAG,
	REINS_MOUSE_RELEASE,
	REINS_MOUSE_WHEEL_UP,
	REINS_MOUSE_WHEEL_DOWN,
} ReinsMouseAction;

typedef enum {
	REINS_BUTTON_LEFT,
	REINS_BUTTON_MIDDLE,
	REINS_BUTTON_RIGHT,
} ReinsButton;

/* From 0. The parser gives the reported place as x and y; the terminal works out all four. */
typedef struct {
	ReinsMouseAction action;
	ReinsButton button;
	int x; /* pixels */
	int y;
	int row;
	int column;
} ReinsMouse;

/* 1 for a turn of the wheel downwards, -1 upwards, and 0 for anything else. */
static inline int
reins_mouse_wheel(const ReinsMouse *mouse)
{
	return (mouse->action == REINS_MOUSE_WHEEL_DOWN) - (mouse->action == REINS_MOUSE_WHEEL_UP);
}

/* The rows by which it scrolls text. */
static inline int
reins_mouse_scroll(const ReinsMouse *mouse)
{
	return 3 * reins_mouse_wheel(mouse);
}

typedef struct {
	ReinsEventKind kind;
	ReinsKey key;
	char *text; /* a paste, with plain line ends; a reply, less its ESC and terminator */
	ReinsMouse mouse;
} ReinsEvent;

/* Esc and Ctrl-C, which close any dialog. */
static inline gboolean
reins_event_cancels(const ReinsEvent *event)
{
	return event->kind == REINS_EVENT_KEY &&
	       (event->key == REINS_KEY_ESCAPE || event->key == (REINS_CTRL | 'c'));
}

void reins_event_free(ReinsEvent *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsEvent, reins_event_free)

typedef struct ReinsInput ReinsInput;

/* New events go to the tail of @events, which is borrowed. */
ReinsInput *reins_input_new(GQueue *events);
void reins_input_free(ReinsInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsInput, reins_input_free)

void reins_input_feed(ReinsInput *input, const char *bytes, gsize length);
/* How many milliseconds of quiet call for reins_input_flush(); 0 if nothing is unfinished. */
guint reins_input_patience(const ReinsInput *input);
void reins_input_flush(ReinsInput *input);
