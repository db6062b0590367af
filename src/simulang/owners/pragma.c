#include "simulang/owners/owners.h"

#define APP                                                                                        \
	OPTIONAL("app", STRING, "its name, id, bundle id or path; the frontmost by default"),      \
		OPTIONAL("pid", AMOUNT, "its process, which wins over app")
#define WINDOW OPTIONAL("window", STRING, "a window's id")
#define ELEMENT OPTIONAL("element", STRING, "an id such as 's17:e4', which lasts 60 s at most")
#define POINT                                                                                      \
	OPTIONAL("x", NUMBER, "from the left of the screen"), OPTIONAL("y", NUMBER, "from its top")
#define MODIFIERS OPTIONAL("modifiers", STRINGS, "keys to hold: mod, ctrl, alt, shift, cmd")
#define METHOD OPTIONAL("method", STRING, "how to deliver it", .choices = "auto|ax|pointer|keys")
#define ACTIVATE OPTIONAL("activate", BOOLEAN, "ignored: the gateway never raises an app")
#define TASK_ID REQUIRED("taskId", STRING, "the task's id")
#define VALUES                                                                                     \
	OPTIONAL("inputs", STRING_MAP, "values that it may type, by name"),                        \
		OPTIONAL("secrets", STRING_MAP, "the same, for values that must not be shown"),    \
		OPTIONAL("budgets", OBJECT, "its limits",                                          \
			 MEMBERS(OPTIONAL("maxSteps", AMOUNT, "25 by default"),                    \
				 OPTIONAL("maxTimeMs", AMOUNT, "300000 by default"),               \
				 OPTIONAL("maxModelCalls", AMOUNT, "30 by default")))

#define ACTED "{ sessionId, actionId, method, physicalCursor, elapsedMs }"
#define TASK "{ id, requestId, status, steps, code, summary, question, requestedInputs, resumable }"

