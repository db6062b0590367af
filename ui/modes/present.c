#include "ui/modes/present.h"

#include <string.h>

#include "ui/computer/runner.h"
#include "ui/dialogs/picker.h"

#define MS_A_CHARACTER 22
#define LONGEST_TYPING_MS 3000
#define FRAME_MS 20
#define KEY_SHOWN_MS 1500

static ReinsPresentMode *
present_of(const ReinsConsole *console)
{
	return (ReinsPresentMode *)console->mode;
}

static const ReinsBlock *
current_slide(const ReinsPresentMode *present)
{
	return present->current > 0 ? present->slides->blocks->pdata[present->current - 1] : NULL;
}

static void
type_up_to(ReinsConsole *console, gsize length)
{
	ReinsPresentMode *present = present_of(console);
	const char *code = current_slide(present)->code;

	length = MIN(length, strlen(code));
	while ((code[length] & 0xc0) == 0x80)
		length++;

	g_autofree char *more =
		g_strndup(code + present->typed, MAX(length, present->typed) - present->typed);
	if (*more != '\0')
		reins_buffer_insert(console->editor->buffer, more);
	present->typed += strlen(more);
	if (code[present->typed] == '\0')
		present->typing_since = 0;
}

static void
tick(ReinsConsole *console)
{
	ReinsPresentMode *present = present_of(console);
	const gint64 now = g_get_monotonic_time();
	const gint64 key_left_ms = KEY_SHOWN_MS - (now - present->pressed_at) / 1000;

	if (key_left_ms <= 0)
		g_clear_pointer(&console->pressed, g_free);
	else
		reins_console_wake(console, key_left_ms);

	if (present->typing_since != 0) {
		const gsize length = strlen(current_slide(present)->code);
		const gint64 passed_ms = (now - present->typing_since) / 1000;

		type_up_to(console,
			   1 + passed_ms * length /
					   MIN(length * MS_A_CHARACTER, LONGEST_TYPING_MS));
		reins_console_wake(console, FRAME_MS);
	}
}

/* No key may act on half a block. */
static gboolean
intercept(ReinsConsole *console, const ReinsEvent *event)
{
	ReinsPresentMode *present = present_of(console);
	const gboolean is_key = event->kind == REINS_EVENT_KEY;
	const gboolean was_typing = present->typing_since != 0;

	if (was_typing)
		type_up_to(console, G_MAXSIZE);
	/* It was cleared away, to be typed out again after some improvising. */
	present->in_editor &= console->editor->buffer->text->len > 0;
	if (present->shows_keys && is_key && !reins_console_takes_as_text(console, event->key)) {
		g_free(console->pressed);
		console->pressed = reins_key_name(event->key);
		present->pressed_at = g_get_monotonic_time();
	}
	return was_typing && is_key &&
	       (reins_key_is_character(event->key) ||
		reins_keymap_gives(console->keymap, "next", event->key));
}

static const ReinsBlock *
origin(ReinsConsole *console)
{
	ReinsPresentMode *present = present_of(console);

	if (!present->in_editor)
		return NULL;
	present->next = present->current + 1;
	return current_slide(present);
}

static const char *
caption(const ReinsConsole *console)
{
	const ReinsPresentMode *present = present_of(console);

	if (console->in_past)
		return console->block->note;
	return present->current > 0 ? current_slide(present)->note : present->invitation;
}

static void
write_status(ReinsConsole *console, ReinsPen *pen)
{
	const ReinsPresentMode *present = present_of(console);
	reins_pen_printf(pen, REINS_ROLE_BAR, " %u of %u  │ ", present->current,
			 present->slides->blocks->len);
}

static void
start(ReinsConsole *console)
{
	g_autofree char *next = reins_keymap_describe(console->keymap, "next");
	g_autofree char *run = reins_keymap_describe(console->keymap, "enter");

	present_of(console)->invitation =
		g_strdup_printf("%s types the next block, and %s runs it.", next, run);
	if (console->settings->refresh == NULL)
		reins_feed_set_mode(console, "live", NULL);
}

