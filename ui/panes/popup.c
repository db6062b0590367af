#include "ui/panes/popup.h"

#include "ui/draw/measure.h"

#define MOST_ROWS 8
#define MOST_COLUMNS 64
#define MOST_LABEL_COLUMNS 24
/* Two of border, one of padding at each side, and three after the label. */
#define FURNITURE_COLUMNS 7

typedef struct {
	int label;
	int detail;
} Widths;

static Widths
measure(const GPtrArray *candidates)
{
	Widths widths = { 0, 0 };

	for (guint i = 0; i < candidates->len; i++) {
		const ReinsCandidate *candidate = candidates->pdata[i];

		widths.label = MAX(widths.label, reins_drawn_width(candidate->label));
		widths.detail = MAX(widths.detail, reins_drawn_width(candidate->detail));
	}
	widths.label = MIN(widths.label, MOST_LABEL_COLUMNS);
	return widths;
}

/* Above the code pane if there is more room there, so that it hides nothing being typed. */
static ReinsBox
place(const ReinsConsole *console, int rows, int columns)
{
	const ReinsEditor *editor = console->editor;
	const ReinsBox clear = console->layout.clear;
	const int row = console->surface.cursor_row;
	const int above = row - clear.row;
	const int below = clear.row + clear.rows - 1 - (row + 1);
	const gboolean downwards = below >= rows || below >= above;
	const int typed = reins_span_width(editor->buffer->text->str + editor->completion->from,
					   editor->buffer->text->str + editor->buffer->cursor);

	rows = MIN(rows, downwards ? below : above);
	columns = MIN(columns, clear.columns - 2);
	return (ReinsBox){ downwards ? row + 1 : row - rows,
			   CLAMP(console->surface.cursor_column - typed - 2, clear.column + 1,
				 clear.column + clear.columns - 1 - columns),
			   rows, columns };
}

static void
draw_candidate(ReinsPen pen, const ReinsCandidate *candidate, int label_columns, gboolean chosen)
{
	const gboolean billed =
		candidate->member != NULL && candidate->member->model != REINS_MODEL_NEVER;
	const ReinsRole ground = chosen ? REINS_ROLE_SELECTION : REINS_ROLE_TEXT;

	reins_pen_printf(&pen, ground, " %s", candidate->label);
	reins_pen_pad(&pen, ground, label_columns + 1);
	reins_pen_write(&pen, chosen ? ground : REINS_ROLE_WARNING, billed ? " $ " : "   ");
	reins_pen_write(&pen, chosen ? ground : REINS_ROLE_FAINT, candidate->detail);
	reins_pen_pad(&pen, ground, G_MAXINT);
}

void
reins_popup_draw(ReinsConsole *console)
{
	const ReinsCompletion *completion = console->editor->completion;
	if (completion == NULL || !console->surface.cursor_shown)
		return;

	const int count = (int)completion->candidates->len;
	const Widths widths = measure(completion->candidates);
	const ReinsBox box =
		place(console, MIN(count, MOST_ROWS) + 2,
		      MIN(widths.label + widths.detail + FURNITURE_COLUMNS, MOST_COLUMNS));
	const ReinsBox inside = reins_box_inside(box, 0);
	const int first = MAX(0, completion->chosen - inside.rows + 1);

	if (inside.rows == 0)
		return;
	reins_surface_frame(&console->surface, box, REINS_ROLE_ACCENT);
	for (int row = 0; row < inside.rows; row++)
		draw_candidate(reins_pen_at(&console->surface, inside, row),
			       completion->candidates->pdata[first + row], widths.label,
			       first + row == completion->chosen);
	if (first + inside.rows < count) {
		g_autofree char *more = g_strdup_printf(" %d more ", count - first - inside.rows);
		ReinsPen pen = reins_pen_at(&console->surface, box, box.rows - 1);

		pen.end--;
		reins_pen_write_right(&pen, REINS_ROLE_FAINT, more);
	}
}
