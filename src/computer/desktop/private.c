#include "computer/desktop/private.h"

#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/error.h"
#include "computer/desktop/program.h"
#include "computer/script.h"
#include "computer/waiting.h"

#define START_SECONDS 30
#define LOOK_SECONDS 0.003
#define COOKIE_BYTES 16

static char *
own_file(ReinsComputer *computer, const char *name)
{
	return g_build_filename(reins_computer_folder(computer), name, NULL);
}

static char *
read_line(int fd, GCancellable *cancellable)
{
	const gint64 deadline = reins_deadline(START_SECONDS);
	g_autoptr(GString) line = g_string_new(NULL);
	char byte;

	while (reins_wait_readable(fd, deadline, cancellable, NULL) && read(fd, &byte, 1) == 1) {
		if (byte == '\n')
			return g_string_free(g_steal_pointer(&line), FALSE);
		g_string_append_c(line, byte);
	}
	return NULL;
}

static char *
log_of(ReinsComputer *computer, const char *program)
{
	g_autofree char *name = g_strconcat(program, ".log", NULL);
	return own_file(computer, name);
}

static GSubprocess *
start_program(ReinsComputer *computer, const char *const *argv, const char *package, int *channel,
	      GError **error)
{
	g_autofree char *found = g_find_program_in_path(argv[0]);
	if (found == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the desktop needs %s, which is not installed (Debian's package: %s)",
			    argv[0], package);
		return NULL;
	}

	/* The services that the bus starts must not take the sockets of the user's own. */
	g_auto(GStrv) environment =
		g_environ_setenv(reins_computer_environment(computer), "XDG_RUNTIME_DIR",
				 reins_computer_folder(computer), TRUE);
	g_autofree char *log = log_of(computer, argv[0]);
	return reins_program_start(argv, environment, log, channel, error);
}

static void
explain_failure(ReinsComputer *computer, const char *program, GCancellable *cancellable,
		GError **error)
{
	g_autofree char *log = log_of(computer, program);
	g_autofree char *reason = reins_program_last_words(log);

	if (!g_cancellable_set_error_if_cancelled(cancellable, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "%s did not start: %s", program,
			    reason);
}

/* Starts a program that writes a line to its channel when it is ready, and returns that line. */
static char *
start_service(ReinsComputer *computer, const char *const *argv, const char *package,
	      GSubprocess **program, GCancellable *cancellable, GError **error)
{
	int channel;
	*program = start_program(computer, argv, package, &channel, error);
	if (*program == NULL)
		return NULL;

	char *line = read_line(channel, cancellable);
	close(channel);
	if (line == NULL)
		explain_failure(computer, argv[0], cancellable, error);
	return line;
}

/* One entry that suits any address and display number, as the server has yet to pick its own. */
static gboolean
write_authority(const char *path, GBytes *cookie, GError **error)
{
	static const char head[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
	g_autoptr(GString) entry = g_string_new_len(head, sizeof head - 1);

	g_string_append_len(entry, g_bytes_get_data(cookie, NULL), COOKIE_BYTES);
	return g_file_set_contents_full(path, entry->str, entry->len, G_FILE_SET_CONTENTS_NONE,
					0600, error);
}

static gboolean
start_server(ReinsPrivateDesktop *desktop, ReinsComputer *computer, GCancellable *cancellable,
	     GError **error)
{
	const ReinsComputerOptions *options = reins_computer_options(computer);
	g_autofree char *authority = own_file(computer, "Xauthority");
	g_autofree char *screen =
		g_strdup_printf("%dx%dx24", options->screen_width, options->screen_height);
	guint8 cookie[COOKIE_BYTES];

	if (getrandom(cookie, sizeof cookie, 0) != sizeof cookie) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot make a cookie: %s",
			    g_strerror(errno));
		return FALSE;
	}
	desktop->cookie = g_bytes_new(cookie, sizeof cookie);
	if (!write_authority(authority, desktop->cookie, error))
		return FALSE;

	/* With -r no key repeats, however late its release; with "-s 0" the screen never blanks. */
	const char *const argv[] = {
		"Xvfb",      "-screen", "0",          screen,
		"-dpi",      "96",      "-auth",      authority,
		"-nolisten", "tcp",     "-noreset",   "-r",
		"-s",        "0",       "-displayfd", REINS_PROGRAM_CHANNEL,
		NULL,
	};
	g_autofree char *number =
		start_service(computer, argv, "xvfb", &desktop->server, cancellable, error);
	if (number == NULL)
		return FALSE;

	desktop->name = g_strconcat(":", number, NULL);
	reins_computer_setenv(computer, "DISPLAY", desktop->name);
	reins_computer_setenv(computer, "XAUTHORITY", authority);
	return TRUE;
}

/* On the user's own bus, many programs would open their window on the user's own screen. */
static gboolean
start_bus(ReinsPrivateDesktop *desktop, ReinsComputer *computer, GCancellable *cancellable,
	  GError **error)
{
	const char *const argv[] = {
		"dbus-daemon",     "--session",           "--nofork",
		"--print-address", REINS_PROGRAM_CHANNEL, NULL,
	};
	g_autofree char *address =
		start_service(computer, argv, "dbus-daemon", &desktop->bus, cancellable, error);

	reins_computer_setenv(computer, "DBUS_SESSION_BUS_ADDRESS", address);
	return address != NULL;
}

