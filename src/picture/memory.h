/* Memory for pixels. Getting a screenshot's worth from the kernel takes as long as decoding it. */
#pragma once

#include <glib.h>

typedef struct {
	guint8 *bytes;
	gsize size;
} ReinsMemory;

/* At least @size bytes, not cleared. */
ReinsMemory reins_memory_take(gsize size);
void reins_memory_return(ReinsMemory *memory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsMemory, reins_memory_return)
/* For a program that runs long to call before its first image. */
void reins_memory_stay_lean(void);
/* Gives the system what was kept for the next image, and whatever else is free. */
void reins_memory_release(void);
