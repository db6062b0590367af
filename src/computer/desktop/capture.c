#include "computer/desktop/capture.h"

#include <spng.h>
#include <string.h>
#include <sys/mman.h>
#include <turbojpeg.h>
#include <unistd.h>
#include <xcb/shm.h>

#include "base/error.h"
#include "computer/desktop/internal.h"

#define JPEG_QUALITY 80
#define PIXEL_BYTES 4 /* blue, green, red and one unused */

#define ANSWER_SECONDS 0.5 /* how long after input the screen is expected to change */
#define LOOK_SECONDS 0.02
#define STILL_LOOKS 4

/* A still screen is asked for again and again, and comparing costs a tenth of encoding. */
typedef struct {
	guint8 *pixels;
	ReinsRect area;
	ReinsCaptureFormat format;
	GBytes *image; /* or NULL */
} Encoded;

/* Memory that the server draws into. One on another machine cannot, and sends each picture. */
struct ReinsCaptureBuffer {
	xcb_shm_seg_t segment;
	guint8 *shared;
	gsize size;
	xcb_get_image_reply_t *sent;
	Encoded last;
};

void
reins_capture_buffer_free(ReinsCaptureBuffer *buffer)
{
	if (buffer->shared != NULL)
		munmap(buffer->shared, buffer->size);
	free(buffer->sent);
	g_free(buffer->last.pixels);
	g_bytes_unref(buffer->last.image);
	g_free(buffer);
}

static ReinsCaptureBuffer *
buffer_new(ReinsX11 *x11, gsize size)
{
	ReinsCaptureBuffer *buffer = g_new0(ReinsCaptureBuffer, 1);
	const xcb_query_extension_reply_t *shm =
		xcb_get_extension_data(x11->connection, &xcb_shm_id);

	buffer->size = size;
	buffer->last.pixels = g_malloc(size);
	if (shm == NULL || !shm->present)
		return buffer;

	buffer->segment = xcb_generate_id(x11->connection);
	g_autofree xcb_shm_create_segment_reply_t *reply =
		REINS_X11_ASK(x11, xcb_shm_create_segment, buffer->segment, size, FALSE);
	if (reply == NULL)
		return buffer;

	const int fd = *xcb_shm_create_segment_reply_fds(x11->connection, reply);
	void *shared = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
	buffer->shared = shared != MAP_FAILED ? shared : NULL;
	close(fd);
	return buffer;
}

static gsize
area_size(ReinsRect area)
{
	return (gsize)area.width * area.height * PIXEL_BYTES;
}

static void
reserve(ReinsDesktop *desktop, gsize size)
{
	if (desktop->capture != NULL && desktop->capture->size < size) {
		if (desktop->capture->shared != NULL)
			xcb_shm_detach(desktop->x11->connection, desktop->capture->segment);
		g_clear_pointer(&desktop->capture, reins_capture_buffer_free);
	}
	if (desktop->capture == NULL)
		desktop->capture = buffer_new(desktop->x11, size);
}

/* The pixels last until the next grab. */
static const guint8 *
grab(ReinsDesktop *desktop, ReinsRect area)
{
	ReinsX11 *x11 = desktop->x11;
	ReinsCaptureBuffer *buffer = desktop->capture;

	if (buffer->shared != NULL) {
		g_autofree xcb_shm_get_image_reply_t *reply = REINS_X11_ASK(
			x11, xcb_shm_get_image, x11->root, area.x, area.y, area.width, area.height,
			G_MAXUINT32, XCB_IMAGE_FORMAT_Z_PIXMAP, buffer->segment, 0);
		return reply != NULL && reply->depth == 24 ? buffer->shared : NULL;
	}
	free(buffer->sent);
	buffer->sent = REINS_X11_ASK(x11, xcb_get_image, XCB_IMAGE_FORMAT_Z_PIXMAP, x11->root,
				     area.x, area.y, area.width, area.height, G_MAXUINT32);
	if (buffer->sent == NULL || buffer->sent->depth != 24 ||
	    (gsize)xcb_get_image_data_length(buffer->sent) != area_size(area))
		return NULL;
	return xcb_get_image_data(buffer->sent);
}

static guint64
checksum(const guint8 *pixels, gsize size)
{
	guint64 sum = 0;
	for (gsize i = 0; i < size; i += PIXEL_BYTES) {
		guint32 pixel;
		memcpy(&pixel, pixels + i, sizeof pixel);
		sum = sum * 33 + pixel;
	}
	return sum;
}

static void
await_stillness(ReinsDesktop *desktop, ReinsRect area)
{
	const gint64 deadline = desktop->last_input + (gint64)(ANSWER_SECONDS * G_USEC_PER_SEC);
	guint64 before = 0;

	if (g_get_monotonic_time() < deadline)
		reins_desktop_ping(desktop, ANSWER_SECONDS);
	for (int still = 0; still < STILL_LOOKS && g_get_monotonic_time() < deadline;) {
		const guint8 *pixels = grab(desktop, area);
		if (pixels == NULL)
			return;
		const guint64 now = checksum(pixels, area_size(area));
		still = now == before ? still + 1 : 1;
		before = now;
		reins_x11_pause(desktop->x11, LOOK_SECONDS);
	}
	desktop->last_input = 0;
}

