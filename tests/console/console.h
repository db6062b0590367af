/* The console on the real local computer, for one test. */
#pragma once

#include "tests/support/screen.h"

/* Returns once the lease is open. */
Screen *console_start(int columns, int rows);
/* Declares a sandbox, and a screen of 80x24 in it. */
#define WITH_CONSOLE                                                                               \
	g_autoptr(Sandbox) sandbox = sandbox_new();                                                \
	g_autoptr(Screen) screen = console_start(80, 24)

/* Adds @test twice: it is given a console of 80x24, and one of 160x50. */
void console_add_test(const char *path, void (*test)(Screen *screen));
/* Of the test that is running. */
Sandbox *console_sandbox(void);
