#include "recording/slides.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "control/protocol.h"
#include "simulang/tokenizer.h"

#define SCRIPT_MAX_BYTES (16 * 1024 * 1024)

void
reins_slides_free(ReinsSlides *slides)
{
	g_ptr_array_unref(slides->blocks);
	g_clear_pointer(&slides->rehearsal, reins_index_free);
	g_free(slides);
}

/* What follows the %% if @token is such a line, or else NULL. */
static char *
caption_at(const char *script, const ReinsToken *token)
{
	const char *text = script + token->start;
	const char *marks =
		text + 2 + (token->kind == REINS_TOKEN_COMMENT ? strspn(text + 2, " \t") : 0);

	if (token->kind != REINS_TOKEN_COMMENT || text[1] != '/' || !g_str_has_prefix(marks, "%%"))
		return NULL;
	return g_strstrip(g_strndup(marks + 2, script + token->end - marks - 2));
}

static gboolean
add_slide(ReinsSlides *slides, const char *start, const char *end, const char *caption,
	  GError **error)
{
	g_autofree char *code = g_strndup(start, end - start);
	ReinsBlock *block = reins_block_new(g_strstrip(code), REINS_TIMEOUT_DEFAULT_MS, error);

	if (block == NULL)
		return FALSE;
	block->note = caption != NULL && *caption != '\0' ? g_strdup(caption) : NULL;
	g_ptr_array_add(slides->blocks, block);
	return TRUE;
}

/* A stretch with nothing but comments is no block. */
static gboolean
split_script(ReinsSlides *slides, const char *script, GError **error)
{
	g_autoptr(GArray) tokens = reins_tokenize(script);
	g_autofree char *caption = NULL;
	const char *start = script;
	gboolean has_code = FALSE;

	for (guint i = 0; i < tokens->len; i++) {
		const ReinsToken *token = &g_array_index(tokens, ReinsToken, i);
		g_autofree char *next_caption = caption_at(script, token);

		has_code |= token->kind != REINS_TOKEN_COMMENT;
		if (next_caption == NULL)
			continue;
		if (has_code && !add_slide(slides, start, script + token->start, caption, error))
			return FALSE;
		g_free(caption);
		caption = g_steal_pointer(&next_caption);
		start = script + token->end;
		has_code = FALSE;
	}
	return !has_code || add_slide(slides, start, start + strlen(start), caption, error);
}

/* Each block that succeeded becomes a slide, or with @matching stands for the one with its code. */
static gboolean
read_rehearsal(ReinsSlides *slides, gboolean matching, GError **error)
{
	for (guint number = 1; number <= slides->rehearsal->blocks->len; number++) {
		g_autoptr(ReinsBlock) block =
			reins_recording_block(slides->rehearsal, number, error);
		if (block == NULL)
			return FALSE;
		if (!reins_block_succeeded(block))
			continue;

		for (guint i = 0; matching && i < slides->blocks->len; i++) {
			ReinsBlock *slide = slides->blocks->pdata[i];
			if (slide->number == 0 && g_str_equal(slide->code, block->code)) {
				slide->number = number;
				break;
			}
		}
		if (!matching) {
			ReinsBlock *slide = reins_block_repeat(block);
			slide->number = number;
			g_ptr_array_add(slides->blocks, slide);
		}
	}
	return TRUE;
}

static gboolean
read_script(ReinsSlides *slides, const char *path, GError **error)
{
	g_autofree char *script = reins_file_read_text(path, SCRIPT_MAX_BYTES, error);
	return script != NULL && split_script(slides, script, error);
}

ReinsSlides *
reins_slides_load(const char *path, const char *rehearsal, GError **error)
{
	g_autofree char *lower = g_ascii_strdown(path, -1);
	const gboolean is_script = g_str_has_suffix(lower, ".js");
	const char *recording = is_script ? rehearsal : path;
	g_autoptr(ReinsSlides) slides = g_new0(ReinsSlides, 1);

	slides->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)reins_block_unref);
	if (!is_script && rehearsal != NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--rehearsal goes with a .js file. A recording is its own rehearsal.");
		return NULL;
	}
	if (is_script && !read_script(slides, path, error))
		return NULL;
	if (recording != NULL &&
	    ((slides->rehearsal = reins_recording_open(recording, error)) == NULL ||
	     !read_rehearsal(slides, is_script, error)))
		return NULL;
	if (slides->blocks->len > 0)
		return g_steal_pointer(&slides);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s has no block to present.", path);
	return NULL;
}
