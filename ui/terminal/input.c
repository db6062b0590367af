#include "ui/terminal/input.h"

#include <string.h>

#include "base/text.h"

#define ESC '\033'
#define PASTE_START "[200~"
#define PASTE_END "\033[201~"
#define LONGEST_SEQUENCE 4096

#define ESCAPE_PATIENCE_MS 35
#define SEQUENCE_PATIENCE_MS 5000
#define PASTE_PATIENCE_MS 10000

typedef enum {
	MODE_KEYS,
	MODE_PASTE,
	MODE_BURST, /* lines that came faster than typing, from a terminal that marks no paste */
} Mode;

struct ReinsInput {
	GQueue *events;
	GString *pending;
	Mode mode;
	gsize searched; /* of pending, for the end of a paste */
	char orphan[3]; /* what was last taken for a key, but may have begun a slow reply */
};

void
reins_event_free(ReinsEvent *event)
{
	g_free(event->text);
	g_free(event);
}

static void
emit(const ReinsInput *input, ReinsEvent event)
{
	g_queue_push_tail(input->events, g_memdup2(&event, sizeof event));
}

static void
emit_key(const ReinsInput *input, ReinsKey key)
{
	if ((key & REINS_KEY_MASK) != 0)
		emit(input, (ReinsEvent){ .kind = REINS_EVENT_KEY, .key = key });
}

static void
emit_paste(const ReinsInput *input, const char *bytes, gsize length)
{
	char *text = reins_text_from_bytes(bytes, length);
	char *out = text;

	for (const char *at = text; *at != '\0'; at++) {
		if (*at != '\r')
			*out++ = *at;
		else if (at[1] != '\n')
			*out++ = '\n';
	}
	*out = '\0';
	emit(input, (ReinsEvent){ .kind = REINS_EVENT_PASTE, .text = text });
}

static ReinsKey
key_of_character(gunichar character)
{
	switch (character) {
	case '\r':
		return REINS_KEY_ENTER;
	case '\t':
		return REINS_KEY_TAB;
	case ESC:
		return REINS_KEY_ESCAPE;
	case '\b':
	case 0x7F:
		return REINS_KEY_BACKSPACE;
	case '\0':
		return REINS_CTRL | ' ';
	default:
		if (character < ' ')
			return REINS_CTRL | (ReinsKey)g_ascii_tolower((char)(character + '@'));
		return g_unichar_validate(character) ? character : 0;
	}
}

static ReinsKey
key_of_letter(char letter)
{
	if (letter >= 'A' && letter <= 'D')
		return REINS_KEY_UP + (letter - 'A');
	if (letter >= 'P' && letter <= 'S')
		return REINS_KEY_F1 + (letter - 'P');
	if (letter == 'Z')
		return REINS_SHIFT | REINS_KEY_TAB;
	return letter == 'H' ? REINS_KEY_HOME : letter == 'F' ? REINS_KEY_END : 0;
}

static ReinsKey
key_of_number(guint number)
{
	static const ReinsKey editing[] = {
		0,
		REINS_KEY_HOME,
		REINS_KEY_INSERT,
		REINS_KEY_DELETE,
		REINS_KEY_END,
		REINS_KEY_PAGE_UP,
		REINS_KEY_PAGE_DOWN,
		REINS_KEY_HOME,
		REINS_KEY_END,
	};
	static const guint function[] = { 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24 };

	for (guint i = 0; i < G_N_ELEMENTS(function); i++) {
		if (function[i] == number)
			return REINS_KEY_F1 + i;
	}
	return number < G_N_ELEMENTS(editing) ? editing[number] : 0;
}

static ReinsKey
modified(ReinsKey key, guint parameter)
{
	key |= (parameter > 0 ? (parameter - 1) & 7 : 0) << REINS_MODIFIER_SHIFT;
	return (key & REINS_KEY_MASK) < REINS_KEY_ENTER ? key & ~REINS_SHIFT : key;
}

static void
emit_mouse(const ReinsInput *input, const guint numbers[3], gboolean released)
{
	const guint code = numbers[0];
	ReinsMouse mouse = { .button = (int)(code & 3),
			     .x = (int)numbers[1] - 1,
			     .y = (int)numbers[2] - 1 };

	if (code >= 128 || (code & 3) == 3 || (code & 66) == 66)
		return;
	if (code & 64)
		mouse.action = code & 1 ? REINS_MOUSE_WHEEL_DOWN : REINS_MOUSE_WHEEL_UP;
	else if (released)
		mouse.action = REINS_MOUSE_RELEASE;
	else
		mouse.action = code & 32 ? REINS_MOUSE_DRAG : REINS_MOUSE_PRESS;
	emit(input, (ReinsEvent){ .kind = REINS_EVENT_MOUSE, .mouse = mouse });
}

