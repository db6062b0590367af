#include "computer/engine/values.h"

#include "base/text.h"

JSString *
reins_js_string(const char *text)
{
	if (g_utf8_validate(text, -1, NULL))
		return JSStringCreateWithUTF8CString(text);

	gsize length;
	g_autofree guint16 *units = reins_text_to_utf16(text, &length);
	return JSStringCreateWithCharacters(units, length);
}

JSValueRef
reins_js_from_text(JSContextRef context, const char *text)
{
	g_autoptr(JSString) string = reins_js_string(text);
	return JSValueMakeString(context, string);
}

char *
reins_js_to_text(JSContextRef context, JSValueRef value)
{
	g_autoptr(JSString) string = JSValueToStringCopy(context, value, NULL);

	if (string == NULL)
		return g_strdup("");
	return reins_text_from_utf16(JSStringGetCharactersPtr(string), JSStringGetLength(string));
}

JSValueRef
reins_js_parse(JSContextRef context, const char *json)
{
	g_autoptr(JSString) string = JSStringCreateWithUTF8CString(json);
	const JSValueRef value = JSValueMakeFromJSONString(context, string);

	return value != NULL ? value : JSValueMakeNull(context);
}

char *
reins_js_to_utf8(JSContextRef context, JSValueRef value)
{
	g_autoptr(JSString) string = JSValueToStringCopy(context, value, NULL);
	if (string == NULL)
		return g_strdup("");

	const gsize size = JSStringGetMaximumUTF8CStringSize(string);
	char *utf8 = g_malloc(size);
	JSStringGetUTF8CString(string, utf8, size);
	return utf8;
}

JSValueRef
reins_js_get(JSContextRef context, JSValueRef object, const char *name)
{
	g_autoptr(JSString) key = reins_js_string(name);
	return JSObjectGetProperty(context, (JSObjectRef)object, key, NULL);
}

void
reins_js_set(JSContextRef context, JSObjectRef object, const char *name, JSValueRef value)
{
	g_autoptr(JSString) key = reins_js_string(name);
	JSObjectSetProperty(context, object, key, value, kJSPropertyAttributeNone, NULL);
}

JSValueRef
reins_js_evaluate(JSContextRef context, const char *code, const char *url, JSValueRef *exception)
{
	g_autoptr(JSString) script = reins_js_string(code);
	g_autoptr(JSString) name = reins_js_string(url);

	return JSEvaluateScript(context, script, NULL, name, 1, exception);
}
