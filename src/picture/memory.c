#include "picture/memory.h"

#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define HUGE_PAGE ((gsize)2 << 20)
#define SMALL (HUGE_PAGE / 2)
#define MAX_SPARES 4
#define MAX_SPARE_SIZE (8 * HUGE_PAGE)

/* Kept for the next image; an empty place has size 0. */
static ReinsMemory spares[MAX_SPARES];
static GMutex lock;

static gboolean
is_worth_keeping(gsize size)
{
	return size >= SMALL && size <= MAX_SPARE_SIZE;
}

/* Gives @memory for the smallest spare of at least @least bytes and under @limit, if any. */
static void
swap_with_spare(ReinsMemory *memory, gsize least, gsize limit)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	ReinsMemory *found = memory;

	for (ReinsMemory *spare = spares; spare < spares + MAX_SPARES; spare++) {
		if (spare->size >= least && spare->size < limit) {
			found = spare;
			limit = spare->size;
		}
	}

	const ReinsMemory given = *memory;
	*memory = *found;
	*found = given;
}

ReinsMemory
reins_memory_take(gsize size)
{
	ReinsMemory memory = { 0 };

	if (size < SMALL)
		return (ReinsMemory){ g_aligned_alloc(size, 1, sizeof(void *)), size };
	swap_with_spare(&memory, size, 3 * size);
	if (memory.bytes != NULL)
		return memory;

	const gsize pages = (size + HUGE_PAGE - 1) / HUGE_PAGE;
	memory = (ReinsMemory){ g_aligned_alloc(pages, HUGE_PAGE, HUGE_PAGE), pages * HUGE_PAGE };
#ifdef MADV_HUGEPAGE
	/* A short end is quicker in small pages, as the kernel clears all of a huge one. */
	madvise(memory.bytes, (size + HUGE_PAGE * 3 / 4) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
	return memory;
}

void
reins_memory_return(ReinsMemory *memory)
{
	if (is_worth_keeping(memory->size))
		swap_with_spare(memory, 0, memory->size + 1);
	g_aligned_free(memory->bytes);
}

void
reins_memory_stay_lean(void)
{
#ifdef __GLIBC__
	/* Left alone, it rises to the largest image, and each thread's heap keeps twice that. */
	mallopt(M_MMAP_THRESHOLD, SMALL);
#endif
}

void
reins_memory_release(void)
{
	for (int i = 0; i < MAX_SPARES; i++) {
		ReinsMemory spare = { 0 };

		swap_with_spare(&spare, 1, G_MAXSIZE);
		g_aligned_free(spare.bytes);
	}
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