/* @body runs from the [ to the final byte. */
static void
emit_control_sequence(ReinsInput *input, const char *body)
{
	const char final = body[strlen(body) - 1];
	const char *at = body + 1 + (body[1] == '<');
	guint numbers[3] = { 0 };

	for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
		char *end;
		/* A drag past the window's edge may be reported at a place below zero. */
		const gint64 number = g_ascii_strtoll(at, &end, 10);

		numbers[i] = CLAMP(number, 0, 0x110000);
		at = end + (*end == ';');
	}

	if (g_str_equal(body, PASTE_START))
		input->mode = MODE_PASTE;
	else if (body[1] == '<')
		emit_mouse(input, numbers, final == 'm');
	else if (body[1] == '?' || body[1] == '>' || strchr("tnIO", final) != NULL)
		emit(input, (ReinsEvent){ .kind = REINS_EVENT_REPLY, .text = g_strdup(body) });
	else if (final == '~' && numbers[0] == 27)
		emit_key(input, modified(key_of_character(numbers[2]), numbers[1]));
	else if (final == '~')
		emit_key(input, modified(key_of_number(numbers[0]), numbers[1]));
	else if (final == 'u')
		emit_key(input, modified(key_of_character(numbers[0]), numbers[1]));
	else
		emit_key(input, modified(key_of_letter(final), numbers[1]));
}

/* Each take_ function returns how many bytes it used, or 0 if it needs more. */

static gsize
take_character(const ReinsInput *input, const char *bytes, gsize length, ReinsKey held)
{
	if ((guchar)bytes[0] < 0x80) {
		emit_key(input, held | key_of_character(bytes[0]));
		return 1;
	}

	const gsize needed = g_utf8_next_char(bytes) - bytes;
	for (gsize i = 1; i < needed; i++) {
		if (i == length)
			return 0;
		if ((bytes[i] & 0xC0) != 0x80)
			return i;
	}
	emit_key(input, held | key_of_character(g_utf8_get_char_validated(bytes, needed)));
	return needed;
}

static gsize
take_control_sequence(ReinsInput *input, const char *bytes, gsize length)
{
	/* The Linux console's F1 to F5. */
	if (bytes[2] == '[') {
		if (bytes[3] >= 'A' && bytes[3] <= 'E')
			emit_key(input, REINS_KEY_F1 + (bytes[3] - 'A'));
		return length > 3 ? 4 : 0;
	}
	for (gsize i = 2; i < length; i++) {
		if (bytes[i] < ' ' || bytes[i] > '~' || i > LONGEST_SEQUENCE)
			return i;
		if (bytes[i] >= '@') {
			g_autofree char *body = g_strndup(bytes + 1, i);
			emit_control_sequence(input, body);
			return i + 1;
		}
	}
	return 0;
}

static gsize
take_string(const ReinsInput *input, const char *bytes, gsize length)
{
	for (gsize i = 2; i < length; i++) {
		if (bytes[i] == ESC && i + 1 == length)
			break;
		if (bytes[i] == '\a' || (bytes[i] == ESC && bytes[i + 1] == '\\')) {
			emit(input, (ReinsEvent){ .kind = REINS_EVENT_REPLY,
						  .text = g_strndup(bytes + 1, i - 1) });
			return i + (bytes[i] == ESC ? 2 : 1);
		}
		if ((guchar)bytes[i] < ' ' || i > LONGEST_SEQUENCE)
			return i;
	}
	return 0;
}

/* Whether @next, after ESC and @introducer, starts something that a terminal sends. */
static gboolean
opens_sequence(char introducer, char next)
{
	switch (introducer) {
	case '[':
		return next == '?' || next == '<' || g_ascii_isdigit(next);
	case ']':
		return g_ascii_isdigit(next);
	case 'P':
		return next == '>' || next == '0' || next == '1';
	default:
		return introducer == '_' && next == 'G';
	}
}

