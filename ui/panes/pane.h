/* The five panes, each a file behind these callbacks. */
#pragma once

#include "ui/console.h"

typedef struct {
	const char *name;
	/* The console has turned to another block. */
	void (*show)(ReinsConsole *console);
	/* @box has its border already, and @title is on that, after the name. */
	void (*draw)(ReinsConsole *console, ReinsBox box, ReinsPen *title);
	void (*point)(ReinsConsole *console, ReinsPaneId pane, const ReinsMouse *mouse);
	/* Acts on the cursor's row. Only for the panes that are listings. */
	void (*activate)(ReinsConsole *console);
} ReinsPane;

extern const ReinsPane reins_code_pane;
extern const ReinsPane reins_logs_pane;
extern const ReinsPane reins_result_pane;
extern const ReinsPane reins_screen_pane;
extern const ReinsPane reins_variables_pane;
extern const ReinsPane *const reins_panes[REINS_PANE_COUNT];

/* What the panes that are listings share. @nothing is shown if it has no lines. */
ReinsListing *reins_pane_listing(const ReinsConsole *console, ReinsPaneId pane);
void reins_pane_draw_listing(ReinsConsole *console, ReinsPaneId pane, const char *nothing);
void reins_pane_point_listing(ReinsConsole *console, ReinsPaneId pane, const ReinsMouse *mouse);

/* Writes @text, faint, in the middle of the pane at @box. */
void reins_pane_draw_message(ReinsConsole *console, ReinsBox box, const char *text);
/* A pen on the lower border of the pane at @box. */
ReinsPen reins_pane_footer(ReinsConsole *console, ReinsBox box);

/* How a block ended, as a sign and its colour. */
typedef struct {
	const char *sign;
	ReinsRole role;
} ReinsOutcome;
ReinsOutcome reins_outcome_of(const ReinsBlock *block);

/* Puts @code in the code pane, for as long as that is not the editor. */
void reins_code_exhibit(ReinsConsole *console, const char *code);
void reins_logs_note(ReinsConsole *console, const char *message);
/* The shown value as text for the clipboard, or NULL. The caller frees it. */
char *reins_result_text(const ReinsConsole *console);
void reins_result_unfold(ReinsConsole *console);
