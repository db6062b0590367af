/* The words in a picture, as tesseract reads them. */
#pragma once

#include "computer/computer.h"
#include "computer/geometry.h"

typedef struct ReinsOcr ReinsOcr;

gboolean reins_ocr_is_installed(void);

ReinsOcr *reins_ocr_read(ReinsComputer *computer, GBytes *png, GCancellable *cancellable,
			 GError **error);
void reins_ocr_free(ReinsOcr *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsOcr, reins_ocr_free)

/* The centre, in the picture, of the words most like @concept, such as "the Save button". */
gboolean reins_ocr_find(const ReinsOcr *words, const char *concept, ReinsPoint *point);
