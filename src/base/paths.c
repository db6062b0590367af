#include "base/paths.h"

#include <errno.h>

static char *
private_path(const char *base, const char *name, GError **error)
{
	g_autofree char *folder = g_build_filename(base, "reins", NULL);

	if (g_mkdir_with_parents(folder, 0700) != 0) {
		const int cause = errno;
		g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
			    "cannot make the folder %s: %s", folder, g_strerror(cause));
		return NULL;
	}
	return g_build_filename(folder, name, NULL);
}

char *
reins_path_runtime(const char *name, GError **error)
{
	return private_path(g_get_user_runtime_dir(), name, error);
}

char *
reins_path_state(const char *name, GError **error)
{
	return private_path(g_get_user_state_dir(), name, error);
}

char *
reins_path_config(const char *name)
{
	return g_build_filename(g_get_user_config_dir(), "reins", name, NULL);
}

char *
reins_path_beside_program(const char *relative)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *folder = g_path_get_dirname(program != NULL ? program : BINDIR "/reins");
	return g_canonicalize_filename(relative, folder);
}
