/*
 * Linked into every sanitized program. The options are built in, so that they reach one that a
 * test starts with an environment of its own. REPORTS is where each report goes.
 */
#include <gio/gio.h>
#include <sanitizer/lsan_interface.h>
#include <sanitizer/tsan_interface.h>

const char *
__asan_default_options(void)
{
	/* The console's own handlers would let a crash go unreported. */
	return "log_path='" REPORTS "/address':handle_segv=2:handle_sigbus=2:handle_sigfpe=2";
}

const char *
__ubsan_default_options(void)
{
	return "log_path='" REPORTS "/behaviour':print_stacktrace=1";
}

#ifdef __SANITIZE_ADDRESS__
/* ncurses loses a few bytes of its own each time that it looks a terminal up. */
const char *
__lsan_default_suppressions(void)
{
	return "leak:_nc_trim_sgr0\nleak:new_prescr";
}

const char *
__lsan_default_options(void)
{
	return "print_suppressions=0";
}

/* Most tests end a console by hanging up, and a program that dies of a signal is not checked. */
int __real_raise(int number);
int
__wrap_raise(int number)
{
	if (number == SIGHUP)
		__lsan_do_leak_check();
	return __real_raise(number);
}
#else
__attribute__((no_sanitize_thread)) const char *
__tsan_default_options(void)
{
	return "log_path='" REPORTS "/thread':ignore_noninstrumented_modules=1";
}

/* TSan cannot see GLib's locks, which are futexes. These tell it, through the linker's --wrap. */
#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

WRAP(g_mutex_lock);
void
__wrap_g_mutex_lock(GMutex *mutex)
{
	__real_g_mutex_lock(mutex);
	__tsan_acquire(mutex);
}

WRAP(g_mutex_unlock);
void
__wrap_g_mutex_unlock(GMutex *mutex)
{
	__tsan_release(mutex);
	__real_g_mutex_unlock(mutex);
}

WRAP(g_cond_wait);
void
__wrap_g_cond_wait(GCond *condition, GMutex *mutex)
{
	__tsan_release(mutex);
	__real_g_cond_wait(condition, mutex);
	__tsan_acquire(mutex);
}

static void
run_pooled(gpointer item, gpointer work)
{
	__tsan_acquire(item);
	((GFunc)work)(item, NULL);
}

WRAP(g_thread_pool_new);
GThreadPool *
__wrap_g_thread_pool_new(GFunc work, gpointer data, int most, gboolean exclusive, GError **error)
{
	g_assert(data == NULL);
	return __real_g_thread_pool_new(run_pooled, work, most, exclusive, error);
}

WRAP(g_thread_pool_push);
gboolean
__wrap_g_thread_pool_push(GThreadPool *pool, gpointer item, GError **error)
{
	__tsan_release(item);
	return __real_g_thread_pool_push(pool, item, error);
}

static _Thread_local GDestroyNotify clear_box;

static void
clear_last(gpointer box)
{
	__tsan_acquire(box);
	clear_box(box);
}

WRAP(g_atomic_rc_box_release_full);
void
__wrap_g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
	clear_box = clear;
	__tsan_release(box);
	__real_g_atomic_rc_box_release_full(box, clear_last);
}

static void
run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
	__tsan_acquire(task);
	((GTaskThreadFunc)g_object_get_data(G_OBJECT(task), "work"))(task, source, data,
								     cancellable);
	__tsan_release(task);
}

WRAP(g_task_run_in_thread);
void
__wrap_g_task_run_in_thread(GTask *task, GTaskThreadFunc work)
{
	g_object_set_data(G_OBJECT(task), "work", work);
	__tsan_release(task);
	__real_g_task_run_in_thread(task, run_task);
}

WRAP(g_task_propagate_pointer);
gpointer
__wrap_g_task_propagate_pointer(GTask *task, GError **error)
{
	__tsan_acquire(task);
	return __real_g_task_propagate_pointer(task, error);
}

WRAP(g_task_get_task_data);
gpointer
__wrap_g_task_get_task_data(GTask *task)
{
	__tsan_acquire(task);
	return __real_g_task_get_task_data(task);
}
#endif
