// What is clicked, typed and opened.
/* global test, same, has, until, shell, address, elsewhere, site, visit, inFront, heard, throws */

function listOf(names) {
	const line = (name) =>
		`<div style="height:40px"><input type=checkbox id=tick-${name}> ${name}
		<button id=${name} style="position:absolute;left:300px">Edit</button></div>`;
	return names.map(line).join("");
}

test("look-alikes are told apart by an anchor", async () => {
	visit(`${listOf(["Ann", "Ben", "Cy"])}<div style="height:40px">Dee</div>
		<table><tr><td>1<td>Eve<td><button id=Eve>Edit</button><tr><td>2<td>Fay<td></table>`);
	const edit = { at: "Edit button", spatialRelation: "right" };
	Click({ ...edit, anchorConcept: "Ben" });
	Click({ ...edit, anchorConcept: "Eve row" });
	Click({ at: "the Edit button right of Cy" });
	Click({ at: "checkbox", spatialRelation: "left, closest", anchorConcept: "Ann" });
	Click({ at: "Edit", spatialRelation: "above", anchorConcept: "Cy" });
	Click({ at: "Edit", spatialRelation: "containedIn", anchorConcept: "the row for Eve" });
	Click({ at: "Edit", spatialRelation: "furthest", anchorConcept: "Fay" });
	Click({ at: "Edit", prior: "left" });
	Click({ at: "Edit", prior: "top" });
	same(await heard(), "Ben Eve Cy tick-Ann Ben Eve Ann Eve Ann");

	throws(
		() => Click({ ...edit, anchorConcept: "Dee" }),
		'none is "right" of the anchor like "Dee"',
	);
	throws(() => Click({ ...edit, anchorConcept: "Fay" }), 'the nearest: button "Edit"');
	same(await heard(), "");
});

test("a guess is never clicked", async () => {
	visit("<button id=all>Delete all</button><button id=12>Item 12</button>");
	throws(
		() => Click({ at: "Item 13 button" }),
		'no element is like "Item 13 button"; the nearest: button "Item 12"',
	);
	throws(() => Click({}), "at or element is required");
	throws(() => Click({ at: "Item 12", spatialRelation: "behind" }), '"behind", which is none of');
	throws(() => Click({ at: "Item 12", spatialRelation: "left" }), "needs an anchor");
	throws(() => Click({ at: "Item 12", position: "middle" }), "position must be 'topleft'");
	same(await heard(), "");
});

test("what is out of view is clicked only if asked", async () => {
	visit(listOf(Array.from({ length: 40 }, (_, i) => `N${i}`)));
	const far = { at: "Edit button", anchorConcept: "N35" };
	throws(() => Click(far), "pass includeInvisible: true");
	Click({ ...far, includeInvisible: true });
	same(await heard(), "N35");
});

test("a button in a dialog wins over the one behind it", async () => {
	visit(`<button id=behind>Delete</button>
		<div style="position:fixed;inset:0;background:#0008;padding:99px">
		<button id=ahead>Delete</button></div>`);
	Click({ at: "Delete button" });
	same(await heard(), "ahead");
});

test("clicks of each kind, in each place", async () => {
	visit(`<div role=button aria-label=Pad style="width:300px;height:90px" oncontextmenu="return false"
		onmouseup="seen.push([event.button, event.detail, event.ctrlKey,
			Math.round(event.offsetX / 30), Math.round(event.offsetY / 9)].join())"
		onmouseenter="seen.push('enter')"></div><p style="margin:99px">Away<script>var seen = []</script>`);
	Move({ to: "Away" });
	await inFront("() => seen.length = 0");
	Move({ to: "Pad" });
	Click({ at: "Pad", clickType: "right", position: "topleft" });
	Click({ at: "Pad", clickType: "doubleClick", position: "bottomright" });
	Click({ at: "Pad", withCommand: true, position: "topcenter", mode: "", prior: "none" });
	same(await inFront("() => seen"), [
		"enter",
		"2,1,false,0,0",
		"0,1,false,10,10",
		"0,2,false,10,10",
		"0,1,true,5,0",
	]);
});

test("a run of text is clicked, and not the middle of its block", async () => {
	visit(`<div id=block>Words<div id=other style="height:200px"></div></div>`);
	Click({ at: "Words" });
	same(await heard(), "block");
});

