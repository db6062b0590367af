/* The clipboard. What is put there stays until another program copies, or the desktop ends. */
#pragma once

#include "computer/desktop/desktop.h"

#define REINS_CLIPBOARD_MAX_BYTES (15 * 1024 * 1024)

gboolean reins_clipboard_set_text(ReinsDesktop *desktop, const char *text, GError **error);
/* @mime_type is a constant, such as "image/png". */
gboolean reins_clipboard_set(ReinsDesktop *desktop, GBytes *content, const char *mime_type,
			     GError **error);
/* The caller frees it. Empty if the clipboard holds no text. */
char *reins_clipboard_text(ReinsDesktop *desktop, GError **error);
/* Likewise, the text that is selected in some window. */
char *reins_selected_text(ReinsDesktop *desktop, GError **error);
