// The pointer, the keyboard and forms.
/* global test, same, has, fails, page, site, address, elsewhere, show, outline, ref, title, inPage */

test("a form reaches its server", async () => {
	await show(`<form method=post action=/submit>
		<label>Name <input name=name value=old></label><label>Note <textarea name=note></textarea></label>
		<label>Day <input name=day type=date></label><label>Count <input name=count type=number value=1></label>
		<label><input type=checkbox name=gift> Gift</label><label><input type=checkbox name=ads checked> Ads</label>
		<label><input type=radio name=by value=air> Air</label>
		<select name=size aria-label=Size><option value=s>Small<option value=l>Large</select>
		<select name=with aria-label=With multiple><option>oats<option>hay<option>salt</select>
		<button>Send</button></form>`);
	const values = {
		Name: "Zoë 馬 🐎",
		Note: "a\tb\nc",
		Day: "2031-02-03",
		Count: "25",
		Gift: "true",
		Ads: "false",
		Air: "true",
		Size: "Large",
	};
	const fields = [];
	for (const [name, value] of Object.entries(values))
		fields.push({ ref: await ref(name), value });
	await page.fill({ fields });
	await page.select({ ref: await ref("With"), values: ["oats", "salt"] });
	await page.click({ ref: await ref("Send") });

	same(page.url(), `${site}/submit`);
	has(await outline(), "Thank you");
	const received = await inPage('async () => (await fetch("/received")).text()');
	same(
		decodeURIComponent(received),
		"name=Zoë+馬+🐎&note=a\tb\r\nc&day=2031-02-03&count=25&gift=on&by=air&size=l&with=oats&with=salt",
	);
});

test("fields refuse what they cannot take", async () => {
	await show(`<select aria-label=Size><option>S<option disabled>M</select><input aria-label=Off disabled>
		<input aria-label=Day type=date><input aria-label=Box type=checkbox onclick="return false">
		<h1>Title</h1><input autofocus id=other>`);
	const fill = async (name, value) => page.fill({ fields: [{ ref: await ref(name), value }] });
	await fails(fill("Size", "XL"), 'no option "XL"; it has "S", "M"');
	await fails(fill("Size", "M"), "is disabled");
	await fails(fill("Off", "x"), "the field is disabled");
	await fails(fill("Day", "soon"), "no value for a date field");
	await fails(fill("Box", "maybe"), "'true' or 'false'");
	await fails(fill("Box", "true"), "did not set");
	await fails(fill("Title", "x"), "takes no text");
	same(await inPage("() => other.value"), "");
});

test("typing sends real keys", async () => {
	await show(`<input aria-label=Code id=f><script>var keys = [], state = '';
		f.onkeydown = (e) => { keys.push(e.isTrusted && e.code); if (e.key.length === 1) state += e.key.toUpperCase() };
		f.oninput = () => { f.value = state }</script>`);
	await page.type({ ref: await ref("Code"), text: "a1?", submit: true });
	same(await inPage("() => [f.value, keys]"), ["A1?", ["KeyA", "Digit1", "Slash", "Enter"]]);
});

test("typing adds and clear replaces", async () => {
	await show(`<input type=email aria-label=Mail id=m value=ada><textarea aria-label=Long id=l></textarea>
		<div contenteditable aria-label=Rich id=r>old <b>text</b></div>`);
	await page.type({ ref: await ref("Mail"), text: "@example.org" });
	await page.type({ ref: await ref("Rich"), text: "new", clear: true });
	const long = "line é\n".repeat(500) + "end";
	await page.type({ ref: await ref("Long"), text: long });
	same(await inPage("() => [m.value, r.innerText, l.value]"), ["ada@example.org", "new", long]);

	await page.type({ ref: await ref("Mail"), text: "", clear: true });
	same(await inPage("() => m.value"), "");
	await page.type({ text: "abc" });
	for (const key of ["Control+a", "x", "Shift+y", "ArrowLeft", "backspace"])
		await page.press({ key });
	same(await inPage("() => m.value"), "Y");
	await fails(page.press({ key: "nonsense" }), "Unknown key string");
});

test("clicks of each kind", async () => {
	await show(`<button id=b>Hit</button><script>var seen = [];
		for (const type of ['click', 'dblclick', 'auxclick', 'contextmenu'])
			b.addEventListener(type, (e) => { seen.push(type + e.button); e.preventDefault() })</script>`);
	const target = await ref("Hit");
	await page.click({ ref: target, doubleClick: true });
	await page.click({ ref: target, button: "middle" });
	await page.click({ ref: target, button: "right" });
	same(await inPage("() => seen"), [
		"click0",
		"click0",
		"dblclick0",
		"auxclick1",
		"contextmenu2",
		"auxclick2",
	]);
});

