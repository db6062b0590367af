#include "simulang/owners/owners.h"

static const ReinsMember members[] = {
	{ .name = "machine",
	  .summary = "The leased computer",
	  .returns = "machine",
	  .kind = REINS_MEMBER_OBJECT },
	{ .name = "computer",
	  .summary = "The computer behind Pragma's gateway",
	  .returns = "computer",
	  .kind = REINS_MEMBER_OBJECT,
	  PRAGMA_ONLY },
	{ .name = "client",
	  .summary = "Has computer, as the client of Pragma's SDK does",
	  .returns = "client",
	  .kind = REINS_MEMBER_OBJECT,
	  PRAGMA_ONLY },
	{ .name = "wait",
	  .summary = "Sleep",
	  PARAMETERS(REQUIRED("waitTime", AMOUNT, "how long"),
		     OPTIONAL("unit", STRING, "seconds or milliseconds", .choices = "s|ms",
			      .fallback = "\"s\"")) },
	{ .name = "callLLM",
	  .summary = "Ask a model",
	  .returns = "string",
	  .model = REINS_MODEL_ALWAYS,
	  PARAMETERS(REQUIRED("prompt", STRING, "the question"),
		     OPTIONAL("context", OBJECT, "what it is about",
			      MEMBERS(OPTIONAL("text", STRING, "text, or a Snapshot"),
				      OPTIONAL("imageBase64", STRING, "a JPEG or PNG")))) },
	{ .name = "showMessageToUser",
	  .summary = "Add \"[message] ...\" to the logs",
	  .kind = REINS_MEMBER_BLOCKING,
	  PARAMETERS(REQUIRED("message", STRING, "the text")) },
	{ .name = "$lastVisualObservation",
	  .summary = "The latest screenshot, in base64",
	  .returns = "string",
	  .kind = REINS_MEMBER_GETTER },
	{ .name = "$lastAccessibilityObservation",
	  .summary = "The latest Snapshot",
	  .returns = "Snapshot",
	  .kind = REINS_MEMBER_FIELD },
	{ .name = "$lastExec",
	  .summary = "What machine.exec last returned",
	  .returns = "{ stdout, stderr, exitCode, timedOut }",
	  .kind = REINS_MEMBER_FIELD },
	{ 0 },
};

const ReinsOwner reins_globals_owner = {
	.name = "",
	.summary = "Names that every block has",
	.members = members,
	.more = &reins_pro_owner,
};

#define NO_PERSON "nobody is asked anything while a block runs"
#define NO_INTEGRATIONS "it has no integrations; drive the site with machine.browser"
#define NOT_NODE "a block is plain JavaScript; use machine.exec, readFile and writeToFile"
#define NOT_A_PAGE "a block does not run in a page; use a Page's evaluate({ fn })"

const ReinsAbsentName reins_absent_names[] = {
	{ "sai", "the sai.* calls belong to Sai's agent; use machine.*" },
	{ "askUser", NO_PERSON },
	{ "askChoice", NO_PERSON },
	{ "requestApproval", NO_PERSON },
	{ "generateImage", "it belongs to Sai's agent" },
	{ "google", NO_INTEGRATIONS },
	{ "slack", NO_INTEGRATIONS },
	{ "browser", "write machine.browser" },
	{ "require", NOT_NODE },
	{ "process", NOT_NODE },
	{ "fetch", "use curl through machine.exec, or fetch inside a Page's evaluate({ fn })" },
	{ "document", NOT_A_PAGE },
	{ "window", NOT_A_PAGE },
	{ 0 },
};
