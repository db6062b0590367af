#include "recording/export/export.h"

#include "base/text.h"
#include "block/secrets.h"
#include "recording/writer.h"

ReinsBlock *
reins_export_block(const ReinsExport *export, guint number, GError **error)
{
	ReinsBlock *block = export->screenshots
				    ? reins_recording_whole_block(export->recording, number, error)
				    : reins_recording_block(export->recording, number, error);
	if (block == NULL)
		return NULL;

	g_autofree char *code = block->code;
	block->code = reins_secrets_conceal(code);
	reins_secrets_mask_annotations(block);
	if (block->response != NULL) {
		g_autoptr(ReinsResponse) plain = block->response;

		reins_secrets_mask_response(plain->body, TRUE);
		block->response = reins_response_new(g_steal_pointer(&plain->body));
		block->response->screenshot = g_steal_pointer(&plain->screenshot);
	}
	return block;
}

char *
reins_export_failure(const ReinsBlock *block)
{
	g_autoptr(GError) failure = reins_block_failure(block);

	return g_strconcat(failure->message, "\n",
			   block->response != NULL ? block->response->error_stack : NULL, NULL);
}

char *
reins_export_origin(const ReinsExport *export)
{
	const char *path = export->recording->path;
	g_autofree char *name = g_file_test(path, G_FILE_TEST_EXISTS) ? g_path_get_basename(path)
								      : g_strdup("a session");
	g_autofree char *computer = reins_recording_computer(export->recording);
	g_autofree char *date = reins_recording_date(export->recording);
	g_autofree char *origin = g_strdup_printf("%s, recorded %s%s%s", name, date,
						  *computer != '\0' ? " on " : "", computer);

	return reins_text_visible_line(origin);
}

gboolean
reins_export_recording(const ReinsExport *export, GError **error)
{
	g_autoptr(ReinsWriter) copy = reins_writer_open_scratch(error);

	if (copy == NULL || !reins_writer_copy_events(copy, export->recording, 0, error))
		return FALSE;
	for (guint number = 1; number <= export->recording->blocks->len; number++) {
		g_autoptr(ReinsBlock) block = reins_export_block(export, number, error);

		if (block == NULL || reins_writer_add(copy, block, error) == 0 ||
		    !reins_writer_copy_events(copy, export->recording, number, error))
			return FALSE;
	}
	return reins_writer_save(copy, export->out_path, error);
}
