#include "simulang/guide.h"

const ReinsTopic reins_guide_opening[] = {
	{ .heading = "Blocks",
	  .text = "A block is JavaScript with top-level `await`. Its value is that of its last "
		  "expression; put a final object literal in parentheses. Variables and functions "
		  "carry over to later blocks, and `console.log` writes to the logs. Nothing asks "
		  "for approval: a block can do whatever the computer's user can.",
	  .example = "var tab = await machine.browser.newtab('https://example.org/search')\n"
		     "var box = await tab.waitFor('search field')\n"
		     "await tab.type({ ref: box.ref, text: 'bridles', submit: true })\n"
		     "var view = await tab.snapshot()\n"
		     "view.snapshot.grep('results')" },
	{ .text = "A ref, such as `e5`, names an element of the newest snapshot of one Page or "
		  "App. `machine.pageContent()`, `snapshot()` and `screenshot()` attach a "
		  "screenshot to the block's response; end such a block with a small value. A "
		  "Snapshot in a block's value arrives as its outline." },
	{ .text = "A value over 256 KB is cut and becomes a string. The logs hold 200 lines of "
		  "2,000 characters, and a block 200,000 characters." },
	{ .heading = "Marks",
	  .text = "All but Pragma's `computer` works on the local computer and over SSH. What has "
		  "no mark is documented for Sai's direct control, against which reins has not "
		  "been run. [unconfirmed] is in Simular's published types and may be missing on "
		  "Sai. [local only] is not on Sai. [model] and [may use a model] are billed on "
		  "Sai; the local computer tries labels first, and then only a model that you "
		  "have set." },
	{ 0 },
};

const ReinsTopic reins_guide_closing[] = {
	{ .heading = "Keys",
	  .text = "A key is one character or a name, in any case: enter, escape, tab, space, "
		  "backspace, delete, insert, home, end, pageUp, pageDown, printScreen, up, down, "
		  "left, right, f1 to f12. For `machine`, modifiers are separate fields, as in "
		  "`machine.shortCut({ key: 's', ctrl: true })`. On the local computer a Page's or "
		  "an App's `press` also takes a chord, such as `Control+s`. With a modifier, a "
		  "capital does not add Shift." },
	{ .heading = "The local REPL",
	  .text = "`let`, `const` and classes carry over too, and any name can be declared again; "
		  "on Sai rely on `var` alone. A final `if`, `try` or loop gives its last value, "
		  "`return` ends a block, and a final promise is awaited. In a value, a cycle, a "
		  "BigInt, NaN or a function becomes a string, and a Map or a Set an array. Past "
		  "200 lines, the middle of the logs is left out." },
	{ .text = "`setTimeout`, `setInterval`, `queueMicrotask` and the usual methods of "
		  "`console` are there. Timers and calls that nothing awaits run on after their "
		  "block. An interrupt or a time-out ends all of them, those of earlier blocks "
		  "too, and keeps the variables. If the engine dies, outgrows 2 GB or takes over "
		  "3 seconds to stop, it is restarted without them, and the response says so." },
	{ .heading = "Local commands and files",
	  .text = "`machine.exec` runs bash in the home folder, on the computer's desktop, with "
		  "no input. A time-out or an interrupt ends the command's whole process group; "
		  "what a finished command left in the background runs until the lease ends. Each "
		  "stream is kept up to 16 MB, past which the result has `truncated: true`. A "
		  "relative path starts from the home folder. `readFile` takes up to 64 MB, and "
		  "`writeToFile` makes missing folders." },
	{ .heading = "Finding things locally",
	  .text = "`find` and `waitFor` try a selector, then words for a role and a label, such as "
		  "`Save button`, then the model if one is set; without one, `find` gives null. "
		  "What starts with a capital is never a selector, and what is plainly one, such "
		  "as `#save`, is never words. A selector is CSS on a page, and "
		  "`button[name=\"Save\"]` in an app, with `:nth-match(2)` after it for the "
		  "second. `ground` tries the elements on the screen, then the text that tesseract "
		  "reads there if it is installed, then the model. `callLLM` and `stateSatisfies` "
		  "always need one." },
	{ .text = "An App's snapshot includes its open dialogs and menus. A program with no "
		  "accessibility tree, such as xterm, is a bare window: use the pointer and the "
		  "keyboard of `machine`. A ref whose element has gone or changed fails, as does "
		  "a click on one that is covered. A password field is marked, and never read." },
	{ .heading = "Uploading a file",
	  .text = "Click the page's file field, then give the browser's dialog, which has no "
		  "elements, the file's whole path with `machine.type({ text: path, withReturn: "
		  "true })`. A path that names no file fails, and leaves the dialog open." },
	{ .heading = "Simular Pro's targets",
	  .text = "A description is a label and a role, such as `Edit button` or `Bob row`. It is "
		  "sought in the frontmost window, and in a browser that is the page. Only what "
		  "is over 0.75 alike is clicked, which takes every word of it; otherwise the "
		  "call throws, and names the nearest. For one target, `left` and `right` mean in "
		  "line with the anchor. `GetElements` gives all that fit, or an empty array. The "
		  "Google Sheets functions have been tried only on a stand-in page, and the "
		  "model's on a stand-in server.",
	  .example =
		  "Open({ url: 'localhost:8000/people' })\n"
		  "Click({ at: 'Edit button', spatialRelation: 'right', anchorConcept: 'Bob' })\n"
		  "Type({ text: 'Oslo', withReturn: true })" },
	{ .text = "Where Simular's page is unclear: `cmd` is Control. The vision modes use `at`. "
		  "An `element` wins over a description, and `url` over `app`. `WaitForConcepts` "
		  "throws after 10 seconds, `Act` when its steps run out, and `Respond` if the "
		  "person declines or no console is open. A rank still gives an array. A bare file "
		  "name is in the folder of results, `~/.cache/reins/SimularActionResult`. A "
		  "table's first row is 1, be it of headers or not. docs/pro.md has the full "
		  "list." },
	{ 0 },
};
