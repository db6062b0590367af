/* reins show: writes images to stdout as the screen pane would send them. */
#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/settings.h"
#include "cli/command.h"
#include "cli/usage.h"
#include "ui/terminal/inquiry.h"

#define MAX_PIXELS_ACROSS 16384
/* Stock xterm drops a sixel picture that is wider or higher than this. */
#define SAFE_PIXELS_ACROSS 1000
#define FILE_MAX_BYTES (500 * 1024 * 1024)
/* tmux drops a longer sequence without a word. */
#define TMUX_MAX_BYTES 1000000

/* An image that is read on a thread of its own, while the one before it is painted. */
typedef struct {
	const char *path;
	GThread *thread;
	GError *error;
} Loading;

static gpointer
load(gpointer data)
{
	Loading *loading = data;
	g_autoptr(GBytes) encoded = reins_file_read(loading->path, FILE_MAX_BYTES, &loading->error);
	if (encoded == NULL)
		return NULL;

	ReinsImage *image = reins_image_decode(encoded, &loading->error);
	g_prefix_error(&loading->error, "%s: ", loading->path);
	return image;
}

static void
start_loading(Loading *loading, const char *path)
{
	*loading = (Loading){ .path = path };
	if (path != NULL)
		loading->thread = g_thread_new("load", load, loading);
}

static ReinsImage *
finish_loading(Loading *loading, GError **error)
{
	ReinsImage *image = loading->thread != NULL ? g_thread_join(loading->thread) : NULL;

	if (loading->error != NULL)
		g_propagate_error(error, loading->error);
	*loading = (Loading){ 0 };
	return image;
}

static gboolean
parse_size(const char *option, const char *text, int *width, int *height, GError **error)
{
	if (text == NULL || reins_size_parse(text, MAX_PIXELS_ACROSS, width, height, error))
		return TRUE;
	g_prefix_error(error, "%s: ", option);
	return FALSE;
}

static gboolean
parse_colours(const char *text, int *colours, GError **error)
{
	guint64 count = *colours;

	if (text != NULL &&
	    !g_ascii_string_to_unsigned(text, 10, 2, REINS_TRUE_COLOUR, &count, NULL)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--colours takes a number from 2 to %d, not \"%s\"", REINS_TRUE_COLOUR,
			    text);
		return FALSE;
	}
	*colours = count;
	return TRUE;
}

/* A picture that tmux passes through would not move its cursor, so it gets half-blocks. */
static void
ask_terminal(ReinsCanvas *canvas)
{
	ReinsProbe probe;

	if (!isatty(STDOUT_FILENO) || tcgetpgrp(STDIN_FILENO) != getpgrp() ||
	    !reins_terminal_inquire(&(ReinsOverride){ 0 }, &probe, NULL))
		return;
	if (reins_probe_verdict(&probe).passthrough)
		probe.override = (ReinsOverride){ .graphics_given = TRUE,
						  .graphics = REINS_GRAPHICS_BLOCKS };

	const ReinsCanvas found = reins_probe_canvas(&probe, 0, 0, 1, 1);
	canvas->graphics = found.graphics;
	canvas->colours = found.colours;
}

/* What is not given comes from the terminal, less a row for the prompt. */
static gboolean
measure(ReinsCanvas *canvas, const char *size, const char *cell, GError **error)
{
	struct winsize window = { 0 };

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 1 ||
	    window.ws_row < 2)
		window = (struct winsize){ .ws_col = 100, .ws_row = 32 };
	canvas->cell_width = window.ws_xpixel / window.ws_col;
	canvas->cell_height = window.ws_ypixel / window.ws_row;
	if (canvas->cell_width < 4 || canvas->cell_height < 8) {
		canvas->cell_width = 10;
		canvas->cell_height = 20;
	}
	if (!parse_size("--cell", cell, &canvas->cell_width, &canvas->cell_height, error))
		return FALSE;

	canvas->width = window.ws_col * canvas->cell_width;
	canvas->height = (window.ws_row - 1) * canvas->cell_height;
	if (canvas->graphics == REINS_GRAPHICS_SIXEL) {
		canvas->width = MIN(canvas->width, SAFE_PIXELS_ACROSS);
		canvas->height = MIN(canvas->height, SAFE_PIXELS_ACROSS);
	}
	return parse_size("--size", size, &canvas->width, &canvas->height, error);
}

