#include "computer/vocabulary/snapshot.h"

#include "computer/tree/lines.h"
#include "computer/tree/print.h"
#include "computer/tree/refs.h"
#include "computer/vocabulary/vocabulary.h"

#define READ_CONTEXT_LINES 5

static int
count(const ReinsCall *call, const char *name, int otherwise)
{
	return (int)MIN(reins_call_number(call, name, otherwise), G_MAXINT);
}

static cJSON *
take_string(char *text)
{
	g_autofree char *owned = text;
	return owned != NULL ? cJSON_CreateString(owned) : NULL;
}

cJSON *
reins_snapshot_new(ReinsCall *call, ReinsTree *tree)
{
	cJSON *fields = cJSON_CreateObject();
	cJSON_AddNumberToObject(fields, "lineCount", reins_tree_size(tree));
	return reins_call_new_handle(call, "Snapshot", reins_tree_ref(tree),
				     (GDestroyNotify)reins_tree_unref, fields);
}

static ReinsTree *
narrow(const ReinsCall *call, ReinsTree *tree)
{
	const ReinsTreeFilter filter = {
		.interactive = reins_call_flag(call, "interactive"),
		.compact = reins_call_flag(call, "compact"),
		.max_depth = count(call, "maxDepth", -1),
	};
	g_autoptr(ReinsTree) kept = filter.interactive || filter.compact || filter.max_depth >= 0
					    ? reins_tree_filter(tree, &filter)
					    : reins_tree_ref(tree);
	const int characters = count(call, "maxChars", -1);

	return characters >= 0 ? reins_tree_cut(kept, characters) : g_steal_pointer(&kept);
}

cJSON *
reins_snapshot_result(ReinsCall *call, ReinsTree *tree, const char *title)
{
	g_autoptr(ReinsTree) shown = narrow(call, tree);
	cJSON *result = cJSON_CreateObject();

	cJSON_AddItemToObject(result, "snapshot", reins_snapshot_new(call, shown));
	cJSON_AddItemToObject(result, "refs", reins_refs_describe(shown));
	cJSON_AddStringToObject(result, "title", title);
	return result;
}

static cJSON *
snapshot_outline(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	return take_string(reins_tree_outline(call->self));
}

static cJSON *
snapshot_grep(ReinsCall *call, GError **error)
{
	const cJSON *pattern = reins_json_member(call->arguments, "pattern");
	const ReinsGrep grep = {
		.source = reins_json_string(pattern, "source", ""),
		.flags = reins_json_string(pattern, "flags", ""),
		.context = count(call, "context", 0),
		.most = count(call, "max", G_MAXINT),
	};
	return take_string(reins_tree_grep(call->self, &grep, call->cancellable, error));
}

static cJSON *
snapshot_read(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	const int line = count(call, "line", 1);
	const gboolean is_range = reins_json_member(call->arguments, "end") != NULL;
	const gint64 context = count(call, "context", is_range ? 0 : READ_CONTEXT_LINES);

	return take_string(
		reins_tree_read(call->self, line - context, count(call, "end", line) + context));
}

const ReinsCallBinding reins_snapshot_bindings[] = {
	{ "Snapshot.outline", snapshot_outline },
	{ "Snapshot.grep", snapshot_grep },
	{ "Snapshot.read", snapshot_read },
	{ 0 },
};
