/* The tests of apps.js, on one private desktop. */
#include "tests/support/scripted.h"

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();

	scripted_add("/native", "tests/native/apps.js");
	return g_test_run();
}