test("elements out of view or partly covered", async () => {
	const button = (name, style = "") =>
		`<button style="${style}" onclick="document.title += '${name}'">${name}</button>`;
	await show(`<div style="position:fixed; top:0; height:60%; width:100%; background:#eee; z-index:1"></div>
		<div style=height:2000px></div>
		<div style="height:60px; overflow:auto"><div style=height:900px></div>${button("A")}</div>
		<div style=position:relative>${button("B", "width:200px")}
			<div style="position:absolute; inset:0; width:150px"></div></div>
		<label><input type=checkbox style="position:absolute; left:-9999px" onchange="document.title += 'C'">C</label>
		<div role=button aria-label=D style=width:90px onclick="document.title += event.target.localName">
			<a href=# style="margin:0 30px">in</a></div><div style=height:2000px></div>`);
	for (const name of ["A", "B", "C", "D"]) await page.click({ ref: await ref(name) });
	same(await title(), "ABCdiv");
});

test("a covered element is not clicked through", async () => {
	await show(`<body onclick="document.title = event.target.localName"><button>Buy</button>
		<div id=veil style="position:fixed; inset:0">Cookies</div>`);
	const buy = await ref("Buy");
	await fails(page.click({ ref: buy }), 'covered by <div id="veil"> "Cookies"');
	same(await title(), "");

	await Promise.all([page.click({ ref: buy }), inPage("() => veil.remove()")]);
	same(await title(), "button");
});

test("an element that moves away is followed", async () => {
	await show(`<body onclick="document.title += event.target.textContent"><div id=d><button
		onpointerover="this.onpointerover = null; d.insertAdjacentHTML('afterbegin', '<button>Bad</button><br>')"
		>Yes</button></div>`);
	await page.click({ ref: await ref("Yes") });
	same(await title(), "Yes");
});

test("a ref does not follow a numbered row to another item", async () => {
	await show("<table><tr><td>1<td id=who>Ada<td><button>Delete</button></table>");
	const reused = await ref("Delete");
	await inPage('() => { who.textContent = "Bob" }');
	await fails(page.click({ ref: reused }), 'changed from "Delete (1 Ada)" to "Delete (1 Bob)"');
});

test("what a space would press takes no text", async () => {
	await show("<input type=checkbox aria-label=Agree><input type=submit value=Pay>");
	await fails(page.type({ ref: await ref("Agree"), text: "a b" }), "checkbox, which takes no text");
	await fails(page.type({ ref: await ref("Pay"), text: "a b" }), "button, which takes no text");
});

test("a radio button is chosen by its own value", async () => {
	await show("<input type=radio id=no value=no aria-label=No>");
	await page.fill({ fields: [{ ref: await ref("No"), type: "radio", value: "no" }] });
	same(await inPage("() => no.checked"), true);
});

test("fields may have the names of the members of their form", async () => {
	const names = ["closest", "localName", "matches", "nodeType", "parentElement"];
	await show(`<ul><li><form onsubmit="document.title = 'Sent'; return false">
		${names.map((name) => `<input name=${name}>`).join("")}<button>Send</button></form>`);
	await page.click({ ref: await ref("Send") });
	same(await title(), "Sent");
	same((await page.find((await page.find("Send button")).selector)).name, "Send");
});

test("stale refs never hit another element", async () => {
	const html = `<body onclick="document.title = 'hit'"><button id=a>Delete Ada</button><button id=b>Other</button>`;
	await show(html);
	const [reused, replaced] = [await ref("Delete Ada"), await ref("Other")];
	await inPage('() => { a.textContent = "Delete Bob"; b.replaceWith(b.cloneNode(true)) }');
	await fails(page.click({ ref: reused }), 'changed from "Delete Ada" to "Delete Bob"');
	await fails(page.click({ ref: replaced }), "stale");

	const beforeLoad = await ref("Delete Bob");
	await fails(page.click({ ref: reused }), "stale");
	await page.reload();
	await fails(page.click({ ref: beforeLoad }), "stale");

	const twin = await machine.browser.newtab(address(html));
	await fails(page.click(await twin.find("Other")), "from another tab");
	await twin.close();
	await fails(page.click({ ref: "e99999999" }), "unknown");
	same(await title(), "");
});

test("a row that is reused for another item", async () => {
	await show(`<ul><li><span id=who>Ada</span> <span id=count>1</span>
		<button onclick="count.textContent++">More</button></ul>`);
	const more = await ref("More");
	await page.click({ ref: more });
	await page.click({ ref: more });
	await inPage('() => { who.textContent = "Bob" }');
	await fails(page.click({ ref: more }), 'from "More (Ada)" to "More (Bob)"');
	same(await inPage("() => count.textContent"), "3");
});

