/* The tests of alone.js, with no model set. */
#include "tests/support/scripted.h"

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();

	scripted_add("/sight", "tests/sight/alone.js");
	return g_test_run();
}
