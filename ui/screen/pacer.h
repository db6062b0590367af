/* Sends a frame's pieces no faster than the terminal takes them, so typing never waits long. */
#pragma once

#include "ui/terminal/terminal.h"

typedef struct ReinsPacer ReinsPacer;

/* @ready is called whenever reins_pacer_is_ready() may have become true. */
ReinsPacer *reins_pacer_new(ReinsTerminal *terminal, void (*ready)(gpointer data), gpointer data);
void reins_pacer_free(ReinsPacer *pacer);

/* Queues the GBytes of @pieces. */
void reins_pacer_send(ReinsPacer *pacer, const GPtrArray *pieces);
/* Times the link while it is empty: the round trip at start-up is apt to be a long one. */
void reins_pacer_sound(ReinsPacer *pacer);
/* Drops those that have not gone. */
void reins_pacer_drop(ReinsPacer *pacer);
/* Call when the terminal has answered a mark. */
void reins_pacer_caught_up(ReinsPacer *pacer);

/* Whether a new frame would start at once. */
gboolean reins_pacer_is_ready(const ReinsPacer *pacer);
/* How long the link takes to carry @bytes. */
double reins_pacer_seconds_for(const ReinsPacer *pacer, gsize bytes);
/* The size of a piece that the link carries without a pause that a typist would notice. */
gsize reins_pacer_piece_bytes(const ReinsPacer *pacer);
