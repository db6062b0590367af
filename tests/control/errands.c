/* Files and screenshots in slices, on the real local computer. */
#include "base/file.h"
#include "session/errand.h"
#include "session/file_commands.h"
#include "tests/support/scripted.h"

#define AWKWARD_NAME "-it's \"$(a)\" `b` é\n.bin"

/* GLib reads the XDG variables once, so the tests share a sandbox. */
static Sandbox *sandbox;
static ReinsSession *session;

typedef struct {
	ReinsErrandListener listener;
	double interrupt_past; /* a fraction; 0 for never */
	guint steps;
	GBytes *bytes;
	char *failure;
} Trip;

static void
trip_free(Trip *trip)
{
	g_bytes_unref(trip->bytes);
	g_free(trip->failure);
	g_free(trip);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trip, trip_free)

static gboolean
interrupt(gpointer data G_GNUC_UNUSED)
{
	reins_session_interrupt(session);
	return G_SOURCE_REMOVE;
}

static void
on_progress(double fraction, gpointer data)
{
	Trip *trip = data;

	trip->steps++;
	if (trip->interrupt_past > 0 && fraction > trip->interrupt_past) {
		trip->interrupt_past = 0;
		g_idle_add_full(G_PRIORITY_HIGH, interrupt, NULL, NULL);
	}
}

static void
on_done(GBytes *bytes, const GError *error, gpointer data)
{
	Trip *trip = data;

	trip->bytes = bytes != NULL ? g_bytes_ref(bytes) : NULL;
	trip->failure = error != NULL ? g_strdup(error->message) : NULL;
}

static Trip *
trip_new(void)
{
	Trip *trip = g_new0(Trip, 1);

	trip->listener = (ReinsErrandListener){ on_progress, on_done, trip };
	return trip;
}

static Trip *
finish(Trip *trip)
{
	while (!reins_session_is_settled(session))
		g_main_context_iteration(NULL, TRUE);
	return trip;
}

static Trip *
get(const char *path)
{
	Trip *trip = trip_new();

	reins_errand_get(session, path, &trip->listener);
	return finish(trip);
}

static Trip *
put(const char *path, GBytes *bytes, gboolean replace)
{
	Trip *trip = trip_new();

	reins_errand_put(session, path, bytes, replace, &trip->listener);
	return finish(trip);
}

static GBytes *
noise(gsize length)
{
	g_autoptr(GRand) generator = g_rand_new_with_seed(length);
	guchar *bytes = g_malloc(length);

	for (gsize i = 0; i < length; i++)
		bytes[i] = g_rand_int(generator);
	return g_bytes_new_take(bytes, length);
}

static void
assert_file_holds(const char *name, GBytes *expected)
{
	g_autoptr(GBytes) found = reins_file_read(sandbox_path(sandbox, name), G_MAXINT, NULL);

	g_assert_nonnull(found);
	g_assert_true(g_bytes_equal(found, expected));
}

static void
assert_no_scratch_is_left(void)
{
	g_autoptr(Outcome) found = RUN("find", sandbox_path(sandbox, ""), "-name", "tmp.*");
	g_assert_cmpstr(found->out, ==, "");
}

static void
test_any_bytes_go_and_come_back(void)
{
	const gsize slice = (gsize)REINS_SLICE_BYTES;
	const gsize sizes[] = { 3 * slice + 1, slice, slice - 1, 1, 0 };

	for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
		g_autoptr(GBytes) bytes = noise(sizes[i]);
		g_autoptr(Trip) there = put("~/" AWKWARD_NAME, bytes, TRUE);
		g_assert_cmpstr(there->failure, ==, NULL);
		assert_file_holds("home/" AWKWARD_NAME, bytes);

		g_autoptr(Trip) back = get(AWKWARD_NAME);
		g_assert_cmpstr(back->failure, ==, NULL);
		g_assert_true(g_bytes_equal(back->bytes, bytes));
		g_assert_cmpuint(back->steps, >=, sizes[i] / slice);
	}
	assert_no_scratch_is_left();
}

