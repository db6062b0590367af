/* Seeded properties of the editor's buffer and of the input parser. */
#include <string.h>

#include "tests/support/sandbox.h"
#include "ui/draw/measure.h"
#include "ui/editor/buffer.h"
#include "ui/terminal/input.h"

#define ROUNDS 300

static const char *
any_of(GRand *random, const char *const *choices, gsize count)
{
	return choices[g_rand_int_range(random, 0, (gint32)count)];
}

static const char *
any_text(GRand *random)
{
	static const char *const texts[] = {
		"a",           "word ", "\n",      "\t", "日本", "é",
		"👩‍💻", "🇫🇷",    "e\u0301", "({", "",     "x\ny"
	};
	return any_of(random, texts, G_N_ELEMENTS(texts));
}

/* Does one thing to @buffer, and the same to the plain string @model. */
static void
edit(GRand *random, ReinsBuffer *buffer, GString *model)
{
	const gsize from = MIN(buffer->anchor, buffer->cursor);
	const gsize to = MAX(buffer->anchor, buffer->cursor);
	const int action = g_rand_int_range(random, 0, 4);
	const char *text = action == 0 ? any_text(random) : "k";

	if (action >= 2) {
		const ReinsMotion motion = g_rand_int_range(random, 0, REINS_MOTION_TEXT_END + 1);
		reins_buffer_move(buffer, reins_buffer_reach(buffer, buffer->cursor, motion),
				  action == 3);
		return;
	}
	if (action == 0)
		reins_buffer_insert(buffer, text);
	else
		reins_buffer_type(buffer, 'k');
	g_string_insert(g_string_erase(model, from, to - from), from, text);
	g_assert_cmpuint(buffer->cursor, ==, from + strlen(text));
}

static void
assert_sound(const ReinsBuffer *buffer)
{
	g_assert_cmpuint(MAX(buffer->cursor, buffer->anchor), <=, buffer->text->len);
	g_assert_true(g_utf8_validate(buffer->text->str, buffer->cursor, NULL));
	g_assert_true(g_utf8_validate(buffer->text->str, buffer->anchor, NULL));
}

static void
test_buffer(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < ROUNDS; round++) {
		g_autoptr(ReinsBuffer) buffer = reins_buffer_new();
		g_autoptr(GString) model = g_string_new(NULL);

		for (int i = 0; i < 100; i++) {
			edit(random, buffer, model);
			g_assert_cmpstr(buffer->text->str, ==, model->str);
			assert_sound(buffer);
		}
		while (reins_buffer_undo(buffer))
			assert_sound(buffer);
		g_assert_cmpstr(buffer->text->str, ==, "");
		while (reins_buffer_redo(buffer))
			assert_sound(buffer);
		g_assert_cmpstr(buffer->text->str, ==, model->str);
	}
}

static void
test_clusters(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	for (int round = 0; round < ROUNDS; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		const int width = g_rand_int_range(random, 8, 30);

		for (int i = 0; i < 30; i++)
			g_string_append(text, any_text(random));
		for (const char *at = text->str; *at != '\0'; at = reins_cluster_end(at))
			g_assert_true(reins_cluster_before(text->str, reins_cluster_end(at)) == at);
		for (const char *at = text->str, *end; *at != '\0'; at = end + (*end == '\n')) {
			end = reins_row_end(at, width);
			g_assert_true(end > at || *end == '\n');
			g_assert_cmpint(reins_span_width(at, end), <=, width);
		}
	}
}

/* One line for each event that @bytes make, when they come in pieces of at most @most. */
static char *
parse(GRand *random, const GString *bytes, int most)
{
	GQueue events = G_QUEUE_INIT;
	g_autoptr(ReinsInput) input = reins_input_new(&events);
	GString *told = g_string_new(NULL);
	ReinsEvent *event;

	for (gsize at = 0, length; at < bytes->len; at += length) {
		length = g_rand_int_range(random, 1, most + 1);
		length = MIN(length, bytes->len - at);
		reins_input_feed(input, bytes->str + at, length);
	}
	reins_input_flush(input);
	while ((event = g_queue_pop_head(&events)) != NULL) {
		g_autofree char *key =
			event->kind == REINS_EVENT_KEY ? reins_key_name(event->key) : NULL;

		if (event->kind == REINS_EVENT_MOUSE)
			g_string_append_printf(told, "mouse %d,%d\n", event->mouse.x,
					       event->mouse.y);
		else
			g_string_append_printf(told, "%s\n", key != NULL ? key : event->text);
		reins_event_free(event);
	}
	return g_string_free(told, FALSE);
}

