/* Asks the person at the console for the values that a task needs, and resumes it with them. */
#pragma once

#include "computer/liaison.h"
#include "computer/pragma/gateway.h"

typedef struct ReinsInterview ReinsInterview;

/* Goes on by itself, and waits for a console if there is none. */
ReinsInterview *reins_interview_start(const ReinsGateway *gateway, ReinsLiaison *liaison,
				      const cJSON *task);
/* Whether @task, which may be NULL, is still as it was when @interview started. */
gboolean reins_interview_is_about(const ReinsInterview *interview, const cJSON *task);
/* Withdraws its question, if one is open. */
void reins_interview_free(ReinsInterview *interview);
