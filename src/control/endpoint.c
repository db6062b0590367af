#include "control/endpoint.h"

#include <string.h>

#include "base/credential.h"
#include "base/error.h"

#define SAI_URL "https://api.simular.ai"

static gboolean
check_url(ReinsEndpoint *endpoint, GError **error)
{
	g_autoptr(GUri) uri = g_uri_parse(endpoint->url, G_URI_FLAGS_ENCODED, NULL);
	const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
	const gboolean plain = strcmp(scheme, "http") == 0;

	if ((!plain && strcmp(scheme, "https") != 0) || g_uri_get_host(uri) == NULL ||
	    *g_uri_get_host(uri) == '\0' || g_uri_get_userinfo(uri) != NULL ||
	    g_uri_get_query(uri) != NULL || g_uri_get_fragment(uri) != NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "SAI_API_URL must look like " SAI_URL);
		return FALSE;
	}
	endpoint->loopback = reins_host_is_loopback(g_uri_get_host(uri));
	if (plain && !endpoint->loopback) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "SAI_API_URL would send your key to %s unencrypted; use https://",
			    g_uri_get_host(uri));
		return FALSE;
	}
	return TRUE;
}

ReinsEndpoint *
reins_endpoint_new_sai(const char *url, const char *key, GError **error)
{
	g_autoptr(ReinsEndpoint) endpoint = g_new0(ReinsEndpoint, 1);

	endpoint->kind = REINS_ENDPOINT_SAI;
	endpoint->key = g_strdup(key);
	endpoint->url = g_strstrip(g_strdup(url != NULL && *url != '\0' ? url : SAI_URL));
	for (gsize end = strlen(endpoint->url); end > 0 && endpoint->url[end - 1] == '/'; end--)
		endpoint->url[end - 1] = '\0';

	if (!check_url(endpoint, error) || !reins_credential_check(key, "SAI_API_KEY", error))
		return NULL;
	return g_steal_pointer(&endpoint);
}

ReinsEndpoint *
reins_endpoint_new_computer(const char *host, GStrv options)
{
	ReinsEndpoint *endpoint = g_new0(ReinsEndpoint, 1);

	endpoint->kind = host != NULL ? REINS_ENDPOINT_SSH : REINS_ENDPOINT_LOCAL;
	endpoint->url = g_strdup("http://localhost");
	endpoint->loopback = TRUE;
	endpoint->host = g_strdup(host);
	endpoint->options = options;
	return endpoint;
}

ReinsEndpoint *
reins_endpoint_new_pragma(void)
{
	ReinsEndpoint *endpoint =
		reins_endpoint_new_computer(NULL, g_strdupv((char *[]){ "--pragma", NULL }));

	endpoint->kind = REINS_ENDPOINT_PRAGMA;
	return endpoint;
}

void
reins_endpoint_free(ReinsEndpoint *endpoint)
{
	g_free(endpoint->url);
	g_free(endpoint->key);
	g_free(endpoint->host);
	g_strfreev(endpoint->options);
	g_free(endpoint);
}

const char *
reins_endpoint_name(const ReinsEndpoint *endpoint)
{
	switch (endpoint->kind) {
	case REINS_ENDPOINT_SAI:
		return endpoint->url;
	case REINS_ENDPOINT_SSH:
		return endpoint->host;
	case REINS_ENDPOINT_PRAGMA:
		return "Pragma";
	default:
		return "the local computer";
	}
}