static void
test_splitting(void)
{
	static const char *const meanings[][2] = {
		{ "a", "a" },
		{ "語", "語" },
		{ "\023", "Ctrl-S" },
		{ "\177", "Backspace" },
		{ "\033b", "Alt-B" },
		{ "\033Px", "Alt-P\nx" },
		{ "\033OP", "F1" },
		{ "\033[15~", "F5" },
		{ "\033[1~", "Home" },
		{ "\033[1;5D", "Ctrl-Left" },
		{ "\033[27;2;13~", "Shift-Enter" },
		{ "\033[13;5u", "Ctrl-Enter" },
		{ "\033[<0;12;7M", "mouse 11,6" },
		{ "\033[<32;-40;7M", "mouse -1,6" },
		{ "\033[?63;4c", "[?63;4c" },
		{ "\033P>|XTerm(379)\033\\", "P>|XTerm(379)" },
		{ "\033[200~\tx\033[A\033[201~", "\tx\033[A" },
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(3);

	for (int round = 0; round < ROUNDS; round++) {
		g_autoptr(GString) bytes = g_string_new(NULL);
		g_autoptr(GString) expected = g_string_new(NULL);

		for (int i = 0; i < 40; i++) {
			const int choice = g_rand_int_range(random, 0, G_N_ELEMENTS(meanings));
			g_string_append(bytes, meanings[choice][0]);
			g_string_append_printf(expected, "%s\n", meanings[choice][1]);
		}
		g_autofree char *told = parse(random, bytes, 1 + round % 20);
		g_assert_cmpstr(told, ==, expected->str);
	}
}

/* @first is followed by as much quiet as it asks for, which is short, and then by @second. */
static void
assert_last_after_quiet(const char *first, const char *second, ReinsEventKind kind)
{
	GQueue events = G_QUEUE_INIT;
	g_autoptr(ReinsInput) input = reins_input_new(&events);

	reins_input_feed(input, first, strlen(first));
	g_assert_cmpuint(reins_input_patience(input), <, 100);
	reins_input_flush(input);
	reins_input_feed(input, second, strlen(second));
	g_assert_cmpuint(events.length, ==, 2);
	g_assert_cmpuint(((ReinsEvent *)events.head->data)->key, ==,
			 REINS_ALT | (ReinsKey)first[1]);
	g_assert_cmpint(((ReinsEvent *)events.tail->data)->kind, ==, kind);
	g_queue_clear_full(&events, (GDestroyNotify)reins_event_free);
}

static void
test_alt_with_an_introducer(void)
{
	for (const char *introducer = "PO[]_"; *introducer != '\0'; introducer++)
		assert_last_after_quiet((char[]){ '\033', *introducer, '\0' }, "1",
					REINS_EVENT_KEY);
	assert_last_after_quiet("\033P", ">|XTerm(379)\033\\", REINS_EVENT_REPLY);
	assert_last_after_quiet("\033[", "?63;4c", REINS_EVENT_REPLY);
}

static void
test_noise(void)
{
	static const char *const pieces[] = { "\033", "[",    "O",    "P",    "<",          ";",
					      "9",    "~",    "u",    "M",    "\\",         "?",
					      "\r",   "\xE8", "\xAA", "\xFF", "99999999999" };
	g_autoptr(GRand) random = g_rand_new_with_seed(4);

	for (int round = 0; round < ROUNDS * 10; round++) {
		g_autoptr(GString) bytes = g_string_new(NULL);

		for (int i = 0; i < 30; i++)
			g_string_append(bytes, any_of(random, pieces, G_N_ELEMENTS(pieces)));
		g_string_append(bytes, "\001\001\033[15~");

		g_autofree char *told = parse(random, bytes, 8);
		g_assert_true(g_str_has_suffix(told, "\nF5\n"));
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/properties/buffer-follows-a-string-and-undoes", test_buffer);
	g_test_add_func("/console/properties/clusters-and-rows", test_clusters);
	g_test_add_func("/console/properties/input-however-split", test_splitting);
	g_test_add_func("/console/properties/alt-with-an-introducer", test_alt_with_an_introducer);
	g_test_add_func("/console/properties/input-recovers-from-noise", test_noise);
	return g_test_run();
}
