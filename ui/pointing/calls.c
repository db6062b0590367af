#include "ui/pointing/calls.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ui/dialogs/prompt.h"
#include "ui/pointing/pragma.h"

/* Of the terminal's pixels: a hand shakes this much in a click. */
#define SHAKE 4
#define COMMENT_CHARACTERS 40

gboolean
reins_pointer_gesture(const ReinsConsole *console, const ReinsMouse *release, ReinsPoint *from,
		      ReinsPoint *to)
{
	const ReinsMouse *press = &console->grab;
	const gboolean moved =
		abs(release->x - press->x) > SHAKE || abs(release->y - press->y) > SHAKE;
	const ReinsMouse *end = moved ? release : press;

	reins_viewport_locate(&console->viewport, end->x, end->y, to);
	return reins_viewport_locate(&console->viewport, press->x, press->y, from);
}

char *
reins_pointer_call(ReinsConsole *console, ReinsPoint from, ReinsPoint to, ReinsButton button)
{
	if (!console->slide->shot.whole_screen) {
		char *placed = reins_pragma_pointer_call(console, from, to, button);
		if (placed != NULL)
			return placed;

		g_autofree char *key = reins_keymap_describe(console->keymap, "capture");
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"This picture may be of a page or an app, whose corner is not the "
			"screen's. %s captures the screen.",
			key);
		return NULL;
	}
	if (button == REINS_BUTTON_MIDDLE) {
		reins_console_say(console, REINS_ROLE_WARNING, "Simulang has no middle click.");
		return NULL;
	}
	if (from.x != to.x || from.y != to.y)
		return g_strdup_printf(
			"await machine.drag({ fromX: %d, fromY: %d, toX: %d, toY: %d })", from.x,
			from.y, to.x, to.y);
	return g_strdup_printf("await machine.click({ x: %d, y: %d%s })", to.x, to.y,
			       button == REINS_BUTTON_RIGHT ? ", clickType: 'right'" : "");
}

void
reins_point_at_picture(ReinsConsole *console, ReinsPoint from, ReinsPoint to, ReinsButton button)
{
	g_autofree char *call = reins_pointer_call(console, from, to, button);

	if (call != NULL)
		reins_console_offer_line(console, call, 0);
}

/* A page wrote the label, so nothing in it may end the comment. */
static char *
comment_of(const ReinsMention *mention)
{
	GString *comment = g_string_new(*mention->label != '\0' ? " // " : "");
	const char *rest = mention->label;

	for (int i = 0; i < COMMENT_CHARACTERS && *rest != '\0'; i++) {
		const gunichar character = reins_text_next(&rest);
		g_string_append_unichar(comment, g_unichar_isgraph(character) &&
								 reins_text_is_inert(character)
							 ? character
							 : ' ');
	}
	return g_string_free(comment, FALSE);
}

/* Pragma's ids outlast a newer snapshot, and need no page or app. */
static void
point_at_element(ReinsConsole *console, const ReinsMention *mention)
{
	gsize from_end;
	g_autofree char *call = reins_pragma_element_call(mention, &from_end);
	g_autofree char *comment = comment_of(mention);
	g_autofree char *line = g_strconcat(call, comment, NULL);

	reins_console_offer_line(console, line, from_end > 0 ? from_end + strlen(comment) : 0);
}

/* Asks at once: any other field's text is typed next, and the editor would show and keep this. */
static void
point_at_password(ReinsConsole *console, const char *subject, const ReinsMention *mention)
{
	g_autofree char *start =
		g_strdup_printf("await %s.type({ ref: '%s'", subject, mention->ref);
	g_autofree char *usual = reins_secret_name_for(mention->label);
	g_autofree char *preface = g_strdup_printf(
		"It is kept as a secret. Leave it empty to use the secret %s.", usual);
	g_autofree char *password = reins_prompt(
		console,
		&(ReinsPrompt){ .label = "Password: ", .preface = preface, .hidden = TRUE });
	if (password == NULL)
		return;

	const char *name =
		*password != '\0' ? reins_secrets_adopt(password, mention->label) : usual;
	g_autofree char *call = g_strdup_printf("%s, text: secret(\"%s\") })", start, name);
	reins_console_offer_line(console, call, 0);
}

void
reins_point_at_row(ReinsConsole *console, const char *line)
{
	g_autoptr(ReinsMention) mention = reins_mention_parse(line);
	const char *subject = console->knowledge->subject;

	if (mention == NULL)
		return;
	if (console->knowledge->on_pragma) {
		point_at_element(console, mention);
		return;
	}
	if (console->shown < console->refs_from || subject == NULL) {
		reins_console_say(
			console, REINS_ROLE_WARNING, "%s",
			console->shown < console->refs_from
				? "A newer snapshot has been taken, so these refs are stale."
				: "To act on a ref, keep its page or app in a variable, and "
				  "take the snapshot from that.");
		return;
	}

	if (mention->password) {
		point_at_password(console, subject, mention);
		return;
	}

	const gboolean types = reins_mention_takes_text(mention);
	g_autofree char *comment = comment_of(mention);
	g_autofree char *end = g_strconcat(types ? "' })" : " })", comment, NULL);
	g_autofree char *call =
		g_strdup_printf("await %s.%s({ ref: '%s'%s%s", subject, types ? "type" : "click",
				mention->ref, types ? ", text: '" : "", end);

	reins_console_offer_line(console, call, types ? strlen(end) : 0);
}