ReinsPresentMode
reins_present_mode(const ReinsSlides *slides, gboolean shows_keys)
{
	return (ReinsPresentMode){
		.mode = { .powers = REINS_POWER_COMPUTER | REINS_POWER_ACCOUNT |
				    REINS_POWER_PRESENT |
				    (slides->rehearsal != NULL ? REINS_POWER_REHEARSAL : 0),
			  .captioned = TRUE,
			  .start = start,
			  .tick = tick,
			  .write_status = write_status,
			  .caption = caption,
			  .intercept = intercept,
			  .origin = origin },
		.slides = slides,
		.shows_keys = shows_keys,
		.next = 1,
	};
}

void
reins_present_mode_clear(ReinsPresentMode *present)
{
	g_free(present->invitation);
}

static void
type_out(ReinsConsole *console, guint number)
{
	ReinsPresentMode *present = present_of(console);

	reins_console_edit(console);
	reins_source_set(console->editor->source, "", 0);
	present->current = present->next = number;
	present->in_editor = TRUE;
	present->typed = 0;
	present->typing_since = g_get_monotonic_time();
}

static void
next(const ReinsOrder *order)
{
	const ReinsPresentMode *present = present_of(order->console);
	const guint number = present->next + present->in_editor;

	if (number <= present->slides->blocks->len)
		type_out(order->console, number);
	else
		reins_console_say(order->console, REINS_ROLE_TEXT,
				  "That was the last block. The console is yours.");
}

static void
choose_slide(const ReinsOrder *order)
{
	const GPtrArray *blocks = present_of(order->console)->slides->blocks;
	g_autoptr(ReinsListing) listing = reins_listing_new();

	for (guint i = 0; i < blocks->len; i++) {
		g_autofree char *title = reins_block_title(blocks->pdata[i]);

		reins_listing_start_clipped(listing, GUINT_TO_POINTER(i + 1));
		reins_listing_printf(listing, REINS_ROLE_FAINT, "%3u  ", i + 1);
		reins_listing_add(listing, REINS_ROLE_TEXT, title);
	}

	const guint number = GPOINTER_TO_UINT(
		reins_pick(order->console, &(ReinsPicker){ .title = "Go to", .listing = listing }));
	if (number > 0)
		type_out(order->console, number);
}

static ReinsBlock *
load_rehearsed(ReinsConsole *console)
{
	const ReinsPresentMode *present = present_of(console);
	const ReinsBlock *slide = current_slide(present);
	g_autoptr(GError) error = NULL;

	if (slide == NULL || slide->number == 0) {
		reins_console_say(console, REINS_ROLE_WARNING,
				  "This block has no rehearsed result.");
		return NULL;
	}

	ReinsBlock *block =
		reins_recording_whole_block(present->slides->rehearsal, slide->number, &error);
	if (block == NULL)
		reins_console_complain(console, error);
	return block;
}

static void
show_rehearsed(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsPresentMode *present = present_of(console);
	g_autoptr(ReinsBlock) block = load_rehearsed(console);
	if (block == NULL)
		return;

	if (present->in_editor)
		reins_source_set(console->editor->source, "", 0);
	present->next = present->current + 1;
	present->in_editor = FALSE;
	reins_runner_stand_in(console, block);
}

static void
show_keys(const ReinsOrder *order)
{
	present_of(order->console)->shows_keys ^= TRUE;
}

static const ReinsCommand commands[] = {
	{ "next", "Space F10", "Type out the next block", next, .label = "next" },
	{ "rehearsed", "Alt-V", "Show this block's recorded result", show_rehearsed,
	  .needs = REINS_POWER_REHEARSAL, .label = "rehearsed" },
	{ "jump", "Alt-J", "Choose which block to type out", .run = choose_slide },
	{ "show-keys", NULL, "Show the keys that you press, or stop", .run = show_keys },
	{ 0 },
};

const ReinsCommandGroup reins_present_commands = {
	.title = "reins present",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_PRESENT,
	.commands = commands,
};
