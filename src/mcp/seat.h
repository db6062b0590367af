/* An agent's place at one computer: a session, and the tool calls that wait their turn on it. */
#pragma once

#include "mcp/tools.h"
#include "session/session.h"

#define REINS_STOPPED_MESSAGE                                                                      \
	"Your user has stopped you, and may be using the computer. Ask them how to go on. Only "   \
	"they may lift the stop, with \"reins resume\": do not run that yourself, or reach the "   \
	"computer another way."

typedef struct ReinsSeat ReinsSeat;

/* Takes ownership of @writer, which may be NULL. @log hears what the person should know too. */
ReinsSeat *reins_seat_new(ReinsClient *client, const char *machine_id, ReinsWriter *writer,
			  ReinsNoticeFunc log);
void reins_seat_free(ReinsSeat *seat);

/* Takes ownership of @call, which is to open, exec, interrupt or close. */
void reins_seat_take(ReinsSeat *seat, ReinsToolCall *call);
/* Acts on calls that have been cancelled, and on the stop. */
void reins_seat_review(ReinsSeat *seat);

/* Stops the running block, and closes the lease if that is the agent's to close. */
void reins_seat_leave(ReinsSeat *seat);
gboolean reins_seat_is_settled(const ReinsSeat *seat);
