/* The screenshot that the screen pane is about, decoded off the main loop. */
#pragma once

#include "picture/image.h"

typedef struct {
	GBytes *bytes;         /* or NULL, for no screenshot */
	GBytes *earlier;       /* the one before it, or NULL */
	guint block;           /* its number; 0 if no block took it */
	gint64 taken_at;       /* real time */
	gboolean whole_screen; /* so its pixels are the screen's coordinates */
} ReinsShot;

void reins_shot_clear(ReinsShot *shot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsShot, reins_shot_clear)

/* Others only read it. The first four members change together. */
typedef struct {
	ReinsShot shot;
	ReinsImage *image;
	ReinsImage *earlier; /* only while comparing */
	GError *trouble;     /* why there is no image */

	gboolean comparing;
	ReinsShot newest;
	gboolean decoding;
	gboolean outdated; /* the decoding under way is not of the newest */
	void (*changed)(gpointer data);
	gpointer data;
} ReinsSlide;

ReinsSlide *reins_slide_new(void (*changed)(gpointer data), gpointer data);
void reins_slide_free(ReinsSlide *slide);
/* Of several that come while one is being decoded, the newest wins. */
void reins_slide_load(ReinsSlide *slide, const ReinsShot *shot);
void reins_slide_compare(ReinsSlide *slide, gboolean comparing);
