/* Keeps the terminal showing the picture that is wanted. Frames are painted off the main loop. */
#pragma once

#include "ui/terminal/terminal.h"

typedef struct ReinsDisplay ReinsDisplay;

/* @changed is called when it stops being busy. */
ReinsDisplay *reins_display_new(ReinsTerminal *terminal, void (*changed)(gpointer data),
				gpointer data);
void reins_display_free(ReinsDisplay *display);

/* Call once the text is out. Of several views that come while it is busy, the newest wins. */
void reins_display_show(ReinsDisplay *display, const ReinsView *view, const ReinsCanvas *canvas);
void reins_display_hide(ReinsDisplay *display);
/* The picture has been written over, so the next frame must be a whole one. */
void reins_display_damage(ReinsDisplay *display);
void reins_display_caught_up(ReinsDisplay *display);

gboolean reins_display_is_busy(const ReinsDisplay *display);
/* Why the last frame could not be painted, or NULL. */
const char *reins_display_trouble(const ReinsDisplay *display);
