#include "computer/pragma/looking.h"

#include <math.h>

#include "computer/failure.h"
#include "computer/pragma/elements.h"
#include "computer/pragma/pragma.h"
#include "computer/vocabulary/snapshot.h"

/* An image must fit in one message of the gateway's, of 16 MiB. */
#define USUAL_MAX_WIDTH 2560

static cJSON *
request_screenshot(ReinsCall *call, const cJSON *fields, GError **error)
{
	g_autoptr(cJSON) request = cJSON_Duplicate(fields, TRUE);

	cJSON_DeleteItemFromObject(request, "base64");
	cJSON_AddTrueToObject(request, "base64");
	if (!cJSON_HasObjectItem(request, "maxWidth"))
		cJSON_AddNumberToObject(request, "maxWidth", USUAL_MAX_WIDTH);

	g_autoptr(cJSON) shot = reins_pragma_call(call, "screenshot", request, error);
	if (shot != NULL && *reins_json_string(shot, "base64", "") == '\0') {
		reins_failure_set(error, "badAnswer", NULL, "the gateway sent no image");
		return NULL;
	}
	return g_steal_pointer(&shot);
}

static GBytes *
decode(const cJSON *shot)
{
	gsize length;
	guchar *bytes = g_base64_decode(reins_json_string(shot, "base64", ""), &length);

	return g_bytes_new_take(bytes, length);
}

static const char *
mime_type_of(const cJSON *shot)
{
	return g_str_equal(reins_json_string(shot, "format", ""), "jpeg") ? "image/jpeg"
									  : "image/png";
}

cJSON *
reins_pragma_screenshot(ReinsCall *call, const cJSON *fields, GError **error)
{
	cJSON *shot = request_screenshot(call, fields, error);
	if (shot == NULL)
		return NULL;

	g_autoptr(GBytes) image = decode(shot);
	g_autoptr(cJSON) place = cJSON_CreateObject();
	reins_json_add_copy(place, "origin", reins_json_member(shot, "origin"));
	reins_json_add_copy(place, "scale", reins_json_member(shot, "scale"));
	if (!cJSON_HasObjectItem(fields, "region") && !cJSON_HasObjectItem(fields, "display")) {
		reins_json_add_copy(place, "app", reins_json_member(fields, "app"));
		reins_json_add_copy(place, "pid", reins_json_member(fields, "pid"));
	}
	reins_call_attach_screenshot(call, image, mime_type_of(shot));
	reins_call_place_screenshot(call, place);
	return shot;
}

cJSON *
reins_pragma_inspect(ReinsCall *call, const cJSON *fields, GError **error)
{
	g_autoptr(cJSON) snapshot = reins_pragma_call(call, "inspect", fields, error);
	if (snapshot == NULL)
		return NULL;

	g_autoptr(ReinsTree) tree = reins_tree_of_inspection(snapshot);
	cJSON *handle = reins_snapshot_new(call, tree);
	cJSON *members = cJSON_GetObjectItem(handle, "fields");
	for (cJSON *member; cJSON_IsObject(snapshot) && (member = snapshot->child) != NULL;)
		cJSON_AddItemToObject(members, member->string,
				      cJSON_DetachItemViaPointer(snapshot, member));
	return handle;
}

cJSON *
reins_pragma_whole_screen(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) displays = reins_pragma_call(call, "displays", NULL, error);
	const cJSON *display;

	cJSON_ArrayForEach (display, displays) {
		const double width = reins_json_number(reins_json_member(display, "frame"), "w", 0);
		if (!reins_json_is_true(display, "primary") || width < 1)
			continue;

		cJSON *fields = cJSON_CreateObject();
		cJSON_AddStringToObject(fields, "format", "jpeg");
		cJSON_AddNumberToObject(fields, "maxWidth", round(width));
		return fields;
	}
	if (displays != NULL)
		reins_failure_set(error, "windowNotFound", "Wake and unlock the computer",
				  "it has no display");
	return NULL;
}

GBytes *
reins_pragma_capture(ReinsComputer *computer, const char **mime_type, GCancellable *cancellable,
		     GError **error)
{
	ReinsCall call = { .computer = computer, .cancellable = cancellable };
	g_autoptr(cJSON) fields = reins_pragma_whole_screen(&call, error);
	g_autoptr(cJSON) shot = fields != NULL ? request_screenshot(&call, fields, error) : NULL;

	*mime_type = mime_type_of(shot);
	return shot != NULL ? decode(shot) : NULL;
}
