/* What libFuzzer calls, and what its targets expect of any text. */
#pragma once

#include <stdint.h>

#include "base/json.h"
#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A descriptor, at its start, of a file in memory that holds @data. The caller closes it. */
int file_in_memory(const uint8_t *data, size_t size);
/* Nothing in @text can steer a terminal, but for line ends and tabs. */
void assert_inert(const char *text);
