#include "control/curl.h"

#include <dlfcn.h>

#include "base/error.h"

#define LIBRARY "libcurl.so.4"

static gboolean
find_functions(void *library, ReinsCurl *curl)
{
	gboolean found = TRUE;

#define FIND(name) found = found && (curl->name = dlsym(library, "curl_" #name)) != NULL;
	REINS_CURL_FUNCTIONS(FIND)
#undef FIND
	return found;
}

const ReinsCurl *
reins_curl_load(GError **error)
{
	static ReinsCurl curl;
	void *library = dlopen(LIBRARY, RTLD_LAZY);

	if (library == NULL || !find_functions(library, &curl)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_UNREACHABLE,
			    "reins needs libcurl 7.85 or later: %s", dlerror());
		return NULL;
	}
	curl.global_init(CURL_GLOBAL_DEFAULT);
	return &curl;
}
