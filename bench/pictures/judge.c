/* judge IMAGE STREAM: plays a sixel stream, and prints its SSIM and PSNR against the image. */
#include <stdio.h>

#include "tests/picture/likeness.h"
#include "tests/picture/playback.h"

static GBytes *
read_file(const char *path)
{
	g_autoptr(GError) error = NULL;
	char *contents = NULL;
	gsize length = 0;

	if (!g_file_get_contents(path, &contents, &length, &error))
		g_error("%s", error->message);
	return g_bytes_new_take(contents, length);
}

int
main(int argc, char **argv)
{
	if (argc != 3) {
		fputs("usage: judge IMAGE STREAM\n", stderr);
		return 2;
	}

	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) encoded = read_file(argv[1]);
	g_autoptr(ReinsImage) source = reins_image_decode(encoded, &error);
	if (source == NULL)
		g_error("%s: %s", argv[1], error->message);

	g_autoptr(GBytes) stream = read_file(argv[2]);
	g_autoptr(Playback) playback = playback_new(2000, 4000, 10, 20);
	playback_feed(playback, stream);

	g_autoptr(ReinsImage) shown = playback_picture(playback);
	g_autoptr(ReinsImage) reference = likeness_reference(source, shown->width, shown->height);
	printf("%.5f %.2f\n", likeness_ssim(shown, reference), likeness_psnr(shown, reference));
	return 0;
}
