// Native apps.
/* global test, same, has, until, shell, visit, throws */

async function appear(title) {
	await until(async () => (await machine.focusedWindow())[0]?.title.includes(title));
}

test("a table in an app, far past what is in view", async () => {
	await shell(`rm -f answer; (zenity --title Horses --list --checklist --column Pick --column Name --column Age \\
		--height 300 $(for i in $(seq 400); do echo FALSE Horse-$i $((i * 2)); done) >new; mv new answer) &`);
	await appear("Horses");
	WaitForConcepts({ concepts: ["OK button"] });

	const ages = GetTableColumn({ header: "Age" });
	same([Object.keys(ages).length, GetCellValue({ cell: ages.C401 })], [400, "800"]);
	same(GetCellIndices({ cellValues: ["Horse-3"] }), ["B4"]);
	const [row] = GetElements({ elementOverallDescription: "Horse-300 row" });
	same(
		GetCells({ row }).map((cell) => GetCellLabel({ cell }) + cell.value),
		["A301", "B301Horse-300", "C301600"],
	);

	Click({ at: "cell", spatialRelation: "left", anchorConcept: "Horse-2" });
	Click({
		at: "cell",
		spatialRelation: "left",
		anchorConcept: "Horse-200",
		includeInvisible: true,
	});
	Click({ at: "OK button" });
	same(
		await until(() => machine.readFile({ path: "answer" }).catch(() => null)),
		"Horse-2|Horse-200\n",
	);
});

test("the menus and dialogs of an editor", async () => {
	Open({ app: "mousepad" });
	Type({ text: "Bridle" });
	Click({ at: "File menu" });
	Click({ at: "Save As" });
	await appear("Save As");
	Shortcut({ key: "a", cmd: true });
	Type({ text: `${(await shell("pwd")).trim()}/pro.txt`, withReturn: true });
	await appear("pro.txt");
	same(ReadFile({ path: "~/pro.txt" }), "Bridle");
	same(GetAttributeOfElement({ elementRole: "textArea" }), "Bridle");
});

test("a drag from a page into another app", () => {
	Open({ app: "mousepad" });
	visit(
		`<div draggable=true style="margin-top:300px" ondragstart="event.dataTransfer.setData('text', 'Saddle')">Card</div>`,
	);
	Move({ to: "Card" });
	Drag({ to: "text area", destinationApp: "mousepad" });
	WaitForConcepts({ concepts: ["text area"] });
	has(GetContent(), "Saddle");
});

test("a window that tells nothing says so", () => {
	Open({ app: "xterm" });
	throws(() => Click({ at: "prompt" }), "The window tells nothing of what is in it");
	throws(() => GetGoogleSheetCellValue({ cell: "A1" }), "is no page");
});
