/* Which part of an image is in view, where in the pane, and so which pixel is under the mouse. */
#pragma once

#include "base/geometry.h"
#include "ui/draw/surface.h"
#include "ui/terminal/probe.h"

typedef struct {
	double scale;      /* the terminal's pixels to one of the image's; 0 fits it to the pane */
	ReinsPoint centre; /* in the image */
	gboolean aiming;
	ReinsPoint aim; /* the crosshair, in the image */

	/* As last laid out. */
	ReinsSize image;
	double fitting_scale;
	ReinsRect crop;
	ReinsCanvas canvas;
	ReinsSize fitted;
	ReinsBox cells; /* empty if nothing is shown */
} ReinsViewport;

/* Centres the view of @image in @box. */
void reins_viewport_lay_out(ReinsViewport *viewport, const ReinsImage *image,
			    const ReinsProbe *probe, ReinsBox box);
/* The image's pixel under a pixel of the terminal, or the nearest. FALSE if it is not under it. */
gboolean reins_viewport_locate(const ReinsViewport *viewport, int x, int y, ReinsPoint *point);

/* The scale at which each of the image's pixels has one of the terminal's, or half a cell. */
double reins_viewport_actual_scale(const ReinsViewport *viewport);
double reins_viewport_shown_scale(const ReinsViewport *viewport);
/* Keeps @fixed, a point of the image, where it is. */
void reins_viewport_set_scale(ReinsViewport *viewport, double scale, ReinsPoint fixed);
/* In for a positive @direction. It pauses at actual size. */
void reins_viewport_zoom(ReinsViewport *viewport, int direction, ReinsPoint fixed);
/* By pixels of the image. */
void reins_viewport_pan(ReinsViewport *viewport, int across, int down);
/* Shows the crosshair, moved by pixels of the image, and pans to keep it in view. */
void reins_viewport_aim(ReinsViewport *viewport, int across, int down);
