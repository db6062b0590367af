/*
 * A console on the local computer runs blocks that each capture a changing screen. Prints
 * what each program holds as they go by, and fails if that grows.  Usage: run BLOCKS
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/faults/family.h"
#include "tests/support/screen.h"
#include "tests/support/scripted.h"

#define STRETCHES 5
#define SAMPLES_A_STRETCH 20
/* The screenshot after a command waits for the screen to settle. */
#define BLOCKS_TO_A_COMMAND 50
#define CLOCK "xterm -e watch -n 0.1 date +%N >/dev/null 2>&1 &"
#define TOLERATED_GROWTH 1.1

static const char *const programs[] = { "reins", "reins-computer", "reins-engine" };
#define PROGRAMS G_N_ELEMENTS(programs)

typedef struct {
	double megabytes;
	guint descriptors;
} Holding;

static Holding
holding_of(const char *program)
{
	g_autofree char *pattern = g_strconcat("^", program, "$", NULL);
	g_autoptr(GArray) pids = family_find(pattern);
	g_autofree char *path = g_strdup_printf("/proc/%d/status", g_array_index(pids, int, 0));
	g_autofree char *fds = g_strdup_printf("/proc/%d/fd", g_array_index(pids, int, 0));
	g_autoptr(GDir) folder = g_dir_open(fds, 0, NULL);
	g_autofree char *status = NULL;
	Holding holding = { 0 };

	g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
	holding.megabytes = strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL) / 1024;
	while (g_dir_read_name(folder) != NULL)
		holding.descriptors++;
	return holding;
}

static void
run_block(Screen *screen, guint number)
{
	g_autofree char *title = g_strdup_printf("block %u ", number);
	g_autofree char *code = g_strdup_printf(
		"console.log(%u); %s; var seen = await machine.pageContent(); 'done'", number,
		number % BLOCKS_TO_A_COMMAND == 0 ? "await machine.exec({ command: 'date' })" : "");

	screen_run(screen, code);
	screen_wait_in(screen, "Result", title);
	screen_wait_in(screen, "Result", "│ done ");
}

/* The least that each program held, since a collector's memory rises and falls. */
static void
run_stretch(Screen *screen, guint first, guint count, Holding least[PROGRAMS])
{
	for (gsize i = 0; i < PROGRAMS; i++)
		least[i] = (Holding){ G_MAXDOUBLE, G_MAXUINT };
	for (guint number = first; number < first + count; number++) {
		run_block(screen, number);
		if (number % MAX(count / SAMPLES_A_STRETCH, 1) != 0)
			continue;
		for (gsize i = 0; i < PROGRAMS; i++) {
			const Holding now = holding_of(programs[i]);
			least[i].megabytes = MIN(least[i].megabytes, now.megabytes);
			least[i].descriptors = MIN(least[i].descriptors, now.descriptors);
		}
	}
}

static gboolean
is_flat(const Holding early[PROGRAMS], const Holding late[PROGRAMS])
{
	gboolean flat = TRUE;

	for (gsize i = 0; i < PROGRAMS; i++) {
		if (late[i].megabytes > early[i].megabytes * TOLERATED_GROWTH ||
		    late[i].descriptors > early[i].descriptors) {
			printf("%s has grown.\n", programs[i]);
			flat = FALSE;
		}
	}
	return flat;
}

int
main(int argc, char **argv)
{
	const guint count = strtoul(argv[1], NULL, 10) / STRETCHES;
	Holding held[STRETCHES][PROGRAMS];

	sandbox_init(&argc, &argv);
	family_adopt_orphans();
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_free(block_value("await machine.pageContent(); await machine.exec({ command: '" CLOCK
			   "' })"));
	alarm(0);
	g_autoptr(Screen) screen = SCREEN(120, 40, "reins", "--graphics=sixel", "--cell=10x20");
	screen_wait_for(screen, "lease open");

	puts("| Blocks | ms each | reins | reins-computer | reins-engine |\n|---|---|---|---|---|");
	for (guint stretch = 0; stretch < STRETCHES; stretch++) {
		const gint64 start = g_get_monotonic_time();

		run_stretch(screen, stretch * count + 1, count, held[stretch]);
		printf("| to %u | %.0f |", (stretch + 1) * count,
		       (double)(g_get_monotonic_time() - start) / 1000 / count);
		for (gsize i = 0; i < PROGRAMS; i++)
			printf(" %.1f MB, %u descriptors |", held[stretch][i].megabytes,
			       held[stretch][i].descriptors);
		putchar('\n');
		fflush(stdout);
	}
	/* The first stretch fills the caches. */
	return is_flat(held[1], held[STRETCHES - 1]) ? EXIT_SUCCESS : EXIT_FAILURE;
}
