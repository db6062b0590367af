/* Whatever a file holds, it is refused, or it can be read, compared and exported. */
#include "block/refs.h"
#include "recording/export/export.h"
#include "recording/pins.h"
#include "tests/fuzz/fuzz.h"

static void
ignore(const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static void
read_block(const ReinsIndex *recording, guint number)
{
	g_autoptr(ReinsBlock) block = reins_recording_whole_block(recording, number, NULL);
	g_autoptr(ReinsBlock) first = reins_recording_whole_block(recording, 1, NULL);
	const cJSON *pin;

	g_strfreev(reins_recording_events(recording, number));
	if (block == NULL || first == NULL)
		return;

	g_autofree char *title = reins_block_title(block);
	assert_inert(title);
	g_free(reins_code_with_lookups(block, NULL));
	cJSON_ArrayForEach (pin, block->pins)
		g_free(reins_pin_describe(pin));
	if (reins_block_succeeded(block)) {
		g_autoptr(ReinsDifference) pinned = reins_blocks_compare(block, first, FALSE);
		g_autoptr(ReinsDifference) strict = reins_blocks_compare(block, first, TRUE);
	}
}

static void
export_by(gboolean (*exporter)(const ReinsExport *, GError **), const ReinsIndex *recording)
{
	g_autofree char *text = NULL;
	size_t length;
	const ReinsExport export = { recording, open_memstream(&text, &length), NULL, TRUE, ignore,
				     NULL };

	exporter(&export, NULL);
	fclose(export.out);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(ReinsIndex) recording = reins_index_new(file_in_memory(data, size), "input");

	if (!reins_index_catch_up(recording, NULL))
		return 0;
	for (guint number = 1; number <= recording->blocks->len; number++)
		read_block(recording, number);
	export_by(reins_export_script, recording);
	export_by(reins_export_page, recording);
	export_by(reins_export_markdown, recording);
	return 0;
}
