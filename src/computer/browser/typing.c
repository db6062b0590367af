/* Keys and form fields in a page. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/browser/action.h"
#include "computer/desktop/keys.h"

#define MOST_KEYED_UNITS 200 /* longer text arrives as a paste does, but for its last character */

#define KEY "Input.dispatchKeyEvent"

static char *
describe_key(const ReinsKey *key, ReinsModifiers modifiers)
{
	g_autofree char *name = reins_json_quote(key->dom_key);
	return g_strdup_printf(
		"\"key\":%s,\"code\":\"%s\",\"windowsVirtualKeyCode\":%d,\"modifiers\":%d", name,
		key->dom_code, key->virtual_key,
		modifiers | (key->shifted ? REINS_MODIFIER_SHIFT : 0));
}

/* Puts @key down, and returns the parameters that let it up. */
static char *
press(const ReinsPage *page, const ReinsKey *key, ReinsModifiers modifiers)
{
	char character[8] = "";
	if (key->character != 0 && (modifiers & ~REINS_MODIFIER_SHIFT) == 0)
		g_unichar_to_utf8(key->character, character);

	g_autofree char *text = reins_json_quote(character);
	g_autofree char *described = describe_key(key, modifiers);
	reins_cdp_post(REINS_PAGE_CDP(page), page->tab->session, KEY,
		       "\"type\":\"%s\",\"text\":%s,%s",
		       *character != '\0' ? "keyDown" : "rawKeyDown", text, described);
	return g_strconcat("\"type\":\"keyUp\",", described, NULL);
}

/* Sends the keys without a pause, and returns once the page has dealt with them all. */
static gboolean
strike(ReinsAction *action, const ReinsKey *keys, guint count, ReinsModifiers modifiers,
       GError **error)
{
	const ReinsPage *page = action->page;
	ReinsCdp *cdp = REINS_PAGE_CDP(page);

	for (guint i = 0; i < count; i++) {
		g_autofree char *release = press(page, &keys[i], modifiers);
		if (i + 1 < count)
			reins_cdp_post(cdp, page->tab->session, KEY, "%s", release);
		else if (!reins_action_deliver(
				 action,
				 reins_cdp_send(cdp, page->tab->session, KEY, "%s", release),
				 error))
			return FALSE;
	}
	return TRUE;
}

static gboolean
paste(ReinsAction *action, const char *text, gsize length, GError **error)
{
	g_autofree char *part = g_strndup(text, length);
	g_autofree char *quoted = reins_json_quote(part);
	return reins_action_deliver(action,
				    reins_cdp_send(REINS_PAGE_CDP(action->page),
						   action->page->tab->session, "Input.insertText",
						   "\"text\":%s", quoted),
				    error);
}

static void
add_key(GArray *keys, gunichar character)
{
	const ReinsKey key = reins_key_for_character(character);
	g_array_append_val(keys, key);
}

/* The text from here on is keyed. A tab is text, where its key would leave the field. */
static const char *
keyed_part(const char *text)
{
	const gboolean is_long = reins_text_utf16_length(text) > MOST_KEYED_UNITS;
	const char *start = text;

	for (const char *at = text; *at != '\0';) {
		const char *before = at;
		const gunichar character = reins_text_next(&at);
		if (character == '\t' || reins_key_for_character(character).keysym == 0 ||
		    (is_long && g_unichar_iscntrl(character)))
			start = at;
		else if (is_long)
			start = before;
	}
	return start;
}

static gboolean
enter_text(ReinsAction *action, const ReinsPageTyping *typing, gboolean erase, GError **error)
{
	g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ReinsKey));
	const char *at = keyed_part(typing->text);

	if (at > typing->text && !paste(action, typing->text, at - typing->text, error))
		return FALSE;
	if (erase && at == typing->text)
		add_key(keys, '\b');
	while (*at != '\0') {
		at += g_str_has_prefix(at, "\r\n");
		add_key(keys, reins_text_next(&at));
	}
	if (typing->submit)
		add_key(keys, '\r');
	return strike(action, (const ReinsKey *)keys->data, keys->len, 0, error);
}

