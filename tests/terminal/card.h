/* A test card: coloured tiles that tell where each part of a picture is, and noise to make it
 * heavy. */
#pragma once

#include "picture/image.h"
#include "tests/support/service.h"

typedef struct {
	int width;
	int height;
	int edition; /* each has one more tile in a new colour, up to 40 */
	guint seed;  /* of the noise */
} Card;

#define CARD_SCREEN ((Card){ 1280, 800, 0, 0 })

GBytes *card_png(Card card);
/* Has @service answer the next block with @screenshot. */
void card_serve_file(Service *service, GBytes *screenshot, gboolean held);
void card_serve(Service *service, Card card, gboolean held);

/* The least rectangle around all that has a colour of the card's. */
ReinsRect card_find(const ReinsImage *photo);
/*
 * NULL if @photo has the whole card in its own shape, and its colours nowhere else. A @coarse one
 * is of half-blocks.
 */
const char *card_fault(const ReinsImage *photo, Card card, gboolean coarse);
