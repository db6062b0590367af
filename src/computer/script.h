/* The files that are built into the programs: those in "scripts" of the local.mk files. */
#pragma once

/* The text of src/computer/@path, such as "engine/runtime.js". It is never freed. */
const char *reins_script(const char *path);
