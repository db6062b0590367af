#include "computer/script.h"

#include <gio/gio.h>

const char *
reins_script(const char *path)
{
	g_autofree char *name = g_strconcat("/src/computer/", path, NULL);
	g_autoptr(GBytes) script = g_resources_lookup_data(name, 0, NULL);

	if (script == NULL)
		g_error("%s is not built in", path);
	/* An uncompressed resource points into the program, and ends with a NUL. */
	return g_bytes_get_data(script, NULL);
}
