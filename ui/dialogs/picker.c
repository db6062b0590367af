#include "ui/dialogs/picker.h"

#include "ui/draw/measure.h"
#include "ui/frame.h"
#include "ui/loop.h"

#define MOST_COLUMNS 100
#define MOST_ROWS 32

typedef struct {
	const ReinsPicker *picker;
	GString *typed;
} Picking;

static int
furniture_rows(const ReinsPicker *picker, int room)
{
	const int described = MIN(picker->description_rows, room / 3);
	return 4 + (picker->heading != NULL) + (described > 0 ? described + 1 : 0);
}

static ReinsBox
place(const ReinsSurface *surface, const ReinsPicker *picker)
{
	const int room = surface->rows - 2;
	const int wanted = furniture_rows(picker, room) + MAX(1, (int)picker->listing->lines->len);
	const int rows = MIN(wanted, MIN(room, MOST_ROWS));
	const int columns = MIN(surface->columns, MOST_COLUMNS);

	return (ReinsBox){ (room - rows) / 2, (surface->columns - columns) / 2, rows, columns };
}

static void
draw_rule(ReinsPen pen)
{
	while (reins_pen_room(&pen) > 0)
		reins_pen_put(&pen, REINS_ROLE_BORDER, U'─');
}

static void
draw_keys(ReinsConsole *console)
{
	static const char *const words[] = { "Enter",   " choose  ", "Up Down",
					     " move  ", "Esc",       " cancel" };
	ReinsPen pen = reins_pen_at(&console->surface, reins_frame_take_foot(console, 1), 0);

	for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
		reins_pen_write(&pen, i % 2 == 0 ? REINS_ROLE_KEY : REINS_ROLE_TEXT, words[i]);
}

static void
draw_typed(ReinsPen pen, const char *typed)
{
	reins_pen_write(&pen, REINS_ROLE_ACCENT, "› ");
	reins_pen_write(&pen, REINS_ROLE_TEXT, typed);
	reins_pen_place_cursor(&pen);
	reins_pen_write(&pen, REINS_ROLE_FAINT, *typed == '\0' ? "Type to search" : "");
}

static void
draw(ReinsConsole *console, gpointer data)
{
	const Picking *picking = data;
	const ReinsPicker *picker = picking->picker;
	ReinsSurface *surface = &console->surface;
	const ReinsBox box = place(surface, picker);
	const ReinsBox inside = reins_box_inside(box, 1);
	const int first = 2 + (picker->heading != NULL);
	const ReinsBox list = { inside.row + first, inside.column,
				box.rows - furniture_rows(picker, surface->rows - 2),
				inside.columns };
	const ReinsBox below = { list.row + list.rows + 1, inside.column,
				 inside.rows - first - list.rows - 1, inside.columns };
	ReinsPen title =
		reins_pen_at(surface, (ReinsBox){ box.row, box.column + 1, 1, inside.columns }, 0);
	ReinsPen heading = reins_pen_at(surface, inside, 2);

	draw_keys(console);
	reins_surface_frame(surface, box, REINS_ROLE_FOCUS);
	reins_pen_printf(&title, REINS_ROLE_FOCUS, " %s ", picker->title);
	draw_typed(reins_pen_at(surface, inside, 0), picking->typed->str);
	draw_rule(reins_pen_at(surface, inside, 1));
	reins_pen_write(&heading, REINS_ROLE_FAINT, picker->heading != NULL ? picker->heading : "");
	reins_listing_draw(picker->listing, surface, list, TRUE);
	reins_listing_draw_thumb(picker->listing, surface,
				 (ReinsBox){ list.row, box.column + box.columns - 1, list.rows, 1 },
				 REINS_ROLE_FOCUS);
	draw_rule(reins_pen_at(surface, inside, first + list.rows));

	gconstpointer item = reins_listing_item(picker->listing);
	g_autofree char *description =
		item != NULL && picker->describe != NULL ? picker->describe(item) : NULL;
	if (item == NULL)
		reins_surface_paragraph(surface, list, REINS_ROLE_FAINT, "Nothing matches.", FALSE);
	else if (description != NULL)
		reins_surface_paragraph(surface, below, REINS_ROLE_TEXT, description, FALSE);
}

static void
narrow(const Picking *picking)
{
	reins_listing_rewind(picking->picker->listing);
	reins_listing_set_filter(picking->picker->listing, picking->typed->str);
}

static int
rows_moved_by(ReinsKey key, int page)
{
	switch (key) {
	case REINS_KEY_UP:
	case REINS_CTRL | 'p':
		return -1;
	case REINS_KEY_DOWN:
	case REINS_KEY_TAB:
	case REINS_CTRL | 'n':
	case REINS_CTRL | 'r':
		return 1;
	case REINS_KEY_PAGE_UP:
		return -page;
	case REINS_KEY_PAGE_DOWN:
		return page;
	case REINS_KEY_HOME:
		return -G_MAXINT;
	case REINS_KEY_END:
		return G_MAXINT;
	default:
		return 0;
	}
}

static void
take_key(const Picking *picking, ReinsKey key)
{
	ReinsListing *listing = picking->picker->listing;
	GString *typed = picking->typed;

	if (reins_key_is_character(key)) {
		g_string_append_unichar(typed, key);
	} else if (key == REINS_KEY_BACKSPACE && typed->len > 0) {
		g_string_truncate(typed, reins_cluster_before(typed->str, typed->str + typed->len) -
						 typed->str);
	} else if (key == (REINS_CTRL | 'u') || key == (REINS_CTRL | 'w')) {
		g_string_truncate(typed, 0);
	} else {
		reins_listing_move(listing, rows_moved_by(key, listing->box.rows));
		return;
	}
	narrow(picking);
}

/* Returns whether it chose a line. */
static gboolean
take_event(const Picking *picking, const ReinsEvent *event)
{
	ReinsListing *listing = picking->picker->listing;
	const ReinsMouse *mouse = &event->mouse;

	if (event->kind == REINS_EVENT_PASTE) {
		g_string_append(picking->typed, g_strdelimit(event->text, "\n", ' '));
		narrow(picking);
	} else if (event->kind == REINS_EVENT_KEY) {
		take_key(picking, event->key);
		return event->key == REINS_KEY_ENTER && reins_listing_item(listing) != NULL;
	} else if (mouse->action == REINS_MOUSE_PRESS &&
		   reins_box_holds(listing->box, mouse->row, mouse->column)) {
		return reins_listing_point(listing, mouse->row) &&
		       reins_listing_item(listing) != NULL;
	} else {
		reins_listing_scroll(listing, reins_mouse_scroll(mouse));
	}
	return FALSE;
}

gconstpointer
reins_pick(ReinsConsole *console, const ReinsPicker *picker)
{
	g_autoptr(GString) typed = g_string_new(picker->listing->filter);
	Picking picking = { picker, typed };
	gboolean chosen = FALSE;

	console->overlay = (ReinsOverlay){ draw, &picking };
	while (!chosen) {
		g_autoptr(ReinsEvent) event = reins_loop_next_event(console);

		if (event == NULL || reins_event_cancels(event))
			break;
		chosen = take_event(&picking, event);
	}
	console->overlay = (ReinsOverlay){ 0 };
	return chosen ? reins_listing_item(picker->listing) : NULL;
}