static gboolean
start_manager(ReinsPrivateDesktop *desktop, ReinsComputer *computer, GError **error)
{
	g_autofree char *settings = own_file(computer, "openbox.xml");
	if (!g_file_set_contents_full(settings, reins_script("desktop/openbox.xml"), -1,
				      G_FILE_SET_CONTENTS_NONE, 0600, error))
		return FALSE;

	const char *const argv[] = { "openbox", "--sm-disable", "--config-file", settings, NULL };
	desktop->manager = start_program(computer, argv, "openbox", NULL, error);
	return desktop->manager != NULL;
}

/* It publishes its list of windows once it is ready to take on new ones. */
static gboolean
await_manager(ReinsPrivateDesktop *desktop, ReinsComputer *computer, GCancellable *cancellable,
	      GError **error)
{
	const gint64 deadline = reins_deadline(START_SECONDS);
	g_autofree xcb_get_property_reply_t *windows = NULL;
	ReinsX11 *x11 = reins_x11_open(desktop->name, desktop->cookie, error);
	if (x11 == NULL)
		return FALSE;

	while (windows == NULL && reins_program_is_running(desktop->manager) &&
	       g_get_monotonic_time() < deadline && reins_sleep(LOOK_SECONDS, cancellable, NULL))
		windows = reins_x11_property(x11, x11->root, "_NET_CLIENT_LIST");
	reins_x11_free(x11);
	if (windows == NULL)
		explain_failure(computer, "openbox", cancellable, error);
	return windows != NULL;
}

static void
leave_users_session(ReinsComputer *computer)
{
	static const char *const variables[][2] = {
		{ "WAYLAND_DISPLAY", NULL },     { "SESSION_MANAGER", NULL },
		{ "XDG_CURRENT_DESKTOP", NULL }, { "AT_SPI_BUS_ADDRESS", NULL },
		{ "NO_AT_BRIDGE", NULL },        { "GTK_IM_MODULE", NULL },
		{ "QT_IM_MODULE", NULL },        { "XMODIFIERS", NULL },
		{ "XDG_SESSION_TYPE", "x11" },   { "GDK_BACKEND", "x11" },
		{ "QT_QPA_PLATFORM", "xcb" },    { "QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1" },
		{ "GIO_USE_VFS", "local" },
	};
	for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
		reins_computer_setenv(computer, variables[i][0], variables[i][1]);

	/* With no locale at all, a terminal would drop whatever is not ASCII. */
	if (g_getenv("LANG") == NULL)
		reins_computer_setenv(computer, "LANG", "C.UTF-8");
}

ReinsPrivateDesktop *
reins_private_desktop_start(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsPrivateDesktop) desktop = g_new0(ReinsPrivateDesktop, 1);

	leave_users_session(computer);
	if (!start_server(desktop, computer, cancellable, error) ||
	    !start_manager(desktop, computer, error) ||
	    !start_bus(desktop, computer, cancellable, error) ||
	    !await_manager(desktop, computer, cancellable, error)) {
		reins_computer_setenv(computer, "DISPLAY", NULL);
		return NULL;
	}
	return g_steal_pointer(&desktop);
}

void
reins_private_desktop_free(ReinsPrivateDesktop *desktop)
{
	reins_program_end(desktop->manager);
	reins_program_end(desktop->bus);
	reins_program_end(desktop->server);
	g_bytes_unref(desktop->cookie);
	g_free(desktop->name);
	g_free(desktop);
}

static guint32
blend(guint32 from, guint32 to, int step, int steps)
{
	guint32 colour = 0;
	for (int shift = 0; shift < 24; shift += 8) {
		const int start = from >> shift & 0xFF, end = to >> shift & 0xFF;
		colour |= (guint32)(start + (end - start) * step / steps) << shift;
	}
	return colour;
}

void
reins_private_desktop_paint_background(ReinsX11 *x11)
{
	xcb_connection_t *connection = x11->connection;
	const int height = x11->screen->height_in_pixels;
	const xcb_pixmap_t column = xcb_generate_id(connection);
	const xcb_gcontext_t context = xcb_generate_id(connection);
	g_autofree guint32 *pixels = g_new(guint32, height);

	for (int y = 0; y < height; y++)
		pixels[y] = blend(0x2b4a68, 0x3f7185, y, height);
	xcb_create_pixmap(connection, 24, column, x11->root, 1, height);
	xcb_create_gc(connection, context, column, 0, NULL);
	xcb_put_image(connection, XCB_IMAGE_FORMAT_Z_PIXMAP, column, context, 1, height, 0, 0, 0,
		      24, height * sizeof *pixels, (const guint8 *)pixels);
	xcb_change_window_attributes(connection, x11->root, XCB_CW_BACK_PIXMAP, &column);
	xcb_clear_area(connection, FALSE, x11->root, 0, 0, 0, 0);
	xcb_free_gc(connection, context);
	xcb_free_pixmap(connection, column);
}
