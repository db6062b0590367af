/*
 * Tests that are written in Simulang, and run by the real programs on the real local computer.
 * A file of them has lines that begin test("name", and may use what scripted.js declares.
 */
#pragma once

#include "tests/support/sandbox.h"

/* Runs @code on the local computer. */
Outcome *block_run(const char *code);
/* The same, for a block that must succeed. Returns its value, for the caller to free. */
char *block_value(const char *code);

/* Declares what the file at @path, from the top of the source tree, declares. */
void scripted_load(const char *path);
/* Loads that file, and adds its tests below @group. They share the lease that is open. */
void scripted_add(const char *group, const char *path);

/* Makes the shell script @script the browser of the local computer that is yet to start. */
void scripted_choose_browser(Sandbox *sandbox, const char *script);
