#include "ui/commands/dispatch.h"

#include <string.h>

#include "ui/bars/banner.h"
#include "ui/bars/keybar.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/pane.h"

static void
run(ReinsConsole *console, const ReinsBinding *binding, const char *argument, gboolean shifted)
{
	const ReinsCommand *command = binding->command;

	if (binding->group->where != REINS_IN_COMPLETION)
		reins_editor_withdraw(console->editor);
	if (*argument == '\0' && reins_command_needs_argument(command)) {
		g_autofree char *initial = g_strconcat(command->name, " ", NULL);
		reins_dispatch_prompt(console, initial);
	} else {
		command->run(&(ReinsOrder){ console, command->detail, argument, shifted });
	}
}

static void
take_key(ReinsConsole *console, ReinsKey key)
{
	const ReinsWhere where = reins_console_where(console);
	const ReinsBinding *exact = reins_keymap_look_up(console->keymap, key, where);
	const ReinsBinding *unshifted =
		reins_keymap_look_up(console->keymap, key & ~REINS_SHIFT, where);

	if (reins_console_takes_as_text(console, key)) {
		reins_editor_type(console->editor, key);
	} else if (exact != NULL || unshifted != NULL) {
		run(console, exact != NULL ? exact : unshifted, "", exact == NULL);
	} else if (reins_key_is_character(key) && (console->powers & REINS_POWER_COMPUTER)) {
		g_autofree char *back = reins_keymap_describe(console->keymap, "back");
		reins_console_say(console, REINS_ROLE_TEXT, "%s goes back to the editor.", back);
	}
}

static void
take_press(ReinsConsole *console, const ReinsMouse *mouse)
{
	const ReinsPaneId pane = reins_layout_pane_at(&console->layout, mouse->row, mouse->column);
	const ReinsBinding *offered = reins_keybar_binding_at(console, mouse->row, mouse->column);

	console->grab = *mouse;
	console->grabbed_divider =
		reins_layout_divider_at(&console->layout, mouse->row, mouse->column);
	console->grabbed_pane = REINS_PANE_COUNT;
	if (offered != NULL) {
		run(console, offered, "", FALSE);
	} else if (pane < REINS_PANE_COUNT) {
		reins_editor_withdraw(console->editor);
		reins_console_focus(console, pane);
		if (reins_box_holds(reins_box_inside(console->layout.panes[pane], 0), mouse->row,
				    mouse->column))
			console->grabbed_pane = pane;
	}
}

static void
take_mouse(ReinsConsole *console, const ReinsEvent *event)
{
	const ReinsMouse *mouse = &event->mouse;

	if (mouse->action == REINS_MOUSE_PRESS && !reins_banner_point(console, mouse))
		take_press(console, mouse);
	if (mouse->action == REINS_MOUSE_DRAG && console->grabbed_divider < REINS_DIVIDER_COUNT) {
		reins_layout_drag(&console->layout, console->grabbed_divider,
				  mouse->row - console->grab.row,
				  mouse->column - console->grab.column);
		console->grab = *mouse;
	}

	const ReinsPaneId pane =
		reins_mouse_wheel(mouse) != 0
			? reins_layout_pane_at(&console->layout, mouse->row, mouse->column)
			: console->grabbed_pane;
	if (pane < REINS_PANE_COUNT)
		reins_panes[pane]->point(console, pane, mouse);
	if (mouse->action == REINS_MOUSE_RELEASE) {
		console->grabbed_pane = REINS_PANE_COUNT;
		console->grabbed_divider = REINS_DIVIDER_COUNT;
	}
}

void
reins_dispatch_event(ReinsConsole *console, const ReinsEvent *event)
{
	if (console->mode->intercept != NULL && console->mode->intercept(console, event))
		return;
	if (event->kind == REINS_EVENT_KEY) {
		take_key(console, event->key);
	} else if (event->kind == REINS_EVENT_MOUSE) {
		take_mouse(console, event);
	} else if (console->powers & REINS_POWER_COMPUTER) {
		reins_console_edit(console);
		reins_buffer_insert(console->editor->buffer, event->text);
	}
}

/* A command that is given by name goes to where its key would act. */
static gboolean
go_to(ReinsConsole *console, ReinsWhere where)
{
	if (where & reins_console_where(console))
		return TRUE;

	if (where == REINS_IN_EDITOR)
		reins_console_edit(console);
	else if (where == REINS_IN_LIST)
		reins_console_focus(console, REINS_PANE_RESULT);
	else if (where == REINS_IN_SCREEN)
		reins_console_focus(console, REINS_PANE_SCREEN);
	if (where == REINS_IN_PAST && console->shown > 0) {
		reins_console_show(console, console->shown, TRUE);
		reins_console_focus(console, REINS_PANE_CODE);
	}
	return (where & reins_console_where(console)) != 0;
}

void
reins_dispatch_line(ReinsConsole *console, const char *line)
{
	line += strspn(line, " :");

	g_autofree char *name = g_strndup(line, strcspn(line, " "));
	g_autofree char *argument = g_strstrip(g_strdup(line + strlen(name)));
	const ReinsBinding *binding = reins_keymap_find(console->keymap, name);
	g_autofree char *help = reins_keymap_describe(console->keymap, "help");

	if (*name == '\0')
		return;
	if (*name == '!' && (console->powers & REINS_POWER_COMPUTER))
		reins_runner_submit(console, line);
	else if (binding == NULL)
		reins_console_say(console, REINS_ROLE_ERROR,
				  "There is no command \"%s\". %s lists them.", name, help);
	else if (*argument != '\0' && binding->command->argument == NULL)
		reins_console_say(console, REINS_ROLE_ERROR, ":%s takes no argument.", name);
	else if (!go_to(console, binding->group->where))
		reins_console_say(console, REINS_ROLE_WARNING, ":%s has nothing to act on.", name);
	else
		run(console, binding, argument, FALSE);
}

static GStrv
complete_line(ReinsConsole *console, const char *line, const char *word)
{
	g_autofree char *name = g_strndup(line, strcspn(line, " "));
	const ReinsBinding *binding = reins_keymap_find(console->keymap, name);
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();

	if (word != line)
		return binding != NULL && binding->command->complete != NULL
			       ? binding->command->complete(word)
			       : g_strv_builder_end(names);
	for (guint i = 0; (binding = reins_keymap_at(console->keymap, i)) != NULL; i++) {
		g_autofree char *spelled =
			g_strconcat(binding->command->name,
				    binding->command->argument != NULL ? " " : "", NULL);
		g_strv_builder_add(names, spelled);
	}
	return g_strv_builder_end(names);
}

static char *
explain_line(ReinsConsole *console, const char *line)
{
	g_autofree char *name = g_strndup(line, strcspn(line, " "));
	const ReinsBinding *binding = reins_keymap_find(console->keymap, name);
	if (binding == NULL)
		return g_strdup(*line == '\0' ? "Tab lists the commands" : NULL);

	g_autofree char *usage = reins_binding_usage(binding);
	return g_strconcat(usage, ": ", binding->command->summary, NULL);
}

void
reins_dispatch_prompt(ReinsConsole *console, const char *initial)
{
	const ReinsPrompt prompt = { .label = ":",
				     .initial = initial,
				     .history = console->prompt_history,
				     .complete = complete_line,
				     .explain = explain_line };
	g_autofree char *line = reins_prompt(console, &prompt);

	/* Posted, so that a line which opens the prompt again does not nest. */
	if (line != NULL)
		reins_console_post(console, line);
}
