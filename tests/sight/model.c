/* The tests of model.js, with a stand-in for the model. */
#include "tests/sight/stand_in.h"
#include "tests/support/scripted.h"

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();
	/* As it is when it comes from a file saved on Windows. */
	g_setenv("REINS_MODEL_KEY", "made-up-key\r", TRUE);
	g_autofree char *settings =
		g_strdup_printf("[model]\nurl = http://127.0.0.1:%u/v1/\nname = stand-in\n",
				stand_in_start(sandbox_path(sandbox, "home")));

	sandbox_settings(sandbox, settings);
	scripted_add("/model", "tests/sight/model.js");
	return g_test_run();
}
