#include "ui/terminal/probe.h"

#include <stdlib.h>
#include <string.h>

#define KITTY_QUESTION "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
/* Sets an odd true colour and asks for it back. */
#define COLOUR_QUESTION "\033[48;2;1;2;3m\033P$qm\033\\\033[m"
/* Registers, sizes, pixel mouse, name, and last the one that every terminal answers. */
#define COMMON_QUESTIONS "\033[?1;1;0S" REINS_PROBE_SIZE_QUESTIONS "\033[?1016$p\033[>0q\033[c"

#define TMUX_SEQUENCE_BYTES (1000 * 1000)
/* xterm drops a larger picture whole. */
#define SAFE_SIDE 1000

const char *
reins_probe_questions(void)
{
	/* tmux and screen would take the kitty question for a title. */
	const char *term = g_getenv("TERM") != NULL ? g_getenv("TERM") : "";
	if (g_getenv("TMUX") != NULL || g_str_has_prefix(term, "tmux") ||
	    g_str_has_prefix(term, "screen"))
		return COMMON_QUESTIONS;
	return KITTY_QUESTION COLOUR_QUESTION COMMON_QUESTIONS;
}

static int
number_in(char *const *fields, guint index)
{
	const long number =
		index < g_strv_length((char **)fields) ? strtol(fields[index], NULL, 10) : 0;
	return (int)CLAMP(number, 0, 1 << 20);
}

static void
hear_control_sequence(ReinsProbe *probe, const char *reply)
{
	const char final = reply[strlen(reply) - 1];
	g_autofree char *parameters = g_strndup(reply, strlen(reply) - 1);
	g_auto(GStrv) fields = g_strsplit(parameters, ";", -1);

	if (final == 'c' && reply[1] == '?') {
		probe->answered = TRUE;
		probe->claims_sixel = g_strv_contains((const char *const *)fields + 1, "4");
	} else if (final == 'S' && g_str_has_prefix(reply, "[?1;0;")) {
		probe->registers = number_in(fields, 2);
	} else if (final == 'S' && g_str_has_prefix(reply, "[?2;0;")) {
		probe->largest = (ReinsSize){ number_in(fields, 2), number_in(fields, 3) };
	} else if (final == 't' && g_str_has_prefix(reply, "[6;")) {
		probe->cell = (ReinsSize){ number_in(fields, 2), number_in(fields, 1) };
	} else if (final == 'y' && g_str_has_prefix(reply, "[?1016;")) {
		probe->pixel_mouse = number_in(fields, 1) == 1 || number_in(fields, 1) == 2;
	}
}

void
reins_probe_hear(ReinsProbe *probe, const char *reply)
{
	if (reply[0] == '[')
		hear_control_sequence(probe, reply);
	else if (g_str_has_prefix(reply, "P>|"))
		g_strlcpy(probe->name, reply + 3, sizeof probe->name);
	else if (g_str_has_prefix(reply, "P1$r"))
		probe->true_colour |=
			strstr(reply, "1:2:3") != NULL || strstr(reply, "1;2;3") != NULL;
	else if (g_str_equal(reply, "_Gi=31;OK"))
		probe->kitty = TRUE;
}

/* A tmux too old to have the option gives nothing: it always passes through. */
static gboolean
is_on(const char *option)
{
	return !g_str_equal(option, "0") && !g_str_equal(option, "off");
}

void
reins_probe_hear_tmux(ReinsProbe *probe, const char *answer)
{
	g_autofree char *line = g_strstrip(g_strdup(answer));
	g_auto(GStrv) fields = g_strsplit(line, "|", 10);
	if (g_strv_length(fields) != 10)
		return;

	const int status_rows = g_str_equal(fields[7], "on") ? 1 : number_in(fields, 7);
	probe->tmux.answered = TRUE;
	probe->tmux.outer_sixel = strstr(fields[0], "sixel") != NULL;
	probe->tmux.outer_xterm = g_str_has_prefix(fields[9], "XTerm");
	probe->tmux.passthrough = is_on(fields[1]);
	probe->tmux.focus_events = is_on(fields[8]);
	probe->tmux.cell = (ReinsSize){ number_in(fields, 2), number_in(fields, 3) };
	probe->tmux.left = number_in(fields, 4);
	probe->tmux.top = number_in(fields, 5) + (g_str_equal(fields[6], "top") ? status_rows : 0);
	probe->true_colour |= strstr(fields[0], "RGB") != NULL;
}

static gboolean
in_tmux(const ReinsProbe *probe)
{
	return probe->tmux.answered || g_str_has_prefix(probe->name, "tmux");
}

static ReinsVerdict
verdict(ReinsGraphics graphics, const char *reason, const char *advice)
{
	return (ReinsVerdict){ .graphics = graphics, .reason = reason, .advice = advice };
}

static const char *
passthrough_advice(const ReinsProbe *probe)
{
	if (!probe->tmux.passthrough)
		return "Run \"tmux set -g allow-passthrough on\".";
	if (!probe->tmux.focus_events)
		return "Run \"tmux set -g focus-events on\", so that the picture returns when you "
		       "do.";
	return NULL;
}

