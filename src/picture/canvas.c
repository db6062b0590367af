#include "picture/canvas.h"

#include <string.h>

#include "base/error.h"

static const char *const graphics_names[] = {
	[REINS_GRAPHICS_NONE] = "none",
	[REINS_GRAPHICS_BLOCKS] = "blocks",
	[REINS_GRAPHICS_SIXEL] = "sixel",
	[REINS_GRAPHICS_KITTY] = "kitty",
};

gboolean
reins_graphics_parse(const char *name, ReinsGraphics *graphics, GError **error)
{
	for (guint i = 0; i < G_N_ELEMENTS(graphics_names); i++) {
		if (strcmp(name, graphics_names[i]) == 0) {
			*graphics = i;
			return TRUE;
		}
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "graphics must be sixel, kitty, blocks or none, not \"%s\"", name);
	return FALSE;
}

const char *
reins_graphics_name(ReinsGraphics graphics)
{
	return graphics_names[graphics];
}
