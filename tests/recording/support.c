#include "tests/recording/support.h"

#include <string.h>

#include "recording/pins.h"

char *
record(const char *path, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *code = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--record", path, code);
	g_assert_cmpstr(outcome->status == 0 ? "" : outcome->err, ==, "");
	return g_steal_pointer(&outcome->out);
}

char *
contents_of(const char *path)
{
	char *text;

	g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
	return text;
}

char *
ref_after(const char *outline, const char *text)
{
	assert_contains(outline, text);

	const char *ref = strstr(strstr(outline, text), "(ref=") + strlen("(ref=");
	return g_strndup(ref, strcspn(ref, ")"));
}

void
pin_last(const char *path, cJSON *pin)
{
	g_autoptr(ReinsWriter) writer = reins_writer_open(path, NULL);
	const ReinsIndex *recording = reins_writer_recording(writer);
	g_autoptr(ReinsBlock) block =
		reins_recording_block(recording, recording->blocks->len, NULL);

	g_assert_true(reins_pin_toggle(block, pin));
	g_assert_true(reins_writer_amend(writer, block->number, REINS_PART_PINS, block, NULL));
}

void
assert_nowhere(const char *folder, const char *text)
{
	g_autoptr(Outcome) found = RUN("grep", "--recursive", "--devices=skip",
				       "--files-with-matches", "-F", text, folder);

	g_assert_cmpstr(found->out, ==, "");
	g_assert_cmpint(found->status, ==, 1);
}
