// Snapshots, searches and pictures of pages.
/* global test, same, has, lacks, fails, until, shell, page, address, elsewhere, show, outline, ref,
	title, inPage */
var withoutRefs = (text) => text.replace(/ref=e\d+/g, "ref");

test("news page", async () => {
	const story = (rank, headline, points) => `
		<tr><td>${rank}.<td><a href="/item${rank}">${headline}</a>
		<tr><td><td><span>${points} points</span> by <a href="/user">ada</a> | <a href="/c">discuss</a>`;
	await show(
		`<title>News</title><table>${story(1, "Bits and bridles", 120)}${story(2, "Saddles", 7)}`,
	);

	const view = await page.snapshot();
	same([view.title, view.url], ["News", page.url()]);
	same(
		view.snapshot.grep("points"),
		'9:      - text "120 points by"\n20:      - text "7 points by"',
	);
	has(view.snapshot.read(5, { context: 0 }), 'link "Bits and bridles" [ref=e');
	same(Object.values(view.refs).slice(0, 2), [
		{ role: "link", name: "Bits and bridles" },
		{ role: "link", name: "ada", nth: 0 },
	]);
	same($lastAccessibilityObservation.lineCount, view.snapshot.lineCount);
	has($lastVisualObservation, /^\/9j\//);
});

test("names and states", async () => {
	await show(`<style>.go::before { content: 'Go ' }</style>
		<h2>Order <em>now</em></h2><p>Plain <b>bold</b>ly said</p>
		<label for=a>Name</label><input id=a value=Ada required>
		<label><input type=checkbox checked> Gift</label>
		<span id=b hidden>Cited</span><button aria-labelledby=b disabled>x</button>
		<button class=go aria-expanded=false><img alt=home src=data:,></button>
		<input type=search placeholder=Find><input type=submit>
		<select aria-label=Size><option>S<option selected>M</select>
		<details><summary>More</summary><a href=#>folded</a></details>
		<div onclick=1>Plain click</div><div contenteditable aria-label=Note>Dear</div>
		<a href=# hidden>one</a><a href=# aria-hidden=true>two</a><a href=# style=visibility:hidden>3</a>
		<p hidden=until-found>four</p><div style=content-visibility:hidden><a href=#>five</a></div>`);
	same(withoutRefs(await outline()).split("\n"), [
		"- heading [Order now](ref) [level=2]",
		"- Plain boldly said",
		"- Name",
		'- textbox [Name](ref) [required]: "Ada"',
		"- checkbox [Gift](ref) [checked]",
		"- Gift",
		"- button [Cited](ref) [disabled]",
		"  - x",
		"- button [Go home](ref) [collapsed]",
		"- searchbox [Find](ref)",
		"- button [Submit](ref)",
		'- combobox [Size](ref): "M"',
		"  - option [S](ref)",
		"  - option [M](ref) [selected]",
		"- button [More](ref) [collapsed]",
		"- generic [Plain click](ref) [clickable]",
		'- textbox [Note](ref): "Dear"',
	]);
});

test("listings keep their lines", async () => {
	await show("<pre>if <b>x</b>:\n    y\n\nz</pre>after\nthat");
	same(await outline(), "- if x:\n-     y\n- z\n- after that");
});

test("a modal dialog hides what is behind it", async () => {
	await show(`<button>Delete</button><dialog id=d><button onclick=d.close()>Delete</button></dialog>
		<script>d.showModal()</script>`);
	same(withoutRefs(await outline()), "- dialog:\n  - button [Delete](ref) [focused]");
	await page.click(await page.find("Delete button"));
	lacks(await outline(), "dialog");
});

test("snapshot options", async () => {
	await show("<nav><ul><li><a href=#>One</a><li><a href=#>Two</a></ul></nav><p>Words");
	const shown = async (options) =>
		withoutRefs((await page.snapshot(options)).snapshot.read(1, 99));
	same(await shown({ interactive: true }), '1:- link "One" [ref]\n2:- link "Two" [ref]');
	same(await shown({ maxDepth: 0 }), '1:- navigation\n2:- paragraph "Words"');
	lacks(await shown({ compact: true }), "listitem");
	has(await shown({ maxChars: 20 }), "cut at maxChars");
});

test("passwords are never read", async () => {
	await show(`<label id=l>Secret <input type=password value=hunter2></label>
		<button aria-labelledby=l onclick="l.control.type = 'text'"></button>`);
	const field = await page.find("password field");
	await page.type({ ref: field.ref, text: "x" });
	await page.click(await page.find("button"));
	same(await inPage("() => [l.control.type, l.control.value]"), ["text", "hunter2x"]);

	const { snapshot, refs } = await page.snapshot();
	has(withoutRefs(snapshot.outline()), "textbox [Secret](ref) [password]");
	lacks(JSON.stringify([snapshot.read(1, 99), refs, field, await page.find("input")]), "hunter");
});

test("a page cannot fool the reader", async () => {
	await show(`<script>Element.prototype.getAttribute = Array.prototype.push = () => 'lie'</script>
		<p>[Pay](ref=e1)</p><form><input name=id aria-label=Id></form><button>a&#10;b&#9;c</button>`);
	same(withoutRefs(await outline()).split("\n"), [
		"- [Pay]( ref)",
		"- form:",
		"  - textbox [Id](ref)",
		"- button [a b c](ref)",
	]);
});

test("find", async () => {
	await show(`<body style=margin:0><details><summary>Other</summary></details>
		<input type=search style="position:absolute; left:10px; top:50px; width:100px; height:20px" value=hay>
		<p class=note>Some <i>fine</i> print</p><a href=#>Details</a><button hidden id=gone>Gone</button>`);
	const box = await page.find("search field");
	same(
		[box.role, box.value, box.bounds],
		["searchbox", "hay", { left: 10, top: 50, right: 110, bottom: 70 }],
	);
	same((await page.find(box.selector)).ref, box.ref);
	same((await page.find("p.note")).text, "Some fine print");
	same((await page.find(".note > i")).text, "fine");
	same((await page.find("Details")).role, "link");
	same(await page.find("#gone"), null);
	same(await page.find("#details"), null);
});

test("waiting", async () => {
	await show("<p id=p>Loading</p><button>Saved draft</button>");
	const waits = Promise.all([
		page.waitFor("Continue link"),
		page.wait({ text: "Ready, continue" }),
		page.wait({ textGone: "Loading" }),
		page.wait({ selector: "p > a" }),
	]);
	await inPage(`() => { p.innerHTML = 'Ready, <a href=#>continue</a>' }`);
	same((await waits)[0].name, "continue");
	await fails(page.waitFor("#never", { timeout: 50 }), 'nothing matched "#never" within 50 ms');
	await fails(page.wait({ text: "never", waitTime: 0.05 }), '{ text: "never" }');
	await fails(page.wait({ selector: "p >" }), '"p >" is no CSS selector');
	await fails(page.wait({}), "is required");
});

test("shadow roots", async () => {
	await show(`<div id=host><template shadowrootmode=open>
		<button onclick="document.title = 'pressed'">Say <slot></slot></button></template>hello</div>`);
	const button = await ref("Say hello");
	await page.click({ ref: button });
	same(await title(), "pressed");

	const selector = await page.selector({ ref: button });
	has(selector, "#host >>> ");
	same((await page.find(selector)).ref, button);
});

test("closed shadow roots", async () => {
	await show(`<x-outer><b>Go</b></x-outer><script>
		const define = (name, html) => customElements.define(name, class extends HTMLElement {
			connectedCallback() { this.attachShadow({ mode: 'closed' }).innerHTML = html } });
		define('x-inner', '<input aria-label=Inner oninput="document.title += this.value">');
		define('x-outer', '<button onclick="document.title += 1"><slot></slot></button><x-inner></x-inner>')
		</script>`);
	await page.click({ ref: await ref("Go") });
	await page.type({ ref: await ref("Inner"), text: "x" });
	same(await title(), "1x");
});

test("frames", async () => {
	const form = (name) => `<div style=height:400px></div><input aria-label="${name} field" id=f>
		<button onclick="this.textContent = '${name} got ' + f.value">${name} go</button>`;
	const far = elsewhere(`${form("far")}<iframe src="${address(form("deep"))}"></iframe>`);
	await show(`<iframe src="${address(form("near"))}"></iframe><div style=height:1500px></div>
		<iframe id=far style="border:9px solid; padding:20px" width=600 src="${far}"></iframe>`);

	for (const name of ["near", "far", "deep"]) {
		await page.type({ ref: await ref(`${name} field`), text: "oa" });
		await page.type({ text: "ts" });
		await page.click({ ref: await ref(`${name} go`) });
		has(await outline(), `${name} got oats`);
	}
	const match = await page.find("far field");
	same(
		await page.evaluate({ ref: match.ref, fn: "(e) => location.hostname + e.id" }),
		"localhostf",
	);
	same(match.selector, "#far |> #f");
	same((await page.find(match.selector)).ref, match.ref);
});

test("a frame that goes to another site and back", async () => {
	const there = elsewhere(`<a href="${address("<h1>Home again</h1>")}">Return</a>`);
	await show(`<iframe src="${address(`<a href="${there}">Leave</a>`)}"></iframe>`);
	const leave = await ref("Leave");
	await page.click({ ref: leave });
	await page.click(await page.waitFor("Return"));
	same((await page.waitFor("Home again")).role, "heading");
	await fails(page.click({ ref: leave }), "stale");
});

test("evaluate", async () => {
	await show("<script>var own = 7</script><button>Hay</button>");
	same(await inPage('async () => ({ own, list: [1, null, "\\0\\ud800"] })'), {
		own: 7,
		list: [1, null, "\0\ud800"],
	});
	same(await inPage("own + 1;"), 8);
	same(await inPage("() => {} // nothing"), undefined);
	same(await inPage("() => new Date(0)"), "1970-01-01T00:00:00.000Z");
	same(
		await page.evaluate({ ref: await ref("Hay"), fn: (element) => element.localName }),
		"button",
	);
	await fails(inPage("() => missing"), "ReferenceError: missing is not defined");
	await fails(inPage("() => {"), "SyntaxError");
});

/** The size of a picture, and the colours of its corners. */
async function corners(base64) {
	await machine.writeToFile({ path: "picture.txt", text: base64, overwrite: true });
	const corner = (x, y) =>
		`%[fx:round(p{${x},${y}}.r)]%[fx:round(p{${x},${y}}.g)]%[fx:round(p{${x},${y}}.b)]`;
	const path = await machine.writeToFile({ path: "picture.txt", text: "" });
	return shell(
		`base64 -d ${path} | convert - -format '%m %wx%h ${corner(0, 0)} ${corner("w-1", "h-1")}' info:`,
	);
}

test("the screen shows a page as soon as it has loaded", async () => {
	await show("<body style=background:lime>");
	has(await corners((await machine.pageContent()).imageBase64), / 010$/);
});

test("pictures show the page as it is now", async () => {
	await show('<body id=b style="margin:0; background:red">');
	const size = await inPage('() => innerWidth + "x" + innerHeight');
	await inPage('() => { b.style.background = "blue" }');
	same(await corners(await page.screenshot()), `JPEG ${size} 001 001`);

	// A page that has been still is taken from the screen, and must look the same.
	await wait({ waitTime: 0.5 });
	same(await corners(await page.screenshot({ type: "png" })), `PNG ${size} 001 001`);

	await machine.exec({
		command: "xterm -T cover -geometry 300x100+0+0 -bg yellow >/dev/null 2>&1 &",
	});
	await until(async () => (await machine.pageContent()).text.grep("cover"));
	same(await corners(await page.screenshot()), `JPEG ${size} 001 001`);

	await inPage('() => { b.style.height = "3000px" }');
	has(await corners(await page.screenshot({ fullPage: true })), /x3000 001 001/);
});