static ReinsVerdict
judge_tmux(const ReinsProbe *probe)
{
	if (!probe->tmux.answered)
		return verdict(REINS_GRAPHICS_BLOCKS,
			       "tmux runs on another machine, so the terminal around it is unknown",
			       "If that terminal has sixel, use --graphics sixel.");
	if (!probe->tmux.outer_sixel)
		return verdict(
			REINS_GRAPHICS_BLOCKS,
			"tmux does not report sixel in the terminal around it",
			"If that terminal has sixel, run \"tmux set -g allow-passthrough on\" "
			"and use --graphics sixel.");
	if (probe->claims_sixel)
		return verdict(REINS_GRAPHICS_SIXEL, "tmux and the terminal around it have sixel",
			       NULL);
	if (probe->tmux.passthrough)
		return verdict(REINS_GRAPHICS_SIXEL, "tmux passes sixel through to the terminal",
			       NULL);
	return verdict(REINS_GRAPHICS_BLOCKS, "this tmux has no sixel, and passes none through",
		       passthrough_advice(probe));
}

#define BETTER_TERMINAL                                                                            \
	"For real pixels use a terminal with sixel or kitty graphics, such as foot, WezTerm, "     \
	"kitty or \"xterm -ti vt340\". mosh carries neither."

static ReinsVerdict
judge(const ReinsProbe *probe)
{
	if (probe->override.graphics_given)
		return verdict(probe->override.graphics, "you asked for it", NULL);
	if (in_tmux(probe))
		return judge_tmux(probe);
	if (probe->claims_sixel)
		return verdict(REINS_GRAPHICS_SIXEL, "the terminal reports sixel", NULL);
	if (probe->kitty)
		return verdict(REINS_GRAPHICS_KITTY, "the terminal reports kitty graphics", NULL);
	return verdict(REINS_GRAPHICS_BLOCKS,
		       probe->answered ? "the terminal reports neither sixel nor kitty graphics"
				       : "the terminal has not answered",
		       BETTER_TERMINAL);
}

static gboolean
is_plausible(ReinsSize cell)
{
	return cell.width >= 4 && cell.height >= 8 && cell.height <= 256 &&
	       cell.height * 10 >= cell.width * 13 && cell.height <= cell.width * 3;
}

static gboolean
find_cell(const ReinsProbe *probe, ReinsSize *cell)
{
	/* A tmux with sixel measures a picture in its own cells, and then scales it. */
	const ReinsSize candidates[] = { probe->claims_sixel ? probe->cell : probe->tmux.cell,
					 probe->cell, probe->cell_of_window, probe->tmux.cell };

	*cell = probe->override.cell;
	for (gsize i = 0; cell->width == 0 && i < G_N_ELEMENTS(candidates); i++) {
		if (is_plausible(candidates[i]))
			*cell = candidates[i];
	}
	return cell->width > 0;
}

ReinsVerdict
reins_probe_verdict(const ReinsProbe *probe)
{
	ReinsVerdict result = judge(probe);

	if (result.graphics == REINS_GRAPHICS_BLOCKS && !probe->override.graphics_given &&
	    (!probe->utf8 || probe->colours < 256))
		result = verdict(REINS_GRAPHICS_NONE,
				 "the terminal has no graphics, and lacks UTF-8 or 256 colours",
				 "Use a UTF-8 locale and a TERM such as xterm-256color.");
	if (!find_cell(probe, &result.cell)) {
		result.cell = (ReinsSize){ 10, 20 };
		result.cell_guessed = TRUE;
	}
	if (in_tmux(probe) && result.graphics >= REINS_GRAPHICS_SIXEL) {
		result.needs_own_rows =
			result.graphics == REINS_GRAPHICS_SIXEL && probe->claims_sixel;
		result.passthrough = !result.needs_own_rows;
	}
	if (result.passthrough && probe->tmux.answered)
		result.advice = passthrough_advice(probe);
	/* xterm has room for 16, and then drops the highest on the screen, old or new. */
	result.keeps_one_picture =
		g_str_has_prefix(probe->name, "XTerm") || probe->tmux.outer_xterm;
	return result;
}

ReinsCanvas
reins_probe_canvas(const ReinsProbe *probe, int row, int column, int rows, int columns)
{
	const ReinsVerdict chosen = reins_probe_verdict(probe);
	ReinsCanvas canvas = {
		.graphics = chosen.graphics,
		.row = row + (chosen.passthrough ? probe->tmux.top : 0),
		.column = column + (chosen.passthrough ? probe->tmux.left : 0),
		.width = columns * chosen.cell.width,
		.height = rows * chosen.cell.height,
		.cell_width = chosen.cell.width,
		.cell_height = chosen.cell.height,
		.colours = probe->true_colour ? 1 << 24 : 256,
		.passthrough = chosen.passthrough,
	};

	if (chosen.graphics != REINS_GRAPHICS_SIXEL)
		return canvas;

	const ReinsSize largest =
		probe->largest.width > 0 && probe->largest.height > 0 && !in_tmux(probe)
			? probe->largest
			: (ReinsSize){ SAFE_SIDE, SAFE_SIDE };
	/* Pictures are padded to whole cells, and the padding counts against the limit. */
	canvas.width = MAX(1, MIN(columns, largest.width / canvas.cell_width)) * canvas.cell_width;
	canvas.height = MAX(1, MIN(rows, largest.height / canvas.cell_height)) * canvas.cell_height;
	canvas.colours = probe->registers >= 2 ? MIN(probe->registers, 256) : 256;
	canvas.max_bytes = in_tmux(probe) ? TMUX_SEQUENCE_BYTES : 0;
	canvas.whole_frames_only = chosen.cell_guessed || chosen.needs_own_rows;
	return canvas;
}
