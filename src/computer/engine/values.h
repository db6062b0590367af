/* JavaScriptCore's C interface, and values on their way through it. */
#pragma once

#include <JavaScriptCore/JavaScript.h>
#include <glib.h>

/* The library exports these, but installs no header for them. */
void JSContextGroupSetExecutionTimeLimit(JSContextGroupRef group, double seconds,
					 bool (*should_stop)(JSContextRef, void *), void *data);
void JSGlobalContextSetUnhandledRejectionCallback(JSGlobalContextRef context, JSObjectRef function,
						  JSValueRef *exception);
void JSReportExtraMemoryCost(JSContextRef context, size_t bytes);

typedef struct OpaqueJSString JSString;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JSString, JSStringRelease)

/* To and from text (base/text.h). The caller frees strings. */
JSString *reins_js_string(const char *text);
JSValueRef reins_js_from_text(JSContextRef context, const char *text);
char *reins_js_to_text(JSContextRef context, JSValueRef value);

/* Quicker, for JSON, which holds no NUL and no lone surrogate. */
JSValueRef reins_js_parse(JSContextRef context, const char *json);
char *reins_js_to_utf8(JSContextRef context, JSValueRef value);

JSValueRef reins_js_get(JSContextRef context, JSValueRef object, const char *name);
void reins_js_set(JSContextRef context, JSObjectRef object, const char *name, JSValueRef value);
/* NULL if it threw; then *@exception, if asked for, is set. @url is what stacks call it. */
JSValueRef reins_js_evaluate(JSContextRef context, const char *code, const char *url,
			     JSValueRef *exception);
