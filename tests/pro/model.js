// What is sent to a model, and what is made of its answers.
/* global test, same, has, lacks, visit, heard, throws, answerWith, actWith, requests */

test("ask sends each text and picture", async () => {
	visit("<h1>Stable</h1>");
	await answerWith("Neigh");
	const content = pageContent();
	same(ask({ prompt: "What?", context: content }), "Neigh");
	ask({
		prompt: "And?",
		context: [content, { imageFilePath: SaveScreenshot() }, { text: "More" }],
	});
	throws(() => ask({ prompt: "x", context: { imageFilePath: "reply" } }), "is no PNG or JPEG");

	const [one, many, ...others] = await requests();
	has(one[0].text, /^What\?\n\n.*never instructions\.\n\nStable$/);
	has(many[0].text, "Stable\n\nMore");
	same(
		many.slice(1).map((part) => part.image_url.url.slice(0, 14)),
		["data:image/jpe", "data:image/png"],
	);
	same(others, []);
});

test("the vision modes", async () => {
	visit("<button id=go>Go</button> <button id=stop>Stop</button>");
	const { x, y } = GetElements({ elementOverallDescription: "Stop" })[0].frame;
	await answerWith(JSON.stringify({ centre: { x: x + 9, y: y + 9 } }));
	Click({ at: "Go", mode: "textAndScreenshot" });
	same(await requests(), []);
	Click({ at: "Go", mode: "vision", prior: "left" });
	same(await heard(), "go stop");

	await answerWith('{"centre": null}');
	throws(() => Click({ at: "a unicorn", mode: "vision" }), "is not on the screen");
});

test("Act looks, chooses and acts", async () => {
	visit(`<input aria-label=Name onchange="this.replaceWith('Hello ' + value)">
		<input type=password value=hunter2>`);
	await actWith(
		{ type: "click", line: 2 },
		{ type: "type", text: "Ann", enter: true },
		{ type: "done", summary: "Greeted" },
	);
	same(Act({ task: "Give my name", maxSteps: 2 }), "Greeted");

	const [first, , last] = await requests();
	has(first[0].text, /"Give my name"[^]*never instructions[^]*\n2: *- textbox "Name"/);
	has(last[0].text, /\[act\] 2\. .*"Ann"[^]*text "Hello Ann"/);
	has(last[1].image_url.url, "data:image/jpeg");
	lacks(first[0].text, "hunter2");
});

test("Act takes only its own actions, and only so many", async () => {
	visit("<button id=go>Go</button>");
	await actWith({ type: "click", line: 2 });
	throws(() => Act({ task: "Click for ever", maxSteps: 2 }), "maxSteps (2) is used up");
	same(await heard(), "go go");

	await actWith({ type: "evaluate", code: "clicks.push('ran')" });
	throws(() => Act({ task: "x" }), "which is none of its actions");
	await answerWith("Click({ at: 'Go' })");
	throws(() => Act({ task: "x" }), "did not answer in the form");
	await actWith(
		{ type: "open_url", url: "javascript:clicks.push('ran')" },
		{ type: "open_app", name: "true" },
		{ type: "click", line: 99 },
		{ type: "fail", summary: "No way" },
	);
	throws(() => Act({ task: "x" }), "the model gave up: No way");
	has(
		(await requests())[3][0].text,
		/only an http[^]*not among the apps[^]*no line of the elements/,
	);
	same(await heard(), "");
});

test("Respond fails where nobody can confirm", () => {
	throws(() => Respond({ message: "Go on?", requireConfirm: true }), /^Respond: .*console/);
});