/* For input that may well have started a load. */
static gboolean
finish(ReinsAction *action, GError **error)
{
	reins_action_missed(action);
	return reins_action_end(action, error);
}

/* With no ref, the focus may be in a frame. */
static gboolean
follow_focus(ReinsAction *action, GError **error)
{
	for (;;) {
		g_autoptr(cJSON) frame = reins_document_call(action->page, action->node.document,
							     error, "focusedFrame()");
		if (!cJSON_IsNumber(frame))
			return frame != NULL;

		ReinsDocument *inner = reins_document_in_frame(action->page, action->node.document,
							       frame->valueint, error);
		if (inner == NULL)
			return FALSE;
		reins_node_clear(&action->node);
		action->node.document = inner;
	}
}

static gboolean
type(ReinsAction *action, const ReinsPageTyping *typing, GError **error)
{
	g_autoptr(cJSON) field = reins_node_call(action->page, &action->node, "prepareTyping",
						 typing->clear ? "true" : "false", error);
	if (field == NULL)
		return FALSE;
	reins_action_heed(action, field);
	return enter_text(action, typing, reins_json_is_true(field, "erase"), error);
}

gboolean
reins_page_type(const ReinsPage *page, const ReinsPageTyping *typing, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	return reins_action_begin(&action, page, typing->ref, error) &&
	       (typing->ref != NULL || follow_focus(&action, error)) &&
	       type(&action, typing, error) &&
	       (typing->submit || strpbrk(typing->text, "\r\n") != NULL
			? finish
			: reins_action_end)(&action, error);
}

gboolean
reins_page_press(const ReinsPage *page, const char *chord, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	ReinsModifiers modifiers;
	ReinsKey key;

	if (!reins_chord_parse(chord, &key, &modifiers, error))
		return FALSE;
	/* Shift makes a capital, but a capital in a shortcut does not mean Shift. */
	if (modifiers != 0 && g_unichar_isalpha(key.character))
		key = reins_key_for_character(modifiers & REINS_MODIFIER_SHIFT
						      ? g_unichar_toupper(key.character)
						      : g_unichar_tolower(key.character));
	if (!reins_action_begin(&action, page, NULL, error))
		return FALSE;
	reins_action_heed(&action, NULL);
	return strike(&action, &key, 1, modifiers, error) && finish(&action, error);
}

static gboolean
toggle(ReinsAction *action, const char *quoted, GError **error)
{
	g_autoptr(GError) failure = NULL;

	if (!reins_action_click(action, &(ReinsPointing){ .gesture = *REINS_CLICKS(1) }, error))
		return FALSE;
	cJSON_Delete(
		reins_node_call(action->page, &action->node, "confirmToggled", quoted, &failure));
	if (failure == NULL || failure->domain == REINS_CDP_REFUSAL)
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&failure));
	return FALSE;
}

gboolean
reins_page_fill(const ReinsPage *page, const char *ref, const char *value, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	g_autofree char *quoted = reins_json_quote(value);
	g_autoptr(cJSON) rest = reins_action_begin(&action, page, ref, error)
					? reins_node_call(page, &action.node, "fill", quoted, error)
					: NULL;
	if (rest == NULL)
		return FALSE;

	const char *step = cJSON_GetStringValue(rest);
	if (g_strcmp0(step, "click") == 0 && !toggle(&action, quoted, error))
		return FALSE;
	if (g_strcmp0(step, "type") == 0 &&
	    !type(&action, &(ReinsPageTyping){ .text = value, .clear = TRUE }, error))
		return FALSE;
	return finish(&action, error);
}

gboolean
reins_page_select(const ReinsPage *page, const char *ref, const cJSON *values, GError **error)
{
	g_auto(ReinsAction) action = { 0 };
	g_autofree char *wanted = reins_json_print(values);
	g_autoptr(cJSON) done =
		reins_action_begin(&action, page, ref, error)
			? reins_node_call(page, &action.node, "select", wanted, error)
			: NULL;
	return done != NULL && finish(&action, error);
}
