/* Opens and steps through recordings of 10,000 blocks and 1 GB, in the real viewer on a pty. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "recording/writer.h"
#include "tests/support/screen.h"

#define BLOCKS 10000
#define BLOCK_BYTES 100000
#define STEPS 200

/* A decoder stops at the image's end, so what follows makes each distinct and of one size. */
static GBytes *
padded_screenshot(GBytes *real, guint number)
{
	const gsize length = MAX(BLOCK_BYTES / 4 * 3, g_bytes_get_size(real) + sizeof number);
	guint8 *bytes = g_malloc0(length);

	memcpy(bytes, g_bytes_get_data(real, NULL), g_bytes_get_size(real));
	memcpy(bytes + length - sizeof number, &number, sizeof number);
	return g_bytes_new_take(bytes, length);
}

/* With no @screenshot, the bytes are in the results. */
static void
write_recording(const char *path, GBytes *screenshot)
{
	g_autoptr(ReinsWriter) writer = reins_writer_open(path, NULL);
	g_autoptr(GString) outline = g_string_new(NULL);

	for (guint ref = 1; outline->len < (screenshot != NULL ? 200 : BLOCK_BYTES); ref++)
		g_string_append_printf(outline, "- link [The link to page %u](ref=e%u)\n", ref,
				       ref);
	for (guint number = 1; number <= BLOCKS; number++) {
		g_autoptr(ReinsBlock) block =
			reins_block_new("(await tab.snapshot()).snapshot", 1000, NULL);
		cJSON *body = cJSON_CreateObject();

		cJSON_AddStringToObject(body, "result", outline->str);
		block->response = reins_response_new(body);
		block->response->screenshot =
			screenshot != NULL ? padded_screenshot(screenshot, number) : NULL;
		block->started_at = block->ended_at = reins_now_ms();
		g_assert_cmpuint(reins_writer_add(writer, block, NULL), ==, number);
	}
}

static void
drop_from_cache(const char *path)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	fsync(fd);
	posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
	close(fd);
}

static double
milliseconds_since(gint64 start)
{
	return (double)(g_get_monotonic_time() - start) / 1000;
}

static void
wait_for_block(Screen *screen, guint number)
{
	g_autofree char *title = g_strdup_printf("block %u of %u", number, BLOCKS);
	screen_wait_for(screen, title);
}

static Screen *
open_viewer(const char *path, double *milliseconds)
{
	const gint64 start = g_get_monotonic_time();
	Screen *screen = SCREEN(160, 50, "reins", "view", "--graphics", "blocks", path);

	wait_for_block(screen, 1);
	*milliseconds = milliseconds_since(start);
	return screen;
}

static double
peak_megabytes(int pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
	g_autofree char *status = reins_file_read_text(path, 65536, NULL);

	return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) / 1000;
}

static void
measure(const char *name, const char *path)
{
	double cold, warm, slowest = 0;

	drop_from_cache(path);
	screen_free(open_viewer(path, &cold));
	g_autoptr(Outcome) warming = RUN("wc", "-l", path);

	gint64 start = g_get_monotonic_time();
	g_autoptr(Outcome) counted = RUN("wc", "-l", path);
	const double counting = milliseconds_since(start);
	g_autoptr(Screen) screen = open_viewer(path, &warm);

	screen_press(screen, "End");
	wait_for_block(screen, BLOCKS);
	start = g_get_monotonic_time();
	for (guint step = 1; step <= STEPS; step++) {
		const gint64 pressed = g_get_monotonic_time();

		screen_press(screen, "Left");
		wait_for_block(screen, BLOCKS - step);
		slowest = MAX(slowest, milliseconds_since(pressed));
	}
	printf("%-12s %7.0f %7.0f %7.0f %7.1f %8.1f %8.1f\n", name, cold, warm, counting,
	       milliseconds_since(start) / STEPS, slowest, peak_megabytes(screen_pid(screen)));
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);

	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "large.reins");
	const char *picture = sandbox_path(sandbox, "screen");
	g_autoptr(Outcome) captured = RUN("reins", "exec", "--close", "--screenshot", picture,
					  "await machine.open({ app: 'xterm' })");
	g_autoptr(GBytes) screenshot = reins_file_read(picture, G_MAXINT, NULL);

	g_assert_nonnull(screenshot);
	alarm(0);
	printf("reins view, on %d blocks and 1 GB (milliseconds)\n%-12s %7s %7s %7s %7s %8s %8s\n",
	       BLOCKS, "made of", "cold", "warm", "wc -l", "step", "slowest", "peak MB");
	write_recording(path, screenshot);
	measure("screenshots", path);
	unlink(path);
	write_recording(path, NULL);
	measure("results", path);
	return 0;
}
