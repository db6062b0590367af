#include "computer/pragma/discovery.h"

#include <gio/gio.h>
#include <string.h>

#include "base/credential.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"

#define URL_VARIABLE "PRAGMA_GATEWAY_URL"
#define TOKEN_VARIABLE "PRAGMA_LOCAL_GATEWAY_TOKEN"
#define FILE_NAME "gateway.json"
#define FILE_MAX_BYTES (64 * 1024)
#define APP_FOLDER "com.pragma.app"
#define CHANNEL "pragma"

void
reins_gateway_free(ReinsGateway *gateway)
{
	g_free(gateway->url);
	g_free(gateway->token);
	g_free(gateway->tab);
	g_free(gateway->worktree);
	g_free(gateway);
}

static char *
find_file(GError **error)
{
	static const char *const sockets[] = { "PRAGMA_SERVER_SOCKET", "PRAGMA_DAEMON_SOCKET" };
	g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *usual = g_build_filename(g_get_user_data_dir(), APP_FOLDER, CHANNEL, NULL);

	for (gsize i = 0; i < G_N_ELEMENTS(sockets); i++) {
		g_autofree char *socket = reins_variable_trimmed(sockets[i]);
		if (socket != NULL)
			g_ptr_array_add(folders, g_path_get_dirname(socket));
	}
	g_ptr_array_add(folders, g_build_filename(g_get_user_runtime_dir(), CHANNEL, NULL));
	g_ptr_array_add(folders, g_strdup(usual));
	g_ptr_array_add(folders, g_path_get_dirname(usual));

	for (guint i = 0; i < folders->len; i++) {
		g_autofree char *path = g_build_filename(folders->pdata[i], FILE_NAME, NULL);
		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_steal_pointer(&path);
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "Pragma's gateway was not found. Set " URL_VARIABLE " and " TOKEN_VARIABLE
		    ", or copy its " FILE_NAME " to %s; see \"man reins-computer\".",
		    usual);
	return NULL;
}

static gboolean
complete_from_file(ReinsGateway *gateway, GError **error)
{
	g_autofree char *path = find_file(error);
	g_autofree char *text =
		path != NULL ? reins_file_read_text(path, FILE_MAX_BYTES, error) : NULL;
	if (text == NULL)
		return FALSE;

	/* The parser's own complaint is not passed on, lest it quote a token. */
	g_autoptr(cJSON) file = reins_json_parse(text, strlen(text), NULL);
	const double port = reins_json_number(file, "port", 0);
	if (!(port >= 1 && port <= G_MAXUINT16)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s is not a JSON object with a port.", path);
		return FALSE;
	}

	if (gateway->url == NULL)
		gateway->url = g_strdup_printf("http://127.0.0.1:%d", (int)port);
	if (gateway->token == NULL)
		gateway->token = g_strdup(reins_json_string(file, "localToken", NULL));
	if (gateway->token == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s has no localToken, so that Pragma is older than computer use.",
			    path);
	return gateway->token != NULL;
}

/* The URL is made anew from an address, so that no name is ever resolved. */
static gboolean
confine_to_loopback(ReinsGateway *gateway, GError **error)
{
	g_autoptr(GUri) uri = g_uri_parse(gateway->url, G_URI_FLAGS_NONE, NULL);
	const char *host = uri != NULL && g_uri_get_host(uri) != NULL ? g_uri_get_host(uri) : "";
	const char *literal = g_ascii_strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host;

	if (!reins_host_is_loopback(literal) || !g_str_equal(g_uri_get_scheme(uri), "http")) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    URL_VARIABLE
			    " must look like http://127.0.0.1:PORT, since the token is "
			    "only sent to loopback. Forward the port with ssh -L.");
		return FALSE;
	}
	g_free(gateway->url);
	gateway->url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, literal, g_uri_get_port(uri), "",
				  NULL, NULL);
	return TRUE;
}

ReinsGateway *
reins_gateway_discover(GError **error)
{
	g_autoptr(ReinsGateway) gateway = g_new(ReinsGateway, 1);

	*gateway = (ReinsGateway){ reins_variable_trimmed(URL_VARIABLE),
				   reins_variable_trimmed(TOKEN_VARIABLE),
				   reins_variable_trimmed("PRAGMA_TAB_ID"),
				   reins_variable_trimmed("PRAGMA_WORKTREE_ID") };
	if ((gateway->url == NULL || gateway->token == NULL) && !complete_from_file(gateway, error))
		return NULL;
	if (!confine_to_loopback(gateway, error) ||
	    !reins_credential_check(gateway->token, "Pragma's token", error))
		return NULL;
	return g_steal_pointer(&gateway);
}
