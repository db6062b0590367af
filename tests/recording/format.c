#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "recording/values.h"
#include "tests/recording/support.h"

static ReinsBlock *
answered_block(const char *code, const char *screenshot)
{
	ReinsBlock *block = reins_block_new(code, 1000, NULL);

	block->state = REINS_BLOCK_ANSWERED;
	block->response = reins_response_new(cJSON_CreateObject());
	block->response->screenshot = g_bytes_new(screenshot, strlen(screenshot));
	return block;
}

static void
assert_is_fixture(const char *path)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsIndex) recording = reins_recording_open(path, &error);

	g_assert_no_error(error);
	g_assert_cmpuint(recording->blocks->len, ==, FIXTURE_BLOCKS);

	g_autoptr(ReinsBlock) sum = reins_recording_block(recording, 1, NULL);
	g_assert_cmpstr(reins_json_string(sum->response->result, "currency", ""), ==, "€");
	g_assert_cmpstr(sum->note, ==, "Add up the prices");
	g_assert_cmpint(cJSON_GetArraySize(sum->pins), ==, 1);
	g_assert_cmpint(sum->ended_at - sum->started_at, ==, 4);

	g_autoptr(ReinsBlock) click = reins_recording_block(recording, 2, NULL);
	g_assert_cmpstr(click->response->error_kind, ==, "exception");
	g_assert_cmpstr(reins_json_string(reins_json_member(click->refs, "e2"), "label", ""), ==,
			"Pay");

	g_autoptr(GBytes) screenshot = reins_recording_screenshot(recording, 3);
	g_assert_cmpstr(reins_screenshot_type(screenshot), ==, "image/png");
	g_assert_cmpuint(reins_recording_entry(recording, 5)->pictured, ==, 3);

	g_autoptr(ReinsBlock) lost = reins_recording_block(recording, 4, NULL);
	g_assert_cmpint(lost->state, ==, REINS_BLOCK_UNKNOWN);
	g_assert_cmpuint(lost->timeout_ms, ==, 5000);

	g_auto(GStrv) events = reins_recording_events(recording, 4);
	g_assert_cmpstr(events[0], ==, "Recording paused.");
}

static void
test_fixture(void)
{
	assert_is_fixture(FIXTURE);
}

static void
test_as_people_save_it(void)
{
	static const char *const changes[][2] = {
		{ "\n", "\r\n" },
		{ "\n", "\r" },
		{ "}\n{\"type\":\"code\"", "}\r{\"type\":\"code\"" },
		{ "\n", "\n\n \t\r\n" },
		{ "{\"type\":\"recording\"", "\xef\xbb\xbf{\"type\":\"recording\"" },
		{ "{\"type\":", "{ \"future\": [1], \"type\": " },
		{ "}\n",
		  ",\"future\":{}}\n{\"type\":\"future\",\"block\":1,\"time\":1,\"a\":1}\n" },
		{ "\"local\"}\n", "\"local\"}  \n" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *clean = contents_of(FIXTURE);

	for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
		g_autoptr(GString) text = g_string_new(clean);

		g_assert_cmpuint(g_string_replace(text, changes[i][0], changes[i][1], 0), >, 0);
		assert_is_fixture(sandbox_write(sandbox, "changed.reins", text->str));
	}
}

static void
test_jq_reads_and_edits_it(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) sorted = RUN("jq", "-cS", ".", FIXTURE);
	g_autoptr(Outcome) fewer = RUN("jq", "-c", "select(.block != 2)", FIXTURE);

	assert_is_fixture(sandbox_write(sandbox, "sorted.reins", sorted->out));

	g_autoptr(ReinsWriter) writer =
		reins_writer_open(sandbox_write(sandbox, "fewer.reins", fewer->out), NULL);
	g_autoptr(ReinsBlock) added = answered_block("6", "picture");
	g_assert_cmpuint(reins_writer_add(writer, added, NULL), ==, FIXTURE_BLOCKS);

	g_autoptr(ReinsBlock) last = reins_recording_block(reins_writer_recording(writer), 4, NULL);
	g_assert_cmpstr(last->response->result->valuestring, ==, "3 and 4");
}

static void
test_a_pipe_is_refused_by_name(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) piped = RUN("sh", "-c", "echo | reins export --js /dev/stdin");

	assert_contains(piped->err, "must be a plain file, not a pipe");
}

static void
test_pins_overlook_the_refs_of_any_computer(void)
{
	g_autofree char *local = reins_line_essence("  - button [Pay](ref=e5) [focused]");
	g_autofree char *pragma = reins_line_essence("- button [Pay](ref=s17:e4)");

	g_assert_cmpstr(local, ==, "button [Pay]");
	g_assert_cmpstr(pragma, ==, local);
}

static guint
count_whole(const char *text, gsize length, const char *start)
{
	guint count = 0;

	for (const char *at = text; (at = strstr(at, start)) != NULL; at++)
		count += (gsize)(strchr(at, '\n') - text) <= length;
	return count;
}

static guint
count_ended(const ReinsIndex *recording)
{
	guint count = 0;

	for (guint number = 1; number <= recording->blocks->len; number++) {
		g_autoptr(ReinsBlock) block = reins_recording_block(recording, number, NULL);
		count += block->ended_at != 0;
	}
	return count;
}

