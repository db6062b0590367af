/*
 * One call from a block to a vocabulary. Each runs on a worker thread of its own, so a binding is
 * plain blocking code, and a driver guards its state against calls made at the same time.
 */
#pragma once

#include "base/json.h"
#include "computer/computer.h"

typedef struct {
	ReinsComputer *computer;
	const char *name; /* as its binding has it */
	/*
	 * An object, checked against simulang/description.h and with its defaults filled in.
	 * Positional arguments are here under their names. A ref is always a string, a function is
	 * its source, and a pattern is { source, flags }.
	 */
	const cJSON *arguments;
	gpointer self;             /* the object behind the handle that was called, or NULL */
	GCancellable *cancellable; /* cancelled when the block is stopped: return promptly */
} ReinsCall;

/* Its arguments by name. One that was left out, and has no default, is @otherwise or FALSE. */
const char *reins_call_string(const ReinsCall *call, const char *name, const char *otherwise);
double reins_call_number(const ReinsCall *call, const char *name, double otherwise);
gboolean reins_call_flag(const ReinsCall *call, const char *name);

/*
 * The result, which the caller frees, or NULL for undefined. Setting @error makes the call throw
 * with its name and that message: "Page.click: no element has the ref e7".
 */
typedef cJSON *(*ReinsCallBindingFunc)(ReinsCall *call, GError **error);

/*
 * A vocabulary is an array of these that ends with { 0 }, which a file of backends/ lists. Whether
 * a call is awaited is the description's business.
 */
typedef struct {
	const char *name; /* "wait", "machine.click", "machine.browser.newtab", "Page.click" */
	ReinsCallBindingFunc run;
} ReinsCallBinding;

/*
 * A value to put anywhere in the result. It becomes a JavaScript object with the methods of @type
 * ("Page", "App", "Window", "Snapshot") and the members of @fields, such as { lineCount: 12 }.
 * Takes @fields, which may be NULL, and @object, which goes to @release, on any thread, once
 * JavaScript has dropped it and no call is using it.
 */
cJSON *reins_call_new_handle(ReinsCall *call, const char *type, gpointer object,
			     GDestroyNotify release, cJSON *fields);
/* The object behind the handle passed as the argument @name; NULL if it was left out. */
gpointer reins_call_handle_argument(ReinsCall *call, const char *name);
/* The same for @item, of an argument that is an array of handles. */
gpointer reins_call_handle_in(ReinsCall *call, const cJSON *item);

/*
 * Makes @image the block's screenshot and $lastVisualObservation. Returns its base64, which lasts
 * until the result is sent, so cJSON_CreateStringReference() can return it without a copy.
 */
const char *reins_call_attach_screenshot(ReinsCall *call, GBytes *image, const char *mime_type);
/* Gives the screenshot just attached the members of @place, such as where on the screen it is. */
void reins_call_place_screenshot(ReinsCall *call, const cJSON *place);
/* The base64 of the latest screenshot before this call, which lasts as long; or NULL. */
const char *reins_call_last_screenshot(ReinsCall *call);
/* Adds a line to the block's logs, even if the call is then cancelled. */
void reins_call_log(ReinsCall *call, const char *text);