static const ReinsMember computer_members[] = {
	{ .name = "apps",
	  .summary = "List the running apps",
	  .returns = "[{ id, name, running, frontmost, blocked }]",
	  PARAMETERS(OPTIONAL("installed", BOOLEAN, "list the installed ones instead"),
		     OPTIONAL("query", STRING, "part of a name or an id")) },
	{ .name = "windows",
	  .summary = "List the windows, front to back; of all apps unless one is named",
	  .returns = "[{ id, appId, appName, pid, title, frame, focused, minimized, onScreen }]",
	  PARAMETERS(APP) },
	{ .name = "displays",
	  .summary = "List the displays",
	  .returns = "[{ id, frame, scale, primary }]" },
	{ .name = "inspect",
	  .summary = "Read a window's elements. The Snapshot also has Pragma's members, such as "
		     "`elements`, `app` and `truncated`, and its refs are element ids",
	  .returns = "Snapshot",
	  PARAMETERS(APP, WINDOW, OPTIONAL("query", STRING, "part of a label, value or identifier"),
		     OPTIONAL("role", STRING, "only elements of this role, such as 'textField'"),
		     OPTIONAL("maxDepth", AMOUNT, "the deepest level"),
		     OPTIONAL("maxNodes", AMOUNT, "the most to visit, up to 4000"),
		     OPTIONAL("includeOffscreen", BOOLEAN, "also what is out of sight")) },
	{ .name = "screenshot",
	  .summary = "Capture a region, a display, a window or an app; else the primary display. A "
		     "pixel is at `origin + pixel / scale` on the screen",
	  .returns = "{ id, path, width, height, origin, scale, format, bytes, data }",
	  PARAMETERS(APP, WINDOW, OPTIONAL("display", STRING, "a display's id"),
		     OPTIONAL("region", OBJECT, "a part of the screen",
			      MEMBERS(REQUIRED("x", NUMBER, "its left"),
				      REQUIRED("y", NUMBER, "its top"),
				      REQUIRED("w", AMOUNT, "its width"),
				      REQUIRED("h", AMOUNT, "its height"),
				      OPTIONAL("displayId", STRING, "its display"))),
		     OPTIONAL("format", STRING, "PNG by default", .choices = "png|jpeg"),
		     OPTIONAL("maxWidth", AMOUNT, "shrink it to this many pixels; 2560 by default"),
		     OPTIONAL("base64", BOOLEAN, "ignored: the image always comes"),
		     OPTIONAL("out", STRING, "where Pragma's computer keeps the file")) },
	{ .name = "open",
	  .summary = "Start or reuse an app, and wait for its window",
	  .returns = "{ sessionId, actionId, method, physicalCursor, elapsedMs, app, window }",
	  PARAMETERS(APP, OPTIONAL("url", STRING, "an address to open"),
		     OPTIONAL("file", STRING, "a file to open"),
		     OPTIONAL("newInstance", BOOLEAN, "start another one"),
		     OPTIONAL("waitReadyMs", AMOUNT, "how long to wait; 15000 by default"),
		     ACTIVATE) },
	{ .name = "focus",
	  .summary = "Choose the window that gets the keys, without raising it",
	  .returns = ACTED,
	  PARAMETERS(APP, WINDOW, ACTIVATE) },
	{ .name = "click",
	  .summary = "Click an element, a point of the screen, or a pixel of a screenshot",
	  .returns = ACTED,
	  PARAMETERS(APP, ELEMENT, POINT, OPTIONAL("screenshot", STRING, "a screenshot's id"),
		     OPTIONAL("imageX", NUMBER, "pixels from its left"),
		     OPTIONAL("imageY", NUMBER, "pixels from its top"),
		     OPTIONAL("button", STRING, "left by default", .choices = "left|right|middle"),
		     OPTIONAL("count", AMOUNT, "2 for a double click"), MODIFIERS, METHOD,
		     OPTIONAL("allowOutsideWindow", BOOLEAN, "on Windows, allow any point")) },
	{ .name = "type",
	  .summary = "Type into an element, or into what has the app's focus",
	  .returns = ACTED,
	  PARAMETERS(REQUIRED("text", STRING, "what to type"), APP, ELEMENT,
		     OPTIONAL("replace", BOOLEAN, "overwrite what it holds"),
		     OPTIONAL("secret", BOOLEAN, "required for a password field"),
		     OPTIONAL("submit", BOOLEAN, "press Enter afterwards"), METHOD) },
	{ .name = "key",
	  .summary = "Press keys in turn",
	  .returns = ACTED,
	  PARAMETERS(
		  REQUIRED("chords", STRINGS, "such as 'mod+s', where mod is Command or Control"),
		  APP, OPTIONAL("repeat", AMOUNT, "how many times")) },
	{ .name = "scroll",
	  .summary = "Scroll at an element, at a point, or in the middle of the window",
	  .returns = ACTED,
	  PARAMETERS(REQUIRED("direction", STRING, "which way", .choices = "up|down|left|right"),
		     APP, ELEMENT, POINT, OPTIONAL("amount", AMOUNT, "lines; 3 by default")) },
	{ .name = "move",
	  .summary = "Move the pointer",
	  .returns = ACTED,
	  PARAMETERS(APP, ELEMENT, POINT,
		     OPTIONAL("visualOnly", BOOLEAN, "move only the cursor that Pragma draws")) },
	{ .name = "drag",
	  .summary = "Drag from one place to another",
	  .returns = ACTED,
	  PARAMETERS(REQUIRED("from", STRING, "an element's id, or a point such as '310,422'"),
		     REQUIRED("to", STRING, "likewise"), APP,
		     OPTIONAL("durationMs", AMOUNT, "how long it takes"), MODIFIERS) },
	{ .name = "permissions",
	  .summary = "What the operating system lets Pragma do",
	  .returns = "{ platform, supported, accessibility, screenRecording }",
	  PARAMETERS(OPTIONAL("request", BOOLEAN, "raise macOS's prompt"),
		     OPTIONAL("permission", STRING, "for only this one",
			      .choices = "accessibility|screenRecording")) },
	{ .name = "status",
	  .summary = "The sessions, prompts and tasks of every caller",
	  .returns = "{ enabled, desktopConnected, stopped, sessions, approvals, helper, tasks }" },
	{ .name = "end",
	  .summary = "End the session: release its apps, and cancel its task",
	  .returns = "{ ended, session }",
	  PARAMETERS(OPTIONAL("session", STRING, "ignored: only one's own can be ended")) },
	{ .name = "run",
	  .summary = "Start a task, which Pragma pursues by itself",
	  .returns = TASK,
	  PARAMETERS(REQUIRED("requestId", STRING, "any name; a repeat gives the same task"),
		     REQUIRED("instruction", STRING, "the goal"),
		     OPTIONAL("app", STRING, "the app to work in"), VALUES) },
	{ .name = "task", .summary = "Read a task", .returns = TASK, PARAMETERS(TASK_ID) },
	{ .name = "resume",
	  .summary = "Continue a task that needs input, was paused, or failed and is resumable",
	  .returns = TASK,
	  PARAMETERS(TASK_ID, OPTIONAL("note", STRING, "to add to its instruction"), VALUES) },
	{ .name = "cancel",
	  .summary = "Stop a task. Nothing is undone",
	  .returns = TASK,
	  PARAMETERS(TASK_ID) },
	{ .name = "wait",
	  .summary = "Wait until a task finishes, pauses or needs input. An interrupt leaves it "
		     "running",
	  .returns = TASK,
	  PARAMETERS(REQUIRED("taskId", STRING, "the task's id", POSITIONAL)) },
	{ .name = "activity",
	  .summary = "Follow what every caller does, with `for await`",
	  .returns = "Activity",
	  .kind = REINS_MEMBER_BLOCKING },
	{ 0 },
};

const ReinsOwner reins_computer_owner = {
	.name = "computer",
	.summary =
		"The apps of a Mac or a Windows PC, through Pragma. It works only with `reins "
		"--pragma`, and has been tried only on a stand-in gateway. Each call takes a last "
		"`{ signal }`, from an `AbortController` or `AbortSignal.timeout(ms)`. A failure "
		"is a `PragmaComputerError` with `code`, `hint`, `retryable` and `details`, and "
		"nothing is retried for you",
	.members = computer_members,
};

static const ReinsMember client_members[] = {
	{ .name = "computer",
	  .summary = "The same as `computer`",
	  .returns = "computer",
	  .kind = REINS_MEMBER_FIELD },
	{ 0 },
};

const ReinsOwner reins_client_owner = {
	.name = "client",
	.summary = "Stands for the client of Pragma's SDK",
	.members = client_members,
};

static const ReinsMember activity_members[] = {
	{ .name = "next",
	  .summary = "Wait for an event: first `{ type: 'snapshot', payload }`, then deltas",
	  .returns = "{ done, value }" },
	{ .name = "return", .summary = "Stop following", .returns = "{ done }" },
	{ 0 },
};

const ReinsOwner reins_activity_owner = {
	.name = "Activity",
	.summary = "A subscription to Pragma's activity. It fails once 10,000 events lie unread",
	.is_type = TRUE,
	.members = activity_members,
};
