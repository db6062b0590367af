#include "ui/bars/keybar.h"

#include <string.h>

#include "ui/draw/measure.h"
#include "ui/pointing/drive.h"

#define GAP 2

/* These stay in view at the right, the first of them last; "back" only away from home. */
static const char *const pinned[] = { "close", "quit", "help", "back" };

typedef struct {
	const ReinsBinding *binding;
	int column;
	int columns;
} Offer;

static char *
first_key(const ReinsBinding *binding)
{
	return reins_key_name(g_array_index(binding->keys, ReinsKey, 0));
}

/* 0 if it has no place on the bar. */
static int
width_of(const ReinsBinding *binding)
{
	if (binding == NULL || binding->command->label == NULL || binding->keys->len == 0)
		return 0;

	g_autofree char *key = first_key(binding);
	return reins_drawn_width(key) + 1 + reins_drawn_width(binding->command->label);
}

static gboolean
is_offered(const GArray *offers, const ReinsBinding *binding)
{
	for (guint i = 0; i < offers->len; i++) {
		if (g_str_equal(g_array_index(offers, Offer, i).binding->command->label,
				binding->command->label))
			return TRUE;
	}
	return FALSE;
}

/* Outside the editor, the pane's own keys come first, and running a block is not the point. */
static int
rank(const ReinsBinding *binding, ReinsWhere where, ReinsPowers powers)
{
	const ReinsCommandGroup *group = binding->group;

	if (g_str_equal(binding->command->name, "back"))
		return -1;
	if (group->bar_needs != 0)
		return powers & group->bar_needs ? 0 : -1;
	if (group->where != REINS_ANYWHERE)
		return group->where & where ? 0 : -1;
	return !(where & REINS_IN_EDITOR) && (group->needs & REINS_POWER_COMPUTER) ? 2 : 1;
}

static GArray *
lay_out(const ReinsConsole *console)
{
	GArray *offers = g_array_new(FALSE, FALSE, sizeof(Offer));
	const ReinsBinding *binding;
	const gboolean at_home =
		console->focus == REINS_PANE_CODE &&
		(reins_console_is_editing(console) || !(console->powers & REINS_POWER_COMPUTER));
	int left = 1;
	int right = console->surface.columns - 1;

	for (gsize i = 0; i < G_N_ELEMENTS(pinned) - at_home; i++) {
		binding = reins_keymap_find(console->keymap, pinned[i]);

		const Offer offer = { binding, right - width_of(binding), width_of(binding) };
		if (offer.columns > 0) {
			g_array_append_val(offers, offer);
			right = offer.column - GAP;
		}
	}
	for (int turn = 0; turn <= 2; turn++) {
		for (guint i = 0; (binding = reins_keymap_at(console->keymap, i)) != NULL; i++) {
			if (rank(binding, reins_console_where(console), console->powers) != turn)
				continue;

			const Offer offer = { binding, left, width_of(binding) };
			if (offer.columns == 0 || is_offered(offers, binding))
				continue;
			if (left + offer.columns > right)
				return offers;
			g_array_append_val(offers, offer);
			left += offer.columns + GAP;
		}
	}
	return offers;
}

static void
draw_driving(ReinsConsole *console, ReinsPen pen)
{
	g_autofree char *key = reins_key_name(reins_drive_exit_key(console));

	reins_pen_printf(&pen, REINS_ROLE_KEY, " %s ", key);
	reins_pen_write(&pen, REINS_ROLE_TEXT, "stop driving  ");
	reins_pen_write(&pen, REINS_ROLE_FAINT, "Every other key and click goes to the computer.");
}

void
reins_keybar_draw(ReinsConsole *console)
{
	const ReinsBox box = { console->surface.rows - 1, 0, 1, console->surface.columns };

	if (console->driving) {
		draw_driving(console, reins_pen_at(&console->surface, box, 0));
		return;
	}

	g_autoptr(GArray) offers = lay_out(console);
	for (guint i = 0; i < offers->len; i++) {
		const Offer *offer = &g_array_index(offers, Offer, i);
		g_autofree char *key = first_key(offer->binding);
		ReinsPen pen = reins_pen_at(&console->surface, box, 0);

		pen.column = offer->column;
		reins_pen_write(&pen, REINS_ROLE_KEY, key);
		reins_pen_printf(&pen, REINS_ROLE_TEXT, " %s", offer->binding->command->label);
	}
}

const ReinsBinding *
reins_keybar_binding_at(const ReinsConsole *console, int row, int column)
{
	if (row != console->surface.rows - 1 || !console->keybar_shown)
		return NULL;

	g_autoptr(GArray) offers = lay_out(console);
	for (guint i = 0; i < offers->len; i++) {
		const Offer *offer = &g_array_index(offers, Offer, i);

		if (column >= offer->column && column < offer->column + offer->columns)
			return offer->binding;
	}
	return NULL;
}