static void
test_cut_at_every_byte(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *whole = contents_of(FIXTURE);
	g_autoptr(ReinsBlock) added = answered_block("'after the cut'", "picture");
	const char *path = sandbox_path(sandbox, "cut.reins");

	added->ended_at = 1;
	for (gsize length = 0; length <= strlen(whole); length++) {
		const guint begun = count_whole(whole, length, "{\"type\":\"code\"");
		const guint ended = count_whole(whole, length, "{\"type\":\"result\"");

		FILE *file = fopen(path, "w");
		fwrite(whole, 1, length, file);
		fclose(file);

		g_autoptr(ReinsIndex) cut = reins_recording_open(path, NULL);
		g_assert_cmpuint(cut->blocks->len, ==, begun);
		g_assert_cmpuint(count_ended(cut), ==, ended);

		g_autoptr(ReinsWriter) writer = reins_writer_open(path, NULL);
		g_assert_cmpuint(reins_writer_add(writer, added, NULL), ==, begun + 1);
		g_autoptr(ReinsIndex) longer = reins_recording_open(path, NULL);
		g_assert_cmpuint(count_ended(longer), ==, ended + 1);
	}
}

static void
test_a_reader_follows_byte_by_byte(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *whole = contents_of(FIXTURE);
	const char *path = sandbox_write(sandbox, "growing.reins", "");
	g_autoptr(ReinsIndex) recording = reins_recording_open(path, NULL);
	FILE *file = fopen(path, "a");

	for (const char *at = whole; *at != '\0'; at++) {
		fputc(*at, file);
		fflush(file);
		g_assert_true(reins_index_catch_up(recording, NULL));
	}
	fclose(file);
	g_assert_cmpuint(count_ended(recording), ==, FIXTURE_BLOCKS);
}

static void
test_refusals_change_nothing(void)
{
	static const char *const cases[][2] = {
		{ "{\"type\":\"recording\",\"version\":2}\n", "version 2" },
		{ "{\"type\":\"recording\",\"version\":1}\r\r\n{oops\r{}\r", "bad.reins:3: " },
		{ "\xff\xfe{", "is UTF-16" },
		{ "{\n  \"type\": \"recording\",\n  \"version\": 1\n}\n", "jq needs -c" },
		{ "var a = 1\n", "not a recording" },
		{ "my notes, with no line end", "not a recording" },
		{ "{\"name\":\"package\"}", "not a recording" },
		{ "{\"type\":\"recording\",\"version\":1}\n\n{oops\n{}\n", "bad.reins:3: " },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		const char *path = sandbox_write(sandbox, "bad.reins", cases[i][0]);
		g_autoptr(Outcome) outcome = RUN("reins", "exec", "--record", path, "1");
		g_autofree char *after = contents_of(path);

		g_assert_cmpint(outcome->status, ==, 2);
		assert_contains(outcome->err, cases[i][1]);
		g_assert_cmpstr(after, ==, cases[i][0]);
	}
}

static void
test_one_writer_and_each_picture_once(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "one.reins");
	g_autoptr(ReinsBlock) first = answered_block("1", "\xff\xd8 one");
	g_autoptr(ReinsBlock) second = answered_block("2", "\xff\xd8 other");
	struct stat status;

	for (int round = 0; round < 2; round++) {
		g_autoptr(ReinsWriter) writer = reins_writer_open(path, NULL);
		g_autoptr(Outcome) rival = RUN("reins", "exec", "--record", path, "1");

		assert_contains(rival->err, "by another reins");
		reins_writer_add(writer, first, NULL);
		reins_writer_add(writer, second, NULL);
	}

	g_autofree char *text = contents_of(path);
	g_autoptr(ReinsIndex) recording = reins_recording_open(path, NULL);
	g_autoptr(GBytes) screenshot = reins_recording_screenshot(recording, 3);
	g_assert_cmpuint(count_whole(text, strlen(text), "\"base64\""), ==, 2);
	g_assert_true(g_bytes_equal(screenshot, first->response->screenshot));
	g_assert_cmpint(stat(path, &status), ==, 0);
	g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

static void
test_listing(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) none = RUN("reins", "recordings");
	g_autofree char *text = contents_of(FIXTURE);

	assert_contains(none->err, "no recordings");
	sandbox_write(sandbox, "state/reins/recordings/a.reins", text);
	sandbox_write(sandbox, "state/reins/recordings/b.reins", "nonsense\n");

	g_autoptr(Outcome) some = RUN("env", "TZ=UTC", "reins", "recordings");
	g_assert_true(g_regex_match_simple("2027-01-04 12:35 +local +5 +2\\.\\d.+kB .*/a\\.reins\n",
					   some->out, G_REGEX_RAW, 0));
	assert_contains(some->err, "b.reins is not a recording");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/format/fixture", test_fixture);
	g_test_add_func("/format/as-people-save-it", test_as_people_save_it);
	g_test_add_func("/format/jq", test_jq_reads_and_edits_it);
	g_test_add_func("/format/cut-at-every-byte", test_cut_at_every_byte);
	g_test_add_func("/format/followed", test_a_reader_follows_byte_by_byte);
	g_test_add_func("/format/refusals", test_refusals_change_nothing);
	g_test_add_func("/format/one-writer", test_one_writer_and_each_picture_once);
	g_test_add_func("/format/listing", test_listing);
	g_test_add_func("/format/pipe", test_a_pipe_is_refused_by_name);
	g_test_add_func("/format/refs-in-pins", test_pins_overlook_the_refs_of_any_computer);
	return g_test_run();
}
