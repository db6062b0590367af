/* The editor, or the code of an earlier block. */
#include "ui/panes/pane.h"

#define READ_AFTER_QUIET_MS 300

/* An audience reads a block's code beside its result, until the next is typed. */
static gboolean
lingers(const ReinsConsole *console)
{
	return (console->powers & REINS_POWER_PRESENT) && console->block != NULL &&
	       console->editor->buffer->text->len == 0;
}

static ReinsSource *
source_of(const ReinsConsole *console)
{
	return reins_console_is_editing(console) ? console->editor->source : console->exhibit;
}

void
reins_code_exhibit(ReinsConsole *console, const char *code)
{
	/* A new one, since the steps that could be undone would pile up. */
	reins_source_free(console->exhibit);
	console->exhibit = reins_source_new(console->knowledge);
	console->exhibit_title = NULL;
	reins_source_set(console->exhibit, code, 0);
	reins_buffer_move(console->exhibit->buffer, 0, FALSE);
	reins_source_read(console->exhibit);
}

static void
show(ReinsConsole *console)
{
	const ReinsBlock *block = console->block;

	if ((reins_console_is_editing(console) && !(console->powers & REINS_POWER_PRESENT)) ||
	    console->driving)
		return;

	reins_code_exhibit(console, block != NULL ? block->code : "");
	if (block != NULL && block->response != NULL)
		reins_source_blame(console->exhibit, reins_response_error_line(block->response));
}

static void
write_signature(ReinsPen *pen, const ReinsOwner *owner, const ReinsMember *member)
{
	g_autofree char *signature = reins_member_signature(owner, member);

	if (member->model != REINS_MODEL_NEVER)
		reins_pen_write_right(pen, REINS_ROLE_WARNING,
				      member->model == REINS_MODEL_ALWAYS ? " $ bills a model "
									  : " $ may bill a model ");
	reins_pen_printf(pen, REINS_ROLE_CALL, " %s ", signature);
	reins_pen_printf(pen, REINS_ROLE_FAINT, "%s ", member->summary);
}

static void
draw_help(ReinsConsole *console, ReinsPen footer, const ReinsReading *reading)
{
	const ReinsCompletion *completion = console->editor->completion;
	const ReinsCandidate *candidate =
		completion != NULL ? completion->candidates->pdata[MAX(0, completion->chosen)]
				   : NULL;
	const int call = reins_reading_call(
		reading, reins_reading_before(reading, console->editor->buffer->cursor));

	if (candidate != NULL && candidate->member != NULL)
		write_signature(&footer, candidate->owner, candidate->member);
	else if (call >= 0)
		write_signature(&footer, reading->meanings[call].owner,
				reading->meanings[call].member);
}

/* A long text is read once the typing pauses. */
static const ReinsReading *
read_when_quiet(ReinsConsole *console, ReinsSource *source)
{
	const gint64 quiet_ms = (g_get_monotonic_time() - console->last_key) / 1000;

	if (quiet_ms >= READ_AFTER_QUIET_MS)
		return reins_source_read(source);

	const ReinsReading *reading = reins_source_glance(source);
	if (reading == NULL)
		reins_console_wake(console, READ_AFTER_QUIET_MS - quiet_ms);
	return reading;
}

static void
draw_editor(ReinsConsole *console, ReinsBox box, ReinsPen *title)
{
	const ReinsEditor *editor = console->editor;
	ReinsSource *source = editor->source;
	const ReinsReading *reading = read_when_quiet(console, source);
	const gboolean shell = editor->buffer->text->str[0] == '!';

	reins_source_draw(source, &console->surface, reins_box_inside(box, 0),
			  console->focus == REINS_PANE_CODE);
	if (editor->buffer->text->len == 0) {
		ReinsPen pen = reins_pen_at(&console->surface, source->box, 0);
		reins_pen_write(&pen, REINS_ROLE_FAINT, "JavaScript, !shell or :command");
	}
	if (shell)
		reins_pen_write(title, REINS_ROLE_FAINT, "a shell command on the computer ");
	else if (reading != NULL && source->hint != NULL)
		reins_pen_printf(title, REINS_ROLE_WARNING, "%s ", source->hint);
	else if (editor->path != NULL)
		reins_pen_printf(title, REINS_ROLE_FAINT, "%s ", editor->path);
	if (reading != NULL && !shell)
		draw_help(console, reins_pane_footer(console, box), reading);
}

static void
write_place(ReinsConsole *console, ReinsPen *title, ReinsPen footer)
{
	reins_pen_printf(title, REINS_ROLE_ACCENT, "block %u of %u ", console->shown,
			 reins_timeline_count(console->timeline));
	if (reins_timeline_standing(console->timeline, console->shown).dropped)
		reins_pen_write(title, REINS_ROLE_WARNING, "dropped ");
	if (console->block->note != NULL && !console->mode->captioned)
		reins_pen_printf(&footer, REINS_ROLE_HEADING, " %s ", console->block->note);
}

static void
draw(ReinsConsole *console, ReinsBox box, ReinsPen *title)
{
	if (reins_console_is_editing(console) && !lingers(console)) {
		draw_editor(console, box, title);
		return;
	}

	if (console->driving)
		reins_pen_write(title, REINS_ROLE_FAINT, "written as you drive ");
	else if (console->exhibit_title != NULL)
		reins_pen_printf(title, REINS_ROLE_ACCENT, "%s ", console->exhibit_title);
	else if (console->shown > 0)
		write_place(console, title, reins_pane_footer(console, box));
	reins_source_draw(console->exhibit, &console->surface, reins_box_inside(box, 0),
			  console->exhibit_title != NULL);
}

static void
point(ReinsConsole *console, ReinsPaneId pane G_GNUC_UNUSED, const ReinsMouse *mouse)
{
	ReinsSource *source = source_of(console);

	/* Taking a completion would replace all that the cursor has passed. */
	reins_editor_withdraw(console->editor);
	if (reins_mouse_wheel(mouse) != 0)
		reins_source_move_rows(source, reins_mouse_scroll(mouse), FALSE);
	else if (mouse->action != REINS_MOUSE_RELEASE)
		reins_buffer_move(source->buffer,
				  reins_source_offset_at(source, mouse->row, mouse->column),
				  mouse->action == REINS_MOUSE_DRAG);
}

const ReinsPane reins_code_pane = { "Code", show, draw, point, NULL };
