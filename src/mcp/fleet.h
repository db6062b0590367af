/* The computers that an agent may use, and which of them each tool call is for. */
#pragma once

#include "mcp/seat.h"

typedef struct {
	ReinsClient *client; /* borrowed */
	const char *only;    /* the id or name of the one Sai computer to offer, or NULL for all */
	gboolean control;    /* FALSE leaves out the tools that need a lease */
	/* The recording for a computer that is first used, or NULL for none. */
	ReinsWriter *(*open_recording)(gpointer data);
	gpointer data;
	ReinsNoticeFunc log;
} ReinsMcpOptions;

typedef struct ReinsFleet ReinsFleet;

/* @options must outlive the fleet. */
ReinsFleet *reins_fleet_new(const ReinsMcpOptions *options);
void reins_fleet_free(ReinsFleet *fleet);

/* Takes ownership of @call. Calls to one computer keep their order. */
void reins_fleet_take(ReinsFleet *fleet, ReinsToolCall *call);

/* As for a seat, on all of them. */
void reins_fleet_review(ReinsFleet *fleet);
void reins_fleet_leave(ReinsFleet *fleet);
gboolean reins_fleet_is_settled(const ReinsFleet *fleet);
