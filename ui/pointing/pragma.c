#include "ui/pointing/pragma.h"

#include <math.h>
#include <string.h>

#include "block/secrets.h"

#define FARTHEST 1e9

static const cJSON *
place_of(const ReinsBlock *block)
{
	const cJSON *body = block != NULL && block->response != NULL ? block->response->body : NULL;
	const cJSON *observations = reins_json_member(body, "observations");

	return reins_json_member(reins_json_member(observations, "screenshot"), "place");
}

static int
coordinate(const cJSON *place, const char *axis, int pixel)
{
	const double scale = reins_json_number(place, "scale", 1);
	const double origin = reins_json_number(reins_json_member(place, "origin"), axis, 0);
	const double exact = origin + pixel / (scale > 0 ? scale : 1);

	return (int)floor(CLAMP(exact, -FARTHEST, FARTHEST));
}

static ReinsPoint
on_screen(const cJSON *place, ReinsPoint pixel)
{
	return (ReinsPoint){ coordinate(place, "x", pixel.x), coordinate(place, "y", pixel.y) };
}

/* The app may be behind another, which would otherwise get the click. */
static char *
selector_of(const cJSON *place)
{
	const char *name = reins_json_member(place, "pid") != NULL ? "pid" : "app";
	const cJSON *value = reins_json_member(place, name);
	g_autofree char *literal = value != NULL ? reins_json_print(value) : NULL;

	return literal != NULL ? g_strdup_printf("%s: %s, ", name, literal) : g_strdup("");
}

char *
reins_pragma_pointer_call(const ReinsConsole *console, ReinsPoint from, ReinsPoint to,
			  ReinsButton button)
{
	g_autoptr(ReinsBlock) block =
		reins_timeline_load(console->timeline, console->slide->shot.block);
	const cJSON *place = place_of(block);
	if (place == NULL)
		return NULL;

	g_autofree char *selector = selector_of(place);
	const ReinsPoint start = on_screen(place, from);
	const ReinsPoint end = on_screen(place, to);
	if (from.x != to.x || from.y != to.y)
		return g_strdup_printf("await computer.drag({ %sfrom: '%d,%d', to: '%d,%d' })",
				       selector, start.x, start.y, end.x, end.y);
	return g_strdup_printf("await computer.click({ %sx: %d, y: %d%s })", selector, end.x, end.y,
			       button == REINS_BUTTON_RIGHT    ? ", button: 'right'"
			       : button == REINS_BUTTON_MIDDLE ? ", button: 'middle'"
							       : "");
}

char *
reins_pragma_element_call(const ReinsMention *mention, gsize *from_end)
{
	*from_end = 0;
	if (!reins_mention_takes_text(mention))
		return g_strdup_printf("await computer.click({ element: '%s' })", mention->ref);
	if (!mention->password) {
		*from_end = strlen("' })");
		return g_strdup_printf("await computer.type({ element: '%s', text: '' })",
				       mention->ref);
	}

	g_autofree char *name = reins_secret_name_for(mention->label);
	return g_strdup_printf(
		"await computer.type({ element: '%s', text: secret(\"%s\"), secret: true })",
		mention->ref, name);
}
