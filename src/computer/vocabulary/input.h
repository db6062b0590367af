/* What machine's mouse shares with the other vocabularies. */
#pragma once

#include "computer/call.h"
#include "computer/desktop/pointer.h"

/* The click that the call's "clickType" and "withCommand" ask for. */
ReinsGesture reins_call_click(const ReinsCall *call);
/* The modifiers that its "ctrl", "shift", "alt", "option" and "cmd" ask for. */
ReinsModifiers reins_call_modifiers(const ReinsCall *call);
