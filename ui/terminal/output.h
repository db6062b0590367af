/* Brings a surface to the terminal through curses, without harm to a picture on it. */
#pragma once

#include "ui/draw/surface.h"

typedef struct {
	ReinsTheme theme;
	ReinsSurface shown; /* no cells, if nothing is known to be there */
} ReinsOutput;

void reins_output_set_theme(ReinsOutput *output, const ReinsTheme *theme);
/* Whether showing @surface would write on any of the rows of @box. */
gboolean reins_output_would_touch(const ReinsOutput *output, const ReinsSurface *surface,
				  ReinsBox box);
void reins_output_show(ReinsOutput *output, const ReinsSurface *surface, gboolean has_picture);
/* The next surface starts from a cleared terminal. */
void reins_output_forget(ReinsOutput *output);
