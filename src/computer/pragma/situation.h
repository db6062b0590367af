/* What Pragma's Status means for reins, and how the status line says it. */
#pragma once

#include "computer/liaison.h"
#include "computer/pragma/gateway.h"

/* The other members are reins's own, point into @status, and are NULL where there is none. */
typedef struct {
	const cJSON *status;
	const cJSON *session;
	const cJSON *approval;
	const cJSON *task; /* the unfinished one */
} ReinsSituation;

ReinsSituation reins_situation_read(const ReinsGateway *gateway, const cJSON *status);
/* Whether it can change with no event to say so. */
gboolean reins_situation_changes_silently(const ReinsSituation *situation);
/* @epoch is where the host's timestamps start, on the monotonic clock. */
void reins_situation_show(const ReinsSituation *situation, gint64 epoch, ReinsLiaison *liaison);
/* Replaces all that with @trouble. */
void reins_situation_show_unknown(const char *trouble, ReinsLiaison *liaison);

/* Whether it is running, or will by itself once a prompt is answered. */
gboolean reins_task_is_working(const cJSON *task);
gboolean reins_task_needs_input(const cJSON *task);
