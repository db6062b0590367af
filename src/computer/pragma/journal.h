/* Pragma's activity as lines for the logs pane. */
#pragma once

#include "computer/liaison.h"
#include "computer/pragma/gateway.h"

typedef struct {
	const ReinsGateway *gateway;
	ReinsLiaison *liaison;
	GHashTable *tasks; /* how much has been told of each, by id */
} ReinsJournal;

ReinsJournal reins_journal_begin(const ReinsGateway *gateway, ReinsLiaison *liaison);
void reins_journal_clear(ReinsJournal *journal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsJournal, reins_journal_clear)

void reins_journal_tell(ReinsJournal *journal, const cJSON *delta);
