#include "simulang/owners/owners.h"

static const ReinsMember members[] = {
	{ .name = "outline",
	  .summary = "The elements as Markdown, each as [Label](ref=e5)",
	  .returns = "string",
	  .kind = REINS_MEMBER_BLOCKING },
	{ .name = "grep",
	  .summary = "The numbered lines of the raw tree that match",
	  .returns = "string",
	  .kind = REINS_MEMBER_BLOCKING,
	  PARAMETERS(REQUIRED("pattern", PATTERN, "a regular expression", POSITIONAL),
		     OPTIONAL("context", AMOUNT, "lines to show around each"),
		     OPTIONAL("max", AMOUNT, "the most matches")) },
	{ .name = "read",
	  .summary = "Lines of the raw tree",
	  .returns = "string",
	  .kind = REINS_MEMBER_BLOCKING,
	  PARAMETERS(REQUIRED("line", AMOUNT, "a line's number, as grep gives it", POSITIONAL),
		     OPTIONAL("end", AMOUNT, "read on to this line", POSITIONAL, UNCONFIRMED),
		     OPTIONAL("context", AMOUNT, "lines to show around it")) },
	{ .name = "find",
	  .summary = "Search the tree by meaning",
	  .returns = "[{ line, ref, text, reason }]",
	  .model = REINS_MODEL_ALWAYS,
	  PARAMETERS(REQUIRED("query", STRING, "what to look for", POSITIONAL),
		     OPTIONAL("top", AMOUNT, "the most answers")) },
	{ .name = "lineCount",
	  .summary = "The number of lines in the raw tree",
	  .returns = "number",
	  .kind = REINS_MEMBER_FIELD,
	  UNCONFIRMED },
	{ .name = "elements",
	  .summary = "What computer.inspect found, depth first",
	  .returns = "[{ id, key, role, label, value, enabled, focused, editable, secure, actions, "
		     "frame }]",
	  .kind = REINS_MEMBER_FIELD,
	  PRAGMA_ONLY },
	{ 0 },
};

const ReinsOwner reins_snapshot_owner = {
	.name = "Snapshot",
	.summary = "The elements of a page or an app at one moment. Only the newest one's refs are "
		   "valid",
	.is_type = TRUE,
	.members = members,
};
