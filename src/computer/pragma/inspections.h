/*
 * What is known of the snapshots that element ids come from. Pragma's native process numbers them
 * from 1 again when it restarts, so an older id could come to mean another control. For any thread.
 */
#pragma once

#include "base/json.h"

typedef struct ReinsInspections ReinsInspections;

ReinsInspections *reins_inspections_new(void);
void reins_inspections_free(ReinsInspections *inspections);

void reins_inspections_add(ReinsInspections *inspections, const cJSON *snapshot);
/* The id of the app that @element is in, for the caller to free; NULL if that is not known. */
char *reins_inspections_app_of(ReinsInspections *inspections, const char *element);

/* Voids every id so far. The second does so if @pid, unless 0, differs from the one before. */
void reins_inspections_void(ReinsInspections *inspections);
void reins_inspections_note_process(ReinsInspections *inspections, double pid);
/* Fails if the @fields of a request name an element that is void. */
gboolean reins_inspections_check(ReinsInspections *inspections, const cJSON *fields,
				 GError **error);
