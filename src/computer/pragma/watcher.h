/* Keeps the console told of what goes on in Pragma, whether or not a block is running. */
#pragma once

#include "computer/liaison.h"
#include "computer/pragma/gateway.h"
#include "computer/pragma/inspections.h"

typedef struct ReinsWatcher ReinsWatcher;

/* Its arguments are borrowed. */
ReinsWatcher *reins_watcher_new(const ReinsGateway *gateway, ReinsLiaison *liaison,
				ReinsInspections *inspections);
void reins_watcher_free(ReinsWatcher *watcher);

/* For any thread that has heard from the gateway: follows its activity again, if that was lost. */
void reins_watcher_revive(ReinsWatcher *watcher);
/* Likewise, and reads the status again. */
void reins_watcher_refresh(ReinsWatcher *watcher);
