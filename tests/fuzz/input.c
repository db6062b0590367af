/* A terminal's bytes make the same events however they are split, and any reply can be heard. */
#include "ui/terminal/input.h"

#include "tests/fuzz/fuzz.h"
#include "ui/terminal/probe.h"

static void
tell(GString *told, const ReinsEvent *event, ReinsProbe *probe)
{
	g_autofree char *key = event->kind == REINS_EVENT_KEY ? reins_key_name(event->key) : NULL;

	if (event->kind == REINS_EVENT_MOUSE)
		g_string_append_printf(told, "%d,%d\n", event->mouse.x, event->mouse.y);
	else
		g_string_append_printf(told, "%s\n", key != NULL ? key : event->text);
	if (event->kind == REINS_EVENT_REPLY)
		reins_probe_hear(probe, event->text);
}

static char *
parse(const char *bytes, gsize length, gsize step, ReinsProbe *probe)
{
	GQueue events = G_QUEUE_INIT;
	g_autoptr(ReinsInput) input = reins_input_new(&events);
	GString *told = g_string_new(NULL);

	for (gsize at = 0; at < length; at += step)
		reins_input_feed(input, bytes + at, MIN(step, length - at));
	reins_input_flush(input);
	while (!g_queue_is_empty(&events)) {
		g_autoptr(ReinsEvent) event = g_queue_pop_head(&events);
		tell(told, event, probe);
	}
	return g_string_free(told, FALSE);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	ReinsProbe probe = { .utf8 = TRUE, .colours = 256 };
	/* Lines that come in one piece are taken for a paste, unless a control key leads them. */
	g_autoptr(GString) led =
		g_string_append_len(g_string_new("\001"), (const char *)data, size);
	g_autofree char *whole = parse(led->str, led->len, led->len, &probe);
	g_autofree char *split = parse(led->str, led->len, 1, &probe);
	g_autofree char *text = reins_text_from_bytes(data, size);

	g_assert_cmpstr(whole, ==, split);
	g_free(parse((const char *)data, size, 1 + size % 16, &probe));
	reins_probe_canvas(&probe, 1, 1, 300, 1000);
	reins_probe_hear_tmux(&probe, text);
	reins_probe_canvas(&probe, 1, 1, 300, 1000);
	return 0;
}
