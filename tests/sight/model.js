// What is sent to a model, and what is made of its answers. stand_in.h describes the two files.
/* global test, same, has, fails */

async function replyWith(status, body) {
	await machine.writeToFile({ path: "reply", text: `${status}\n${body}`, overwrite: true });
	await machine.writeToFile({ path: "requests", text: "", overwrite: true });
}

function answerWith(content) {
	return replyWith(200, JSON.stringify({ choices: [{ message: { role: "assistant", content } }] }));
}

async function requests() {
	const lines = (await machine.readFile({ path: "requests" })).split("\n");
	return lines.slice(0, -1).map((line) => JSON.parse(line));
}

async function lineOf(app, name) {
	const { snapshot } = await app.snapshot();
	return parseInt(snapshot.grep(`"${name}"`));
}

test("callLLM sends text and a picture", async () => {
	await answerWith("Neigh");
	same(await callLLM({ prompt: "Speak" }), "Neigh");
	const { text, imageBase64 } = await machine.pageContent();
	await callLLM({ prompt: "Look", context: { text, imageBase64 } });

	const [plain, rich] = await requests();
	same(plain, {
		path: "/v1/chat/completions",
		authorization: "Bearer made-up-key",
		body: { model: "stand-in", messages: [{ role: "user", content: "Speak" }] },
	});
	same(rich.body.messages[0].content, [
		{ type: "text", text: `Look\n\n${text.outline()}` },
		{ type: "image_url", image_url: { url: `data:image/jpeg;base64,${imageBase64}` } },
	]);
});

test("a refusal is explained, without the key", async () => {
	await replyWith(401, '{"error":{"message":"Wrong key made-up-key"}}');
	await fails(callLLM({ prompt: "x" }), "(HTTP 401): Wrong key [key]");
	await replyWith(200, "<html>");
	await fails(callLLM({ prompt: "x" }), "gave no answer");
	await replyWith(307, "");
	await fails(callLLM({ prompt: "x" }), "HTTP 307");
	same((await requests()).length, 1);
});

test("stateSatisfies takes only a clear answer", async () => {
	const judge = () => machine.stateSatisfies({ condition: "the sea is shown" });
	await answerWith('<think>{maybe}</think>```json\n{"holds": true}\n```');
	same(await judge(), true);
	has(JSON.stringify(await requests()), /the sea is shown.*data:image\/jpeg/);
	await answerWith('{"holds": false}');
	same(await judge(), false);
	await answerWith('{"holds": "perhaps"}');
	await fails(judge(), "not true or false");
	await answerWith("Yes and no");
	await fails(judge(), "did not answer in the form");
});

test("ground asks last, and counts from the window", async () => {
	const app = await machine.launch("galculator");
	await app.waitFor("sqrt");
	await answerWith('{"centre": {"x": 10, "y": 20}}');
	await machine.ground({ concept: "sqrt button" });
	same(await requests(), []);

	const { left, top } = (await machine.focusedWindow())[0].boundingBox();
	same(await machine.ground({ concept: "the radical sign", app }), { x: left + 10, y: top + 20 });
	await answerWith('{"centre": {"x": 5000, "y": 20}}');
	await fails(machine.click({ concept: "sqrt", mode: "vision" }), "not a point in the picture");
	await answerWith('{"centre": null}');
	await fails(machine.ground({ concept: "a horse" }), "is not on the screen");
});

test("find falls back on the model", async () => {
	const app = await machine.launch("galculator");
	await app.waitFor("sqrt");
	const line = await lineOf(app, "sqrt");
	const { snapshot } = await app.snapshot();

	await answerWith(JSON.stringify({ matches: [{ line, reason: "it takes roots" }] }));
	same((await snapshot.find("sqrt button"))[0].line, line);
	same(await app.find('button[name="missing"]'), null);
	same(await requests(), []);

	const [found] = await snapshot.find("the radical sign");
	same([found.line, found.reason], [line, "it takes roots"]);
	has(found.text, `- button "sqrt" [ref=${found.ref}]`);

	const everyElement = JSON.stringify(
		(await app.find("the radical sign"), await requests()).at(-1),
	);
	const own = +/(\d+): *- button \\"sqrt/.exec(everyElement)[1];
	await answerWith(JSON.stringify({ matches: [{ line: own }] }));
	same((await app.find("the radical sign")).ref, found.ref);

	await answerWith('{"matches": [{"line": 9999}]}');
	await fails(app.find("the radical sign"), "not a line of the tree");
});

test("waitFor asks once about a tree that stays the same", async () => {
	const app = await machine.launch("galculator");
	await app.waitFor("sqrt");
	await answerWith('{"matches": []}');
	await fails(app.waitFor("a horse", { timeout: 2500 }), "nothing matched");
	same((await requests()).length, 1);
});