test("a tab in the background", async () => {
	await show(
		'<button onclick="document.title += document.visibilityState">Go</button><input aria-label=In id=f>',
	);
	const [go, field] = [await ref("Go"), await ref("In")];
	const covers = [await machine.browser.newtab()];
	await page.click({ ref: go });
	covers.push(await machine.browser.newtab());
	await page.type({ ref: field, text: "hay" });
	same(await inPage("() => [document.title, f.value]"), ["visible", "hay"]);
	for (const cover of covers) await cover.close();
});

test("image maps", async () => {
	await show(`<div style=height:2000px></div><map name=m><area href=#west alt=West coords=0,0,20,20>
		<area href=#east alt=East shape=circle coords=180,50,5></map>
		<img usemap=#m width=200 height=100 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`);
	await page.click({ ref: await ref("East") });
	has(page.url(), /#east$/);
});

test("hover", async () => {
	await show(
		"<style>a { display:none } :hover + a { display:block }</style><button>Menu</button><a href=#>Item</a>",
	);
	await page.hover({ ref: await ref("Menu") });
	has(await outline(), "link [Item]");
});

test("drag", async () => {
	await show(`<div draggable=true ondragstart="event.dataTransfer.setData('text', 'hay')">Bale</div>
		<button onpointerdown="document.title += ' down'">Knob</button>
		<h1 onpointerup="document.title += ' up'">End</h1><div style=height:1500px></div>
		<h1 ondragover="return false" ondrop="document.title = event.dataTransfer.getData('text')">Barn</h1>`);
	await page.drag({ from: await ref("Bale"), to: await ref("Barn") });
	await page.drag({ from: await ref("Knob"), to: await ref("End") });
	same(await title(), "hay down up");
});

test("scroll", async () => {
	await show('<div style="height:5000px; width:5000px"></div><h1>Foot</h1>');
	await page.scroll({ direction: "down" });
	await page.scroll({ direction: "right", distance: 40 });
	same(await inPage("() => [scrollX, scrollY]"), [40, 300]);
	await page.scroll({ ref: await ref("Foot") });
	same(await inPage("() => scrollY > 4000"), true);

	await show(
		'<div id=pane style="position:fixed; inset:0; overflow:auto"><div style=height:5000px>',
	);
	await page.scroll();
	same(await inPage("() => pane.scrollTop"), 300);
});

test("a file is uploaded through the file dialog", async () => {
	const path = await machine.writeToFile({ path: "my feed/café.txt", text: "oats" });
	await machine.writeToFile({ path: `${path}.old`, text: "hay" });
	await show(`<form method=post action=/submit enctype=multipart/form-data>
		<input type=file name=feed aria-label=Feed><button>Send</button></form>`);
	await fails(page.type({ ref: await ref("Feed"), text: path }), "takes a file: click it");
	await page.click({ ref: await ref("Feed") });
	await machine.type({ text: path, withReturn: true });
	await page.click({ ref: await ref("Send") });

	const received = await inPage('async () => (await fetch("/received")).text()');
	has(received, /filename="café.txt"\r\n.*\r\n\r\noats\r\n/);
});

test("only a file that is there is uploaded", async () => {
	const path = await machine.writeToFile({ path: "loft/barley.txt", text: "barley" });
	const choose = (text) => machine.type({ text, withReturn: true });
	await show(`<input type=file aria-label=Feed onchange="this.after('Got ' + files[0].size)">`);
	await page.click({ ref: await ref("Feed") });

	await fails(choose("~/loft/rye.txt"), "~/loft/rye.txt: No such file");
	await fails(choose("~/loft/bar"), "~/loft/bar: No such file");
	await fails(choose("~/loft"), "Is a directory");
	await fails(choose("barley.txt"), "barley.txt: Not a whole path");
	await choose(path);
	await page.wait({ text: "Got 6" });
});

test("a file dialog from a frame is cancelled or answered", async () => {
	const path = await machine.writeToFile({ path: "straw.txt", text: "straw" });
	const field = `<label>Add<input type=file hidden onchange="this.after(this.files[0].name)"
		oncancel="this.after('None')"></label>`;
	await show(`<iframe src="${elsewhere(field)}"></iframe>`);

	await page.click({ ref: (await page.waitFor("label")).ref });
	await machine.press({ key: "escape" });
	await page.wait({ text: "None" });
	await page.click({ ref: (await page.waitFor("label")).ref });
	await machine.type({ text: path });
	await machine.press({ key: "enter" });
	await page.wait({ text: "straw.txt" });
	same(await machine.getWindow("Open File"), []);
});
