#include "picture/parallel.h"

#define MAX_THREADS 8

/* Counted by reference, since a helper may first wake when the work is long done. */
typedef struct {
	ReinsJob job;
	gpointer data;
	int count;
	int next;
	int finished;
	GMutex lock;
	GCond all_finished;
} Batch;

static void
clear_batch(gpointer data)
{
	Batch *batch = data;

	g_mutex_clear(&batch->lock);
	g_cond_clear(&batch->all_finished);
}

static void
take_jobs(Batch *batch)
{
	int taken = 0;

	for (int index; (index = g_atomic_int_add(&batch->next, 1)) < batch->count; taken++)
		batch->job(index, batch->data);

	g_mutex_lock(&batch->lock);
	batch->finished += taken;
	if (batch->finished == batch->count)
		g_cond_signal(&batch->all_finished);
	g_mutex_unlock(&batch->lock);
}

static void
help(gpointer batch, G_GNUC_UNUSED gpointer unused)
{
	take_jobs(batch);
	g_atomic_rc_box_release_full(batch, clear_batch);
}

static gpointer
start_helpers(G_GNUC_UNUSED gpointer unused)
{
	const int count = MIN(g_get_num_processors(), MAX_THREADS) - 1;

	return g_thread_pool_new(help, NULL, count, TRUE, NULL);
}

void
reins_parallel_for(int count, ReinsJob job, gpointer data)
{
	static GOnce once = G_ONCE_INIT;
	GThreadPool *helpers = g_once(&once, start_helpers, NULL);
	Batch *batch = g_atomic_rc_box_new(Batch);

	*batch = (Batch){ .job = job, .data = data, .count = count };
	g_mutex_init(&batch->lock);
	g_cond_init(&batch->all_finished);
	for (int i = MIN(g_thread_pool_get_max_threads(helpers), count - 1); i > 0; i--)
		g_thread_pool_push(helpers, g_atomic_rc_box_acquire(batch), NULL);

	take_jobs(batch);
	g_mutex_lock(&batch->lock);
	while (batch->finished < count)
		g_cond_wait(&batch->all_finished, &batch->lock);
	g_mutex_unlock(&batch->lock);
	g_atomic_rc_box_release_full(batch, clear_batch);
}
