#include "picture/memory.h"

#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 << 20)
#define SMALL (HUGE_PAGE / 2)
#define MAX_SPARES 4
#define MAX_SPARE_SIZE (8 * HUGE_PAGE)

/* Kept for the next image; an empty place has size 0. */
static ReinsMemory spares[MAX_SPARES];
static GMutex lock;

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
	madvise(memory.bytes, memory.size, MADV_HUGEPAGE);
#endif
	return memory;
}

void
reins_memory_return(ReinsMemory *memory)
{
	if (memory->size >= SMALL && memory->size <= MAX_SPARE_SIZE)
		swap_with_spare(memory, 0, memory->size + 1);
	g_aligned_free(memory->bytes);
}
