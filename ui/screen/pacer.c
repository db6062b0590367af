#include "ui/screen/pacer.h"

/* Bytes a second until measured: 2 Mbit/s. */
#define FIRST_RATE 250e3
#define PIECE_SECONDS 0.04
#define SMALLEST_PIECE 4096
/* What may wait in the link, beyond the round trip's own fill. */
#define BACKLOG_SECONDS 0.06
#define ANSWER_PATIENCE_MS 10000

typedef struct {
	guint mark;
	gsize bytes;
	gint64 sent_at;
} Flight;

struct ReinsPacer {
	ReinsTerminal *terminal;
	GQueue waiting; /* of GBytes */
	GQueue flights;
	gsize in_flight;
	double rate;
	gint64 answered_at;
	guint sender;
	guint patience;
	void (*ready)(gpointer data);
	gpointer data;
};

static gboolean
has_room(const ReinsPacer *pacer, gsize bytes)
{
	const double round_trip = (double)reins_terminal_marks(pacer->terminal)->round_trip / 1e6;

	return pacer->in_flight == 0 ||
	       (double)(pacer->in_flight + bytes) <= pacer->rate * (round_trip + BACKLOG_SECONDS);
}

double
reins_pacer_seconds_for(const ReinsPacer *pacer, gsize bytes)
{
	return (double)bytes / pacer->rate;
}

gsize
reins_pacer_piece_bytes(const ReinsPacer *pacer)
{
	return MAX(SMALLEST_PIECE, (gsize)(pacer->rate * PIECE_SECONDS));
}

gboolean
reins_pacer_is_ready(const ReinsPacer *pacer)
{
	return pacer->waiting.length == 0 && has_room(pacer, reins_pacer_piece_bytes(pacer));
}

static void
on_no_answer(gpointer data)
{
	ReinsPacer *pacer = data;

	pacer->patience = 0;
	reins_terminal_give_up_marks(pacer->terminal);
	reins_pacer_caught_up(pacer);
}

static void
await_answer(ReinsPacer *pacer)
{
	g_clear_handle_id(&pacer->patience, g_source_remove);
	if (pacer->flights.length > 0)
		pacer->patience = g_timeout_add_once(ANSWER_PATIENCE_MS, on_no_answer, pacer);
}

static void
send_piece(ReinsPacer *pacer, GBytes *piece)
{
	const ReinsMarks *marks = reins_terminal_marks(pacer->terminal);
	const Flight flight = { marks->sent + 1, g_bytes_get_size(piece), g_get_monotonic_time() };

	reins_terminal_write(pacer->terminal, g_bytes_get_data(piece, NULL), flight.bytes);
	if (marks->round_trip == 0)
		return;
	reins_terminal_mark(pacer->terminal);
	g_queue_push_tail(&pacer->flights, g_memdup2(&flight, sizeof flight));
	pacer->in_flight += flight.bytes;
	await_answer(pacer);
}

/* One piece a turn of the main loop, at a priority below the keyboard's. */
static gboolean
send_next(gpointer data)
{
	ReinsPacer *pacer = data;
	GBytes *next = g_queue_peek_head(&pacer->waiting);

	if (next != NULL && has_room(pacer, g_bytes_get_size(next))) {
		g_autoptr(GBytes) piece = g_queue_pop_head(&pacer->waiting);
		send_piece(pacer, piece);
		return G_SOURCE_CONTINUE;
	}
	pacer->sender = 0;
	pacer->ready(pacer->data);
	return G_SOURCE_REMOVE;
}

static void
start_sending(ReinsPacer *pacer)
{
	if (pacer->sender == 0)
		pacer->sender = g_idle_add(send_next, pacer);
}

void
reins_pacer_send(ReinsPacer *pacer, const GPtrArray *pieces)
{
	for (guint i = 0; i < pieces->len; i++)
		g_queue_push_tail(&pacer->waiting, g_bytes_ref(pieces->pdata[i]));
	start_sending(pacer);
}

void
reins_pacer_sound(ReinsPacer *pacer)
{
	const ReinsMarks *marks = reins_terminal_marks(pacer->terminal);

	if (marks->round_trip > 0 && marks->answered == marks->sent)
		reins_terminal_mark(pacer->terminal);
}

void
reins_pacer_drop(ReinsPacer *pacer)
{
	g_queue_clear_full(&pacer->waiting, (GDestroyNotify)g_bytes_unref);
}

/* Answers can come in a bunch, which would swamp a mean of rates, but not one of times. */
static void
learn_rate(ReinsPacer *pacer, const Flight *flight, gint64 round_trip)
{
	const gint64 now = g_get_monotonic_time();
	const gint64 started = MAX(flight->sent_at + round_trip, pacer->answered_at);
	const double seconds = (double)MAX(now - started, 100) / 1e6;

	if (flight->bytes >= SMALLEST_PIECE / 2)
		pacer->rate = 1 / (0.6 / pacer->rate + 0.4 * seconds / (double)flight->bytes);
	pacer->answered_at = now;
}

void
reins_pacer_caught_up(ReinsPacer *pacer)
{
	const ReinsMarks *marks = reins_terminal_marks(pacer->terminal);
	const Flight *oldest;

	while ((oldest = g_queue_peek_head(&pacer->flights)) != NULL &&
	       oldest->mark <= marks->answered) {
		learn_rate(pacer, oldest, marks->round_trip);
		pacer->in_flight -= oldest->bytes;
		g_free(g_queue_pop_head(&pacer->flights));
	}
	await_answer(pacer);
	start_sending(pacer);
}

ReinsPacer *
reins_pacer_new(ReinsTerminal *terminal, void (*ready)(gpointer data), gpointer data)
{
	ReinsPacer *pacer = g_new(ReinsPacer, 1);
	*pacer = (ReinsPacer){
		.terminal = terminal, .rate = FIRST_RATE, .ready = ready, .data = data
	};
	return pacer;
}

void
reins_pacer_free(ReinsPacer *pacer)
{
	reins_pacer_drop(pacer);
	g_queue_clear_full(&pacer->flights, g_free);
	g_clear_handle_id(&pacer->sender, g_source_remove);
	g_clear_handle_id(&pacer->patience, g_source_remove);
	g_free(pacer);
}