static gboolean
parse_options(int argc, char **argv, ReinsCanvas *canvas, GStrv *paths, GError **error)
{
	g_autofree char *graphics = NULL;
	g_autofree char *size = NULL;
	g_autofree char *cell = NULL;
	g_autofree char *colours = NULL;
	const GOptionEntry entries[] = {
		{ "graphics", 0, 0, G_OPTION_ARG_STRING, &graphics,
		  "sixel, kitty, blocks or none (default: what the terminal has, or sixel)",
		  "KIND" },
		{ "size", 0, 0, G_OPTION_ARG_STRING, &size,
		  "Fit inside this many pixels (default: the terminal's)", "WxH" },
		{ "cell", 0, 0, G_OPTION_ARG_STRING, &cell,
		  "Pixels in a character cell (default: the terminal's, or 10x20)", "WxH" },
		{ "colours", 0, 0, G_OPTION_ARG_STRING, &colours,
		  "The terminal's colours (default: as it reports, or all)", "N" },
		{ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, paths, NULL, "IMAGE..." },
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = {
		NULL,
		"Draw JPEG and PNG images in the terminal; - is standard input.\n"
		"Several images are successive frames at the top left of the screen.",
		entries
	};

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, error))
		return FALSE;
	if (*paths == NULL) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "show needs an image: reins show FILE");
		return FALSE;
	}

	*canvas = (ReinsCanvas){ .graphics = REINS_GRAPHICS_SIXEL,
				 .colours = REINS_TRUE_COLOUR,
				 .row = (*paths)[1] == NULL ? REINS_ROW_OF_CURSOR : 0 };
	if (g_getenv("TMUX") != NULL)
		canvas->max_bytes = TMUX_MAX_BYTES;
	if (graphics == NULL)
		ask_terminal(canvas);
	return (graphics == NULL || reins_graphics_parse(graphics, &canvas->graphics, error)) &&
	       parse_colours(colours, &canvas->colours, error) &&
	       measure(canvas, size, cell, error);
}

/* @cells is the size of the frame before, or empty, and becomes the size of this one. */
static void
print_frame(const ReinsFrame *frame, const ReinsCanvas *canvas, ReinsRect *cells)
{
	const gboolean at_top = canvas->row != REINS_ROW_OF_CURSOR;

	if (at_top && (frame->columns != cells->width || frame->rows != cells->height))
		printf("\033[H\033[J\033[%dH", frame->rows + 1);
	*cells = (ReinsRect){ 0, 0, frame->columns, frame->rows };

	for (guint i = 0; i < frame->pieces->len; i++) {
		gsize length = 0;
		const char *bytes = g_bytes_get_data(frame->pieces->pdata[i], &length);

		fwrite(bytes, 1, length, stdout);
	}
	if (!at_top)
		printf("\n");
}

static gboolean
show(ReinsPainter *painter, const ReinsImage *image, const ReinsCanvas *canvas, ReinsRect *cells,
     GError **error)
{
	g_autoptr(ReinsFrame) frame =
		reins_painter_paint(painter, &(ReinsView){ .image = image }, canvas, error);

	if (frame == NULL)
		return FALSE;
	if (canvas->graphics == REINS_GRAPHICS_NONE)
		printf("image, %dx%d pixels\n", image->width, image->height);
	else
		print_frame(frame, canvas, cells);
	if (fflush(stdout) != 0 || ferror(stdout)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "cannot write the picture: %s",
			    g_strerror(errno));
		return FALSE;
	}
	return TRUE;
}

ReinsExit
reins_cli_show(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) paths = NULL;
	ReinsCanvas canvas;

	if (!parse_options(argc, argv, &canvas, &paths, &error))
		return reins_cli_fail(error);

	g_autoptr(ReinsPainter) painter = reins_painter_new();
	ReinsRect cells = { 0 };
	Loading loadings[2];

	start_loading(&loadings[0], paths[0]);
	for (guint i = 0; paths[i] != NULL; i++) {
		Loading *next = &loadings[(i + 1) % 2];

		start_loading(next, paths[i + 1]);
		g_autoptr(ReinsImage) image = finish_loading(&loadings[i % 2], &error);
		if (image == NULL || !show(painter, image, &canvas, &cells, &error)) {
			G_GNUC_UNUSED g_autoptr(ReinsImage) unshown = finish_loading(next, NULL);
			return reins_cli_fail(error);
		}
	}
	return REINS_EXIT_DONE;
}
