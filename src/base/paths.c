#include "base/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* Whoever else could write in the folder could put a socket there, and be sent secrets. */
static gboolean
claim_folder_of(const char *path, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	struct stat link, status;

	if (lstat(folder, &link) == 0 && link.st_uid == geteuid() && stat(folder, &status) == 0 &&
	    status.st_uid == geteuid() && ((status.st_mode & 077) == 0 || chmod(folder, 0700) == 0))
		return TRUE;
	g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, "%s belongs to another user", folder);
	return FALSE;
}

char *
reins_path_runtime(const char *name, GError **error)
{
	g_autoptr(GError) trouble = NULL;
	g_autofree char *path = private_path(g_get_user_runtime_dir(), name, &trouble);

	if (path != NULL && claim_folder_of(path, &trouble))
		return g_steal_pointer(&path);
	g_propagate_prefixed_error(error, g_steal_pointer(&trouble),
				   "XDG_RUNTIME_DIR must name a folder of your own: ");
	return NULL;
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

char *
reins_path_shipped(const char *name)
{
	g_autofree char *beside = reins_path_beside_program("../share/reins");
	g_autofree char *own = reins_path_beside_program(".");

	if (g_file_test(beside, G_FILE_TEST_IS_DIR))
		return g_canonicalize_filename(name, beside);
	return g_canonicalize_filename(name, g_str_equal(own, BINDIR) ? PKGDATADIR : SOURCE_TREE);
}

char *
reins_path_of_program(const char *names)
{
	g_auto(GStrv) list = g_strsplit(names, "|", -1);
	char *path = NULL;

	for (char **name = list; path == NULL && *name != NULL; name++)
		path = g_find_program_in_path(*name);
	return path;
}