test("a form in a frame from another site is filled in", () => {
	const form = `<form><p>Name<br><input name=name>
		<p><select name=size aria-label=Size><option>Small<option>Large</select>
		<p>Note<br><input name=note></form>`;
	visit(`<iframe style="margin:50px;height:300px" src="${elsewhere(form)}"></iframe>`);
	Click({ at: "Size dropdown" });
	Click({ at: "Large option" });
	Click({ at: "text field", spatialRelation: "below", anchorConcept: "Note" });
	Type({ text: "é" });
	Click({ at: "Name field" });
	Type({ text: "Ann" });
	same(
		GetElements({ elementRoles: ["textField", "popUpButton"] }).map(({ value }) => value),
		["Ann", "Large", "é"],
	);
});

test("the address bar takes keys, and a load is waited for", () => {
	visit("First");
	Shortcut({ key: "l", cmd: true });
	Type({ text: address("Second"), withReturn: true, waitForLoadComplete: true });
	same(GetContent(), "Second");
	Shortcut({ key: "esc" });
	Shortcut({ key: "left", option: true });
	same(WaitForConcepts({ concepts: ["First"] }), true);
});

test("characters that have no key of their own", () => {
	const text = Array.from({ length: 40 }, (_, i) => String.fromCodePoint(0x4e00 + i)).join("");
	visit("<input>");
	Click({ at: "text field" });
	Type({ text });
	same(GetAttributeOfElement({ elementRole: "textField" }), text);
});

test("Open need not wait", async () => {
	const release = `await fetch("${site}/release", { mode: "no-cors" })`;
	const helper = await machine.browser.newtab(address(""));
	Open({ url: `${address("Held")}&held`, waitForLoadComplete: false });
	await until(async () => {
		await helper.evaluate({ fn: `async () => { ${release} }` });
		return (await machine.browser.listTabs()).at(-1).url.includes("Held");
	});
	same(WaitForConcepts({ concepts: ["Held"] }), true);
	throws(() => Open({}), "app or url is required");
	throws(() => Open({ url: `${site}/broken` }), "cannot load");
});

test("the pane under the pointer scrolls by the pixel", async () => {
	visit(`<div id=pane style="height:99px;overflow:auto"><div style="height:900px">Inner</div></div>
		<div style="height:3000px">Outer</div>`);
	const scrolled = (expected) =>
		until(() => inFront(`() => [pane.scrollTop, scrollY].join() === "${expected}"`));
	Move({ to: "Inner" });
	Scroll({ distance: 70 });
	await scrolled("70,0");
	Move({ to: "Outer" });
	Scroll();
	same(await scrolled("70,200"), true);
});

test("a card is dragged", async () => {
	visit(`<div draggable=true ondragstart="event.dataTransfer.setData('text', 'Card')">Card</div>
		<div style="margin:150px;padding:30px" ondragover="event.preventDefault()"
		ondrop="event.preventDefault(); this.textContent = 'Has ' + event.dataTransfer.getData('text')">Bin</div>`);
	Move({ to: "Card" });
	Drag({ to: "Bin" });
	same(WaitForConcepts({ concepts: ["Has Card"] }), true);
});

test("files, the clipboard and pictures", async () => {
	const path = WriteToFile({ text: "one" });
	WriteToFile({ text: " two", path: null });
	same(ReadFile({ path: "SimularActionResult.txt" }), "one two");
	WriteToFile({ text: "three", path, overwrite: true });
	same(ReadFile({ path }), "three");
	throws(() => ReadFile({ path: "missing" }), "SimularActionResult/missing");
	CopyToClipboard({ text: "手綱" });
	same(GetFromClipboard(), "手綱");

	visit(
		`<div role=img aria-label=Swatch style="margin-top:2000px;width:40px;height:30px;background:#f00"></div>`,
	);
	const [element] = GetElements({ elementOverallDescription: "Swatch" });
	const format = "-format '%m %wx%h %k %[pixel:p{0,0}]'";
	same(
		await shell(
			`identify ${format} ${SaveScreenshot({ element, fileName: "red", directory: "shots" })}`,
		),
		"PNG 40x30 1 srgb(255,0,0)",
	);
	has(await shell(`identify ${SaveScreenshot()}`), "simularSavedImage.png PNG 1280x800");
	has(await shell(`stat -c %a "$(dirname ${SaveScreenshot()})"`), "700");
	ScreenshotToClipboard({ element });
	has(await shell("xclip -o -selection clipboard -t image/png | identify -"), "PNG 40x30");
});

test("Click and Type upload a file", () => {
	const path = WriteToFile({ text: "oats", path: "feed.txt" });
	visit(`<input type=file aria-label=Feed onchange="this.after('Got ' + this.files[0].name)">`);
	Click({ at: "Feed button" });
	Type({ text: path, withReturn: true });
	has(GetContent({}), "Got feed.txt");
});
