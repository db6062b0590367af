#include "base/credential.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"

/* Anything shorter guards nothing, and could be in an answer by chance. */
#define SHORTEST_MASKED 8

char *
reins_variable_trimmed(const char *name)
{
	const char *value = g_getenv(name);
	g_autofree char *trimmed = g_strstrip(g_strdup(value != NULL ? value : ""));

	return *trimmed != '\0' ? g_steal_pointer(&trimmed) : NULL;
}

gboolean
reins_credential_check(const char *credential, const char *name, GError **error)
{
	if (g_regex_match_simple("^[!-~]+\\z", credential, G_REGEX_RAW, 0))
		return TRUE;

	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "%s holds a space, a line break or another character that no key has; "
		    "copy it again",
		    name);
	return FALSE;
}

/* g_string_replace() takes quadratic time, and stops at a NUL. */
GString *
reins_credential_mask(const char *credential, const char *mask, const char *bytes, gsize length)
{
	const gsize size = credential != NULL ? strlen(credential) : 0;
	const char *end = bytes + length;
	GString *masked = g_string_sized_new(length);
	const char *found;

	while (size >= SHORTEST_MASKED &&
	       (found = memmem(bytes, end - bytes, credential, size)) != NULL) {
		g_string_append_len(masked, bytes, found - bytes);
		g_string_append(masked, mask);
		bytes = found + size;
	}
	return g_string_append_len(masked, bytes, end - bytes);
}

gboolean
reins_host_is_loopback(const char *host)
{
	g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);

	return address != NULL ? g_inet_address_get_is_loopback(address)
			       : g_ascii_strcasecmp(host, "localhost") == 0;
}