static gsize
take_event(ReinsInput *input, const char *bytes, gsize length)
{
	if (bytes[0] != ESC)
		return take_character(input, bytes, length, 0);
	if (length == 1)
		return 0;

	switch (bytes[1]) {
	case '[':
		return length > 2 ? take_control_sequence(input, bytes, length) : 0;
	case 'O':
		if (length > 2)
			emit_key(input,
				 bytes[2] == 'M' ? REINS_KEY_ENTER : key_of_letter(bytes[2]));
		return length > 2 ? 3 : 0;
	case 'P':
	case '_':
	case ']':
		if (length == 2 || opens_sequence(bytes[1], bytes[2]))
			return take_string(input, bytes, length);
		emit_key(input, REINS_ALT | (ReinsKey)bytes[1]);
		return 2;
	case ESC:
		emit_key(input, REINS_KEY_ESCAPE);
		return 1;
	default: {
		const gsize taken = take_character(input, bytes + 1, length - 1, REINS_ALT);
		return taken > 0 ? taken + 1 : 0;
	}
	}
}

static gsize
take_paste(ReinsInput *input, const char *bytes, gsize length)
{
	const char *mark = input->mode == MODE_PASTE ? PASTE_END : "\033";
	const char *end =
		memmem(bytes + input->searched, length - input->searched, mark, strlen(mark));

	if (end == NULL) {
		input->searched = length - MIN(length, strlen(mark));
		return 0;
	}
	emit_paste(input, bytes, end - bytes);

	const gsize taken = end - bytes + (input->mode == MODE_PASTE ? strlen(mark) : 0);
	input->mode = MODE_KEYS;
	input->searched = 0;
	return taken;
}

/* Nobody types a line end and the text after it between two reads. */
static gboolean
is_burst(const char *bytes, gsize length)
{
	gboolean line_ended = FALSE;

	for (gsize i = 0; i < length; i++) {
		if (bytes[i] == '\r' || bytes[i] == '\n')
			line_ended = TRUE;
		else if (g_ascii_iscntrl(bytes[i]) && bytes[i] != '\t')
			return FALSE;
		else if (line_ended)
			return TRUE;
	}
	return FALSE;
}

/* A person's next key comes alone. */
static gboolean
continues_orphan(const char *orphan, const char *bytes, gsize length)
{
	if (orphan[0] == '\0' || length < 2)
		return FALSE;
	return orphan[1] != '\0' ? opens_sequence(orphan[1], bytes[0])
				 : opens_sequence(bytes[0], bytes[1]);
}

/* Esc, or Alt with a character that also introduces sequences. */
static gboolean
could_be_a_key(const GString *pending)
{
	return pending->str[0] == ESC && pending->len <= 2 && g_str_is_ascii(pending->str);
}

void
reins_input_feed(ReinsInput *input, const char *bytes, gsize length)
{
	GString *pending = input->pending;
	gsize used = 0;

	if (continues_orphan(input->orphan, bytes, length))
		g_string_append(pending, input->orphan);
	input->orphan[0] = '\0';
	if (input->mode == MODE_KEYS && pending->len == 0 && is_burst(bytes, length))
		input->mode = MODE_BURST;

	g_string_append_len(pending, bytes, length);
	while (used < pending->len) {
		const gsize taken = (input->mode == MODE_KEYS ? take_event : take_paste)(
			input, pending->str + used, pending->len - used);
		if (taken == 0)
			break;
		used += taken;
	}
	g_string_erase(pending, 0, used);
}

guint
reins_input_patience(const ReinsInput *input)
{
	if (input->mode == MODE_PASTE)
		return PASTE_PATIENCE_MS;
	if (input->mode == MODE_BURST || could_be_a_key(input->pending))
		return ESCAPE_PATIENCE_MS;
	return input->pending->len > 0 ? SEQUENCE_PATIENCE_MS : 0;
}

void
reins_input_flush(ReinsInput *input)
{
	if (input->mode != MODE_KEYS) {
		emit_paste(input, input->pending->str, input->pending->len);
	} else if (could_be_a_key(input->pending)) {
		const ReinsKey second = (ReinsKey)input->pending->str[1];

		emit_key(input, second != 0 ? REINS_ALT | second : REINS_KEY_ESCAPE);
		g_strlcpy(input->orphan, input->pending->str, sizeof input->orphan);
	}
	g_string_truncate(input->pending, 0);
	input->mode = MODE_KEYS;
	input->searched = 0;
}

ReinsInput *
reins_input_new(GQueue *events)
{
	ReinsInput *input = g_new(ReinsInput, 1);
	*input = (ReinsInput){ .events = events, .pending = g_string_new(NULL) };
	return input;
}

void
reins_input_free(ReinsInput *input)
{
	g_string_free(input->pending, TRUE);
	g_free(input);
}