static void
test_a_file_is_replaced_only_when_asked(void)
{
	g_autoptr(GBytes) old = noise(10);
	g_autoptr(GBytes) new = noise(20);
	g_autoptr(Trip) first = put("kept", old, FALSE);
	g_autoptr(Trip) second = put("kept", new, FALSE);

	g_assert_cmpstr(first->failure, ==, NULL);
	assert_contains(second->failure, "kept: it exists");
	assert_file_holds("home/kept", old);
}

static void
test_an_interrupted_put_changes_nothing(void)
{
	g_autoptr(GBytes) old = noise(10);
	g_autoptr(GBytes) new = noise((gsize)REINS_SLICE_BYTES * 4);
	g_autoptr(Trip) first = put("whole", old, TRUE);
	g_autoptr(Trip) second = trip_new();

	second->interrupt_past = 0.2;
	reins_errand_put(session, "whole", new, TRUE, &second->listener);
	assert_contains(finish(second)->failure, "interrupted");
	assert_file_holds("home/whole", old);
	assert_no_scratch_is_left();
}

static void
test_failures_name_their_cause(void)
{
	g_autoptr(GBytes) bytes = noise(10);
	g_autoptr(Trip) missing = get("missing");
	g_autoptr(Trip) folder = get("~/.");
	g_autoptr(Trip) nowhere = put("no/such/folder", bytes, TRUE);

	assert_contains(missing->failure, "No such file");
	assert_contains(folder->failure, "directory");
	assert_contains(nowhere->failure, "no/such/folder: ");
	assert_no_scratch_is_left();

	outcome_free(RUN("truncate", "-s", "65M", sandbox_path(sandbox, "home/huge")));
	g_autoptr(Trip) huge = get("huge");
	assert_contains(huge->failure, "over the limit of 64 MB");
}

static void
test_a_screenshot(void)
{
	g_autoptr(Trip) trip = trip_new();

	reins_errand_capture(session, &trip->listener);
	g_assert_cmpstr(finish(trip)->failure, ==, NULL);

	const char *path = sandbox_path(sandbox, "shot");
	g_assert_true(reins_file_write(path, g_bytes_get_data(trip->bytes, NULL),
				       g_bytes_get_size(trip->bytes), NULL));
	g_autoptr(Outcome) size = RUN("identify", "-regard-warnings", "-format", "%wx%h", path);
	g_assert_cmpstr(size->out, ==, "1280x800");
}

static void
ignore_change(gpointer data G_GNUC_UNUSED)
{
}

static void
refuse_notice(const char *message, gpointer data G_GNUC_UNUSED)
{
	g_error("%s", message);
}

int
main(int argc, char **argv)
{
	static const ReinsListener listener = { .changed = ignore_change, .notice = refuse_notice };

	sandbox_init(&argc, &argv);
	sandbox = sandbox_new();
	g_setenv("TMPDIR", sandbox_path(sandbox, "cache"), TRUE);
	g_free(block_value("1"));

	g_autoptr(ReinsClient) client =
		reins_client_new(reins_endpoint_new_computer(NULL, g_new0(char *, 1)));
	session = reins_session_new(client, FALSE, &listener, NULL);
	reins_session_open(session, NULL);

	g_test_add_func("/errands/any-bytes-go-and-come-back", test_any_bytes_go_and_come_back);
	g_test_add_func("/errands/a-file-is-replaced-only-when-asked",
			test_a_file_is_replaced_only_when_asked);
	g_test_add_func("/errands/an-interrupted-put-changes-nothing",
			test_an_interrupted_put_changes_nothing);
	g_test_add_func("/errands/failures-name-their-cause", test_failures_name_their_cause);
	g_test_add_func("/errands/a-screenshot", test_a_screenshot);

	const int status = g_test_run();
	reins_session_free(session);
	sandbox_free(sandbox);
	return status;
}
