#include "tests/terminal/puppet.h"

#include <string.h>

#define ESC '\033'
#define PASSTHROUGH "\033Ptmux;"
#define LEAVE_SECOND_SCREEN "\033[?1049l"
/* A link that the test has neglected for longer does not make up for it. */
#define LONGEST_LAPSE (10 * G_TIME_SPAN_MILLISECOND)

/* Of the sequence or run of text that @bytes start with; 0 if it is unfinished. */
static gsize
token_length(const char *bytes, gsize length)
{
	if (bytes[0] != ESC)
		return strchrnul(bytes, ESC) - bytes;
	if (length < 2 || strchr("[P_", bytes[1]) == NULL)
		return length < 2 ? 0 : 2;

	for (gsize i = 2; i < length; i++) {
		if (bytes[1] == '[' && bytes[i] >= '@')
			return i + 1;
		if (bytes[i] == ESC && bytes[++i] == '\\')
			return i + 1;
	}
	return 0;
}

static gboolean
answer(Puppet *puppet, const char *token)
{
	const Script *script = &puppet->script;
	const char *const dialogue[][2] = {
		{ "\033[c", script->attributes },
		{ "\033[?1;1;0S", script->registers },
		{ "\033[?2;1;0S", script->largest },
		{ "\033[16t", script->cell },
		{ "\033[>0q", script->name },
		{ "\033_Gi=31,", script->kitty },
		{ "\033P$qm", script->colour },
		{ "\033[?1016$p", NULL },
		{ "\033[5n", script->ignores_marks ? NULL : "\033[0n" },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(dialogue); i++) {
		const char *reply = dialogue[i][1] != NULL ? dialogue[i][1] : "";

		if (!g_str_has_prefix(token, dialogue[i][0]))
			continue;
		if (puppet->unsaid != NULL)
			g_string_append(puppet->unsaid, reply);
		else
			screen_send(puppet->screen, reply);
		return TRUE;
	}
	return FALSE;
}

static void
play(const Puppet *puppet, const char *token)
{
	g_autoptr(GString) plain = g_string_new(token);

	if (g_str_has_prefix(token, PASSTHROUGH))
		g_string_replace(g_string_erase(plain, 0, strlen(PASSTHROUGH)), "\033\033", "\033",
				 0);

	g_autoptr(GBytes) bytes = g_bytes_new_static(plain->str, plain->len);
	playback_feed(puppet->playback, bytes);
}

static void
take(Puppet *puppet, const char *token, gsize length)
{
	if (answer(puppet, token))
		return;
	if (token[0] == ESC && (token[1] == 'P' || token[1] == '_')) {
		puppet->picture_bytes += length;
		puppet->longest_picture = MAX(puppet->longest_picture, length);
		/* Playback takes a kitty picture only with all its chunks. */
		if (token[1] == 'P')
			play(puppet, token);
		return;
	}
	if (token[0] == ESC && token[length - 1] == 'H')
		play(puppet, token);
	else if (g_str_equal(token, LEAVE_SECOND_SCREEN))
		play(puppet, "\033[H");
	screen_show(puppet->screen, token, length);
}

static gsize
carry(Puppet *puppet)
{
	const gint64 rate = (gint64)puppet->script.bytes_per_second;
	const gint64 now = g_get_monotonic_time();

	if (rate == 0)
		return puppet->link->len;

	const gint64 since = MAX(puppet->link_free_at, now - LONGEST_LAPSE);
	const gint64 count = MIN((gint64)puppet->link->len, (now - since) * rate / G_USEC_PER_SEC);
	puppet->link_free_at = since + count * G_USEC_PER_SEC / rate;
	return count;
}

/* Like ssh, the link takes at once all that is written, however far behind it is. */
static gboolean
on_written(const char *bytes, gsize length, gpointer data)
{
	Puppet *puppet = data;
	GString *unparsed = puppet->unparsed;
	gsize used = 0;

	if (puppet->link->len == 0)
		puppet->link_free_at = g_get_monotonic_time();
	g_string_append_len(puppet->link, bytes, (gssize)length);
	puppet->most_delayed = MAX(puppet->most_delayed, puppet->link->len);

	const gssize carried = (gssize)carry(puppet);
	g_string_append_len(unparsed, puppet->link->str, carried);
	g_string_erase(puppet->link, 0, carried);

	for (gsize size; (size = token_length(unparsed->str + used, unparsed->len - used)) > 0;
	     used += size) {
		g_autofree char *token = g_strndup(unparsed->str + used, size);
		take(puppet, token, size);
	}
	g_string_erase(unparsed, 0, (gssize)used);

	/* The text is in view while a picture is on its way, so the cursor is left with the text.
	 */
	if (g_str_has_prefix(unparsed->str, "\033P"))
		screen_show(puppet->screen, "\0338", 2);
	return puppet->link->len > 0;
}

Puppet *
puppet_start(const Script *script, int columns, int rows, const char *const *argv)
{
	Puppet *puppet = g_new(Puppet, 1);

	*puppet = (Puppet){
		.script = *script,
		.playback = playback_new(columns * 10, rows * 20, 10, 20),
		.unsaid = script->late ? g_string_new(NULL) : NULL,
		.link = g_string_new(NULL),
		.unparsed = g_string_new(NULL),
	};
	puppet->screen = screen_start(columns, rows, argv);
	screen_tap(puppet->screen, on_written, puppet);
	return puppet;
}

void
puppet_free(Puppet *puppet)
{
	screen_free(puppet->screen);
	playback_free(puppet->playback);
	if (puppet->unsaid != NULL)
		g_string_free(puppet->unsaid, TRUE);
	g_string_free(puppet->link, TRUE);
	g_string_free(puppet->unparsed, TRUE);
	g_free(puppet);
}
