/* The description's tables, a file for each owner, and the shorthand that they are written in. */
#pragma once

#include "simulang/description.h"

extern const ReinsOwner reins_globals_owner;
extern const ReinsOwner reins_machine_owner;
extern const ReinsOwner reins_browser_owner;
extern const ReinsOwner reins_page_owner;
extern const ReinsOwner reins_app_owner;
extern const ReinsOwner reins_window_owner;
extern const ReinsOwner reins_snapshot_owner;
extern const ReinsOwner reins_pro_owner;
extern const ReinsOwner reins_ui_element_owner;
extern const ReinsOwner reins_computer_owner;
extern const ReinsOwner reins_client_owner;
extern const ReinsOwner reins_activity_owner;

/* What find() and waitFor() return, on a page or in an app. */
#define MATCH "{ ref, role, name, selector, value, text, bounds }"

/* clang-format off */
#define PARAMETERS(...) .parameters = (const ReinsParameter[]){ __VA_ARGS__, { 0 } }
#define MEMBERS(...) .members = (const ReinsParameter[]){ __VA_ARGS__, { 0 } }
#define OPTIONAL(word, kind, ...) { .name = word, .type = REINS_VALUE_##kind, .help = __VA_ARGS__ }
#define REQUIRED(...) OPTIONAL(__VA_ARGS__, .required = TRUE)
#define FLAG(word, ...) OPTIONAL(word, BOOLEAN, __VA_ARGS__, .fallback = "false")
#define POSITIONAL .positional = TRUE
#define UNCONFIRMED .standing = REINS_STANDING_UNCONFIRMED
#define LOCAL_ONLY .standing = REINS_STANDING_LOCAL
#define PRAGMA_ONLY .standing = REINS_STANDING_PRAGMA
/* clang-format on */
