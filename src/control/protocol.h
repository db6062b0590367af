/* The limits of Sai's control protocol, which the client respects and reins-computer enforces. */
#pragma once

#define REINS_CODE_MAX_UNITS 200000 /* UTF-16 units in a block */

#define REINS_TIMEOUT_MIN_MS 1000
#define REINS_TIMEOUT_MAX_MS 300000
#define REINS_TIMEOUT_DEFAULT_MS 120000

#define REINS_RESULT_MAX_BYTES (256 * 1024) /* a longer result is cut, and becomes a string */
#define REINS_LOGS_MAX_LINES 200
#define REINS_LOG_MAX_UNITS 2000

/* A heartbeat, and how reins's other unseen blocks start. They leave waiting logs for the next. */
#define REINS_DO_NOTHING "void 0"

/* The topic of reins-computer's status that is there while a task is unfinished. */
#define REINS_TOPIC_TASK "task"

/* The one machine that reins-computer serves. */
#define REINS_LOCAL_MACHINE_ID "local"
