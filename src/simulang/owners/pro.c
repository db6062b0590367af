#include "simulang/owners/owners.h"

/* clang-format off */
#define CALL(word, ...) { .name = word, .kind = REINS_MEMBER_BLOCKING, LOCAL_ONLY, .summary = __VA_ARGS__ }
#define FIELD(word, type, text) { .name = (word), .summary = (text), .returns = (type), .kind = REINS_MEMBER_FIELD, LOCAL_ONLY }
#define WORD(word, ...) OPTIONAL(word, STRING, __VA_ARGS__)
#define ELEMENT(word, ...) OPTIONAL(word, HANDLE, __VA_ARGS__, .handle_type = "UIElement")
/* clang-format on */

#define WAIT_TIME OPTIONAL("waitTime", AMOUNT, "seconds to wait afterwards", .fallback = "0")
#define WAITS FLAG("waitForLoadComplete", "afterwards, wait for the page to load"), WAIT_TIME
#define RELATION                                                                                   \
	WORD("spatialRelation",                                                                    \
	     "where it is from the anchor: any of closest, furthest, above, right, below, "        \
	     "left, contains, containedIn, sameRow and sameColumn, with commas between")
#define TARGET                                                                                     \
	WORD("mode",                                                                               \
	     "'' goes by the elements; the others by the screen, and by the description alone",    \
	     .choices = "|textAndScreenshot|vision"),                                              \
		ELEMENT("element", "the target itself"), RELATION,                                 \
		WORD("anchorConcept", "describes the anchor"),                                     \
		WORD("prior", "among look-alikes, the one furthest this way",                      \
		     .choices = "none|left|right|top|bottom|", .fallback = "\"none\""),            \
		FLAG("includeInvisible", "also search what is scrolled out of view"), WAITS
#define SEARCH                                                                                     \
	WORD("elementOverallDescription", "describes it"),                                         \
		OPTIONAL("threshold", AMOUNT, "the likeness to exceed, up to 1",                   \
			 .fallback = "0.75"),                                                      \
		ELEMENT("root", "search only inside this"), RELATION,                              \
		WORD("anchorRole", "the anchors' role"),                                           \
		WORD("anchorOverallDescription", "describes the anchor"),                          \
		OPTIONAL("anchorElements", HANDLES, "the anchors themselves",                      \
			 .handle_type = "UIElement"),                                              \
		OPTIONAL("horizontalRank", NUMBER, "take the nth from the left"),                  \
		OPTIONAL("verticalRank", NUMBER, "take the nth from the top")
#define PICTURED ELEMENT("element", "what to capture, rather than the whole screen")
#define CELL REQUIRED("cell", HANDLE, "a table's cell", .handle_type = "UIElement")
#define SHEET_CELL REQUIRED("cell", STRING, "its label, such as 'C7'")
#define CONCEPTS REQUIRED("concepts", STRINGS, "what to look for")

#define BY_SNAPSHOT "await page.snapshot()"
#define BY_EVALUATE "await page.evaluate({ fn })"
#define BY_TYPING "await page.type({ ref, text, submit })"

