/* Each puts vocabularies and their drivers together as one kind of computer. */
#pragma once

#include "computer/backend.h"

/* This machine: its shell and files, a desktop and a browser. */
extern const ReinsBackend reins_linux_backend;
/* The computer behind Pragma's gateway. */
extern const ReinsBackend reins_pragma_backend;