static GBytes *
encode_jpeg(const guint8 *pixels, ReinsRect area, int sampling, GError **error)
{
	unsigned long size = tjBufSize(area.width, area.height, sampling);
	g_autofree guint8 *jpeg = g_malloc(size);
	tjhandle encoder = tjInitCompress();

	const gboolean failed =
		tjCompress2(encoder, pixels, area.width, 0, area.height, TJPF_BGRX, &jpeg, &size,
			    sampling, JPEG_QUALITY, TJFLAG_NOREALLOC | TJFLAG_FASTDCT) != 0;
	if (failed)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot encode the screen: %s",
			    tjGetErrorStr2(encoder));
	tjDestroy(encoder);
	return failed ? NULL : g_bytes_new(jpeg, size);
}

static GBytes *
encode_png(const guint8 *pixels, ReinsRect area, GError **error)
{
	const gsize count = (gsize)area.width * area.height;
	g_autofree guint8 *rgb = g_malloc_n(count, 3);
	for (gsize i = 0; i < count; i++) {
		for (int channel = 0; channel < 3; channel++)
			rgb[i * 3 + channel] = pixels[i * PIXEL_BYTES + 2 - channel];
	}

	struct spng_ihdr header = { .width = area.width,
				    .height = area.height,
				    .bit_depth = 8,
				    .color_type = SPNG_COLOR_TYPE_TRUECOLOR };
	spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
	gsize size = 0;
	spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
	spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 2);
	spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
	spng_set_ihdr(encoder, &header);
	int failure =
		spng_encode_image(encoder, rgb, count * 3, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
	void *png = failure == 0 ? spng_get_png_buffer(encoder, &size, &failure) : NULL;
	spng_ctx_free(encoder);

	if (png == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot encode the screen: %s",
			    spng_strerror(failure));
		return NULL;
	}
	return g_bytes_new_with_free_func(png, size, free, png);
}

static GBytes *
encode(Encoded *last, const guint8 *pixels, ReinsRect area, ReinsCaptureFormat format,
       GError **error)
{
	if (last->image == NULL || last->format != format ||
	    memcmp(&last->area, &area, sizeof area) != 0 ||
	    memcmp(last->pixels, pixels, area_size(area)) != 0) {
		const int sampling = format == REINS_CAPTURE_JPEG ? TJSAMP_444 : TJSAMP_420;
		g_bytes_unref(last->image);
		last->image = format == REINS_CAPTURE_PNG
				      ? encode_png(pixels, area, error)
				      : encode_jpeg(pixels, area, sampling, error);
		last->area = area;
		last->format = format;
		memcpy(last->pixels, pixels, area_size(area));
	}
	return last->image != NULL ? g_bytes_ref(last->image) : NULL;
}

ReinsRect
reins_screen_bounds(ReinsDesktop *desktop)
{
	g_autofree xcb_get_geometry_reply_t *root =
		REINS_X11_ASK(desktop->x11, xcb_get_geometry, desktop->x11->root);
	return root != NULL ? (ReinsRect){ 0, 0, root->width, root->height } : (ReinsRect){ 0 };
}

GBytes *
reins_capture(ReinsDesktop *desktop, const ReinsRect *area, ReinsCaptureFormat format,
	      GError **error)
{
	const ReinsRect screen = reins_screen_bounds(desktop);
	const ReinsRect shown = area != NULL ? reins_rect_intersect(*area, screen) : screen;
	const guint8 *pixels = NULL;

	/* A page knows when it has changed, and its own pictures are taken only when it has not. */
	if (area == NULL || format != REINS_CAPTURE_QUICK_JPEG) {
		desktop->last_input = MAX(desktop->last_input, desktop->last_change);
		desktop->last_change = 0;
	}
	if (area_size(shown) > 0) {
		reserve(desktop, area_size(screen));
		await_stillness(desktop, shown);
		pixels = grab(desktop, shown);
	}
	if (pixels != NULL)
		return encode(&desktop->capture->last, pixels, shown, format, error);

	if (reins_x11_sync(desktop->x11, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot capture it: %s",
			    area_size(shown) == 0 ? "it is off the screen"
						  : "the display is not in 24-bit colour");
	return NULL;
}

GBytes *
reins_capture_screen(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = reins_desktop_hold(computer, cancellable, error);
	return desktop != NULL ? reins_capture(desktop, NULL, REINS_CAPTURE_JPEG, error) : NULL;
}

const char *
reins_capture_mime_type(ReinsCaptureFormat format)
{
	return format == REINS_CAPTURE_PNG ? "image/png" : "image/jpeg";
}
