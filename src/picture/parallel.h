/* Two ways to use more of the processor. */
#pragma once

#include <glib.h>

/* REINS_PLAIN builds only what a processor without AVX2 runs, so that any processor can test it. */
#if defined(__x86_64__) && !defined(REINS_PLAIN)
#define REINS_X86_VECTORS
#endif

/*
 * Marks a function whose plain loops the compiler should also build for wide vectors. The loader
 * picks the build that the processor can run. What it calls is inlined, so as to be built alike.
 */
#if defined(REINS_X86_VECTORS) && defined(__GLIBC__) && !defined(__clang__)
#define REINS_VECTORISED __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define REINS_VECTORISED
#endif

typedef void (*ReinsJob)(int index, gpointer data);

/* Runs @job for each index below @count, on this thread and idle ones, and waits for them all. */
void reins_parallel_for(int count, ReinsJob job, gpointer data);