static const ReinsMember members[] = {
	CALL("Act", "Have a model carry out a task, a step at a time", .returns = "string",
	     .model = REINS_MODEL_ALWAYS, .on_sai = "await callLLM({ prompt, context })",
	     PARAMETERS(
		     REQUIRED("task", STRING, "what to do, in plain words"),
		     OPTIONAL("maxSteps", AMOUNT, "the most actions to take", .fallback = "100"))),
	CALL("Open", "Start or raise an app, or open an address in a new tab",
	     .on_sai = "await machine.open({ app, url })",
	     PARAMETERS(WORD("app", "its name"), WORD("url", "an address, which wins over app"),
			OPTIONAL("waitForLoadComplete", BOOLEAN, "wait for the page to load",
				 .fallback = "true"),
			WAIT_TIME)),
	CALL("Type", "Type into whatever has the focus", .on_sai = "await machine.type({ text })",
	     PARAMETERS(REQUIRED("text", STRING, "what to type"),
			FLAG("withReturn", "press Enter afterwards"), WAITS)),
	CALL("Shortcut", "Press one key with modifiers held",
	     .on_sai = "await machine.shortCut({ key, ctrl })",
	     PARAMETERS(REQUIRED("key", STRING, "one key"),
			FLAG("cmd", "hold the usual key for shortcuts, which here is Control"),
			FLAG("ctrl", "hold Control"), FLAG("option", "hold Alt"),
			FLAG("shift", "hold Shift"), WAIT_TIME)),
	CALL("Click", "Click what is described, in the frontmost window",
	     .model = REINS_MODEL_FALLBACK,
	     .on_sai = "await machine.click(await machine.ground({ concept }))",
	     PARAMETERS(
		     WORD("at", "a label and a role, such as 'Save button'"),
		     WORD("clickType", "which click", .choices = "left|right|doubleClick",
			  .fallback = "\"left\""),
		     FLAG("withCommand", "hold the usual key for shortcuts, which here is Control"),
		     WORD("position", "where in its frame",
			  .choices = "topleft|topcenter|topright|middleleft|center|middleright|"
				     "bottomleft|bottomcenter|bottomright|anywhere",
			  .fallback = "\"center\""),
		     TARGET)),
	CALL("Move", "Put the pointer on what is described", .model = REINS_MODEL_FALLBACK,
	     .on_sai = "await machine.move(await machine.ground({ concept }))",
	     PARAMETERS(WORD("to", "a label and a role"), TARGET)),
	CALL("Drag", "Drag from where the pointer is",
	     .on_sai = "await machine.drag({ fromX, fromY, toX, toY })",
	     PARAMETERS(WORD("to", "describes the destination"),
			ELEMENT("element", "the destination itself"),
			WORD("destinationApp", "the app that it is in, if that is another"))),
	CALL("Scroll", "Scroll what is under the pointer",
	     .on_sai = "await machine.scroll({ direction })",
	     PARAMETERS(WORD("direction", "which way", .choices = "up|down|left|right",
			     .fallback = "\"down\""),
			OPTIONAL("distance", AMOUNT, "pixels", .fallback = "200"))),

	CALL("ConceptsExist", "Whether all these things are on the screen", .returns = "boolean",
	     .model = REINS_MODEL_FALLBACK, .on_sai = "await machine.stateSatisfies({ condition })",
	     PARAMETERS(CONCEPTS)),
	CALL("WaitForConcepts",
	     "Wait up to 10 seconds for all these to show in the frontmost window",
	     .returns = "boolean", .model = REINS_MODEL_FALLBACK,
	     .on_sai = "await page.waitFor(query)", PARAMETERS(CONCEPTS)),
	CALL("pageContent", "Capture the screen, and the text of the frontmost window",
	     .returns = "{ text, imageFilePath }", .on_sai = "await machine.pageContent()"),
	CALL("ask", "Ask a model", .returns = "string", .model = REINS_MODEL_ALWAYS,
	     .on_sai = "await callLLM({ prompt, context })",
	     PARAMETERS(REQUIRED("prompt", STRING, "the question"),
			OPTIONAL("context", ONE_OR_MORE, "what it is about",
				 MEMBERS(WORD("text", "any text"),
					 WORD("imageFilePath", "a PNG or JPEG file"))))),
	CALL("Wait", "Sleep", .on_sai = "await wait({ waitTime })",
	     PARAMETERS(REQUIRED("waitTime", AMOUNT, "how long"),
			WORD("unit", "seconds or milliseconds", .choices = "s|ms",
			     .fallback = "\"s\""))),
	CALL("Respond", "Add \"[message] ...\" to the logs",
	     .on_sai = "showMessageToUser({ message })",
	     PARAMETERS(REQUIRED("message", STRING, "the text"),
			FLAG("requireConfirm", "go on only if the person at the console agrees"))),

	CALL("CopyToClipboard", "Set the clipboard",
	     .on_sai = "await machine.copyToClipboard({ text })",
	     PARAMETERS(REQUIRED("text", STRING, "what it is to hold"))),
	CALL("GetFromClipboard", "Read the clipboard", .returns = "string",
	     .on_sai = "await machine.getFromClipboard()"),
	CALL("SaveScreenshot", "Save a PNG, and give its path", .returns = "string",
	     .on_sai = "await machine.pageContent()",
	     PARAMETERS(PICTURED,
			WORD("fileName", "its name; simularSavedImage.png if there is none"),
			WORD("directory", "its folder, rather than the folder of results"))),
	CALL("ScreenshotToClipboard", "Put a PNG on the clipboard",
	     .on_sai = "await machine.pageContent()", PARAMETERS(PICTURED)),
	CALL("ReadFile", "Read a text file", .returns = "string",
	     .on_sai = "await machine.readFile({ path })",
	     PARAMETERS(REQUIRED("path", STRING, "a path, or a name in the folder of results"))),
	CALL("WriteToFile", "Append text to a file or replace the file, and give its path",
	     .returns = "string", .on_sai = "await machine.writeToFile({ text, path })",
	     PARAMETERS(REQUIRED("text", STRING, "what to write"),
			WORD("path", "a path, or a name in the folder of results",
			     .fallback = "\"SimularActionResult.txt\""),
			FLAG("overwrite", "replace what it holds"))),
	CALL("GetGoogleSheetCellValue", "What the formula bar of the open sheet shows for a cell",
	     .returns = "string", .on_sai = BY_TYPING, PARAMETERS(SHEET_CELL)),
	CALL("SetGoogleSheetCellValue", "Enter a value in a cell of the open sheet",
	     .on_sai = BY_TYPING,
	     PARAMETERS(SHEET_CELL, REQUIRED("value", STRING_OR_NUMBER, "as it would be typed"))),
	CALL("GetGoogleSheetColumns", "The letters of the columns with these headers in row 1",
	     .returns = "[string]", .on_sai = BY_TYPING,
	     PARAMETERS(REQUIRED("headers", STRINGS, "their texts"))),

	CALL("GetElements", "Find elements in the frontmost window, in view or not",
	     .returns = "[UIElement]", .on_sai = BY_SNAPSHOT,
	     PARAMETERS(OPTIONAL("elementRoles", STRINGS, "the roles that will do"), SEARCH,
			WORD("sortBy", "left to right, or top to bottom", .choices = "x|y|"),
			FLAG("useNeighborForMissingDescription",
			     "one with no description takes its nearest neighbour's"),
			WORD("returnType",
			     "the elements, their descriptions in one string or many, or a map",
			     .choices = "elementArray|string|stringArray|strToElemDict",
			     .fallback = "\"elementArray\""))),
	CALL("GetAttributeOfElement", "Find one element, and read it", .returns = "string",
	     .on_sai = "await page.find(query)",
	     PARAMETERS(WORD("elementRole", "its role"),
			WORD("attribute", "what to read",
			     .choices = "role|description|title|value|", .fallback = "\"value\""),
			SEARCH)),
	CALL("GetContent", "The text of the frontmost window, or of parts of it",
	     .returns = "string", .on_sai = BY_SNAPSHOT,
	     PARAMETERS(WORD("inConcept", "give an array, of each element like this"),
			ELEMENT("inElement", "only this"),
			WORD("format", "plain text, or the elements",
			     .choices = "flat|json|xml|xmlSlim", .fallback = "\"flat\""))),
	CALL("GetStructuredDescription", "Each element and what is in it, as XML",
	     .returns = "[string]", .on_sai = BY_SNAPSHOT,
	     PARAMETERS(REQUIRED("fromElements", HANDLES, "the elements",
				 .handle_type = "UIElement"))),

	CALL("GetCells", "The cells of a row or a column, in order", .returns = "[UIElement]",
	     .on_sai = BY_EVALUATE,
	     PARAMETERS(ELEMENT("row", "a row, or any cell of it"),
			ELEMENT("column", "a column's header, or any cell of it"))),
	CALL("GetCellValue", "The text of a cell", .returns = "string", .on_sai = BY_EVALUATE,
	     PARAMETERS(CELL)),
	CALL("GetCellLabel", "The label of a cell, such as 'D4'", .returns = "string",
	     .on_sai = BY_EVALUATE, PARAMETERS(CELL)),
	CALL("GetCellIndices", "The label of the first cell that holds each value",
	     .returns = "[string]", .on_sai = BY_EVALUATE,
	     PARAMETERS(REQUIRED("cellValues", STRINGS, "the cells' texts"))),
	CALL("GetTableColumn", "The cells beneath a header, by their labels", .returns = "object",
	     .on_sai = BY_EVALUATE,
	     PARAMETERS(WORD("header", "its text"), WORD("index", "or its label, such as 'C1'"))),
	{ 0 },
};

const ReinsOwner reins_pro_owner = {
	.name = "Simular Pro",
	.summary = "The global functions of Simular Pro's dialect. None needs `await`: each "
		   "returns once it is done",
	.members = members,
};

static const ReinsMember element_members[] = {
	FIELD("role", "string", "Its ARIA role, such as 'button'"),
	FIELD("title", "string", "Its label"),
	FIELD("description", "string", "Its label, or else the start of its text"),
	FIELD("value", "string", "What a field holds, '1' or '0' for a checkbox, or else its text"),
	FIELD("frame", "{ x, y, width, height }", "Where it is on the screen"),
	{ 0 },
};

const ReinsOwner reins_ui_element_owner = {
	.name = "UIElement",
	.summary = "An element that a Simular Pro function found. Its fields are as it was then",
	.is_type = TRUE,
	.members = element_members,
};
