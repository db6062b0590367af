// Finding elements, and reading them.
/* global test, same, has, lacks, visit, inFront, heard, throws */

function grid() {
	const button = (name) => `<button id=${name} style="width:60px;height:30px">${name}</button>`;
	const rows = ["nw n ne", "w c e", "sw s se"].map(
		(row) => `<div>${row.split(" ").map(button).join("")}</div>`,
	);
	visit(`<div role=group aria-label=Compass>${rows.join("")}</div><p><button>out</button>`);
}

function buttons(options) {
	return GetElements({ elementRoles: ["button"], returnType: "string", ...options });
}

test("each of the ten relations", () => {
	grid();
	const from = (spatialRelation, anchor = "c") =>
		buttons({ spatialRelation, anchorOverallDescription: anchor });
	same(from("above"), "nw;n;ne");
	same(from("below"), "sw;s;se;out");
	same(from("left"), "nw;w;sw;out");
	same(from("right"), "ne;e;se");
	same(from("sameRow"), "w;e");
	same(from("sameColumn"), "n;s");
	same(from("right,above"), "ne");
	same(from("closest", "out"), "sw");
	same(from("furthest", "out"), "ne");
	same(buttons({ spatialRelation: "containedIn", anchorRole: "group" }), "nw;n;ne;w;c;e;sw;s;se");

	const anchorElements = GetElements({ elementOverallDescription: "se" });
	same(
		buttons({ elementRoles: ["AXGroup"], spatialRelation: "contains", anchorElements }),
		"Compass",
	);
	throws(() => from("left", "up"), 'no anchor is like "up"');
});

test("ranks, order and roots", () => {
	grid();
	const [root] = GetElements({ elementRoles: ["group"] });
	same(buttons({ verticalRank: 10 }), "out");
	same(buttons({ root, horizontalRank: 4 }), "n");
	same(buttons({ verticalRank: 2, horizontalRank: 3 }), "e");
	same(buttons({ root, verticalRank: 10 }), "");
	same(buttons({ root, sortBy: "x" }), "nw;w;sw;n;c;s;ne;e;se");
	throws(() => buttons({ verticalRank: 0 }), "counts from 1");
	throws(() => GetElements({}), "elementRoles or elementOverallDescription is required");
	throws(() => buttons({ anchorElements: ["c"] }), "must be an array of UIElements");
});

test("thresholds and forms of answer", async () => {
	visit(`<a href=#1 id=1>Orders</a> <a href=#2 id=2>Orders</a> <a href=#3>Old orders</a>
		<a href=#4>Borders</a><p>Quantity <input>`);
	const like = (options) =>
		GetElements({
			elementOverallDescription: "Orders link",
			returnType: "stringArray",
			...options,
		});
	same(like(), ["Orders", "Orders", "Old orders"]);
	same(like({ threshold: 0.95 }), ["Orders", "Orders"]);
	same(like({ threshold: 0.5 }), ["Orders", "Orders", "Old orders", "Borders"]);

	const map = like({ returnType: "strToElemDict" });
	same(Object.keys(map), ["Orders", "Orders (2)", "Old orders"]);
	Click({ element: map["Orders (2)"], at: "ignored" });
	same(await heard(), "2");

	const field = { elementRoles: ["textField"], returnType: "stringArray" };
	same(GetElements(field), [""]);
	same(GetElements({ ...field, useNeighborForMissingDescription: true }), ["Quantity"]);
});

test("attributes", () => {
	visit(`<div>Total: <b>12</b></div><input aria-label=City value=Oslo>
		<input type=checkbox aria-label=Gift checked><input type=password value=hunter2>`);
	const city = (attribute) =>
		GetAttributeOfElement({ elementOverallDescription: "City", attribute });
	same(["role", "title", "description", "value", ""].map(city), [
		"textbox",
		"City",
		"City",
		"Oslo",
		"Oslo",
	]);
	same(GetAttributeOfElement({ elementRole: "staticText" }), "Total: 12");
	same(GetAttributeOfElement({ elementRole: "checkBox" }), "1");
	same(GetAttributeOfElement({ elementOverallDescription: "password field" }), "");
	lacks(GetContent({ format: "json" }) + pageContent().text, "hunter2");
});

test("content in each format", () => {
	visit(`<h1>Shop</h1><ul aria-label=Basket><li>Hay & "oats" <a href=#>more</a><li>Salt</ul>
		<table><tr><td>a<td><td>c</table>`);
	same(GetContent(), 'Shop\nHay & "oats" more\nSalt\na\t\tc');
	same(GetContent({ inConcept: "list item" }), ['Hay & "oats" more', "Salt"]);
	same(GetContent({ inConcept: "unicorn" }), []);

	const [item, , inElement] = GetElements({ elementRoles: ["listitem", "row"] });
	same(JSON.parse(GetContent({ inElement, format: "json" })), {
		role: "row",
		children: [{ role: "cell", name: "a" }, { role: "cell" }, { role: "cell", name: "c" }],
	});
	same(
		GetContent({ inElement, format: "xml" }),
		'<row><cell name="a"/><cell/><cell name="c"/></row>',
	);
	same(
		GetContent({ inElement, format: "xmlSlim" }),
		'<row><cell name="a"/><cell name="c"/></row>',
	);
	same(GetStructuredDescription({ fromElements: [item] }), [
		'<listitem><text name="Hay &amp; &quot;oats&quot;"/><link name="more"/></listitem>',
	]);
});

test("an element is read as it is now, and is never taken for another", async () => {
	visit("<div><span id=count>1</span> item</div><button id=buy>Buy hay</button>");
	const [inElement, element] = GetElements({ elementRoles: ["text", "button"] });
	await inFront("() => { count.textContent = 2; buy.textContent = 'Buy a horse' }");
	same([inElement.value, GetContent({ inElement })], ["1 item", "2 item"]);
	throws(() => Click({ element }), /the button "Buy hay": it has changed .*find it again/);
	await inFront("() => buy.remove()");
	throws(() => GetContent({ inElement: element }), "it has gone");
	same(await heard(), "");
});

test("concepts are waited for", () => {
	visit(
		"<h1>Stable</h1><script>onkeyup = () => setTimeout(() => document.write('Ready'), 99)</script>",
	);
	same(ConceptsExist({ concepts: ["Stable heading"] }), true);
	Shortcut({ key: "x" });
	WaitForConcepts({ concepts: ["Ready"] });
	has(GetContent(), "Ready");
});
