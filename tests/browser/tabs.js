// Tabs, loads, dialogs and the browser's own life.
/* global test, same, has, fails, until, shell, page, site, address, elsewhere, show, outline, ref, title,
	inPage */

test("tabs", async () => {
	await machine.browser.close();
	await show("<title>First</title>");
	const second = await machine.browser.newtab(address("<title>Second</title>"));
	await machine.open({ url: address("<title>Third</title>"), app: "ignored" });

	const tabs = await until(async () => {
		const listed = await machine.browser.listTabs();
		return listed.at(-1).title === "Third" && listed;
	});
	same(
		tabs.map((tab) => tab.title),
		["First", "Second", "Third"],
	);
	same(tabs[1], { tabId: second.tabId, url: second.url(), title: "Second" });
	same((await page.snapshot()).title, "First");

	await machine.browser.disconnect();
	same((await machine.browser.getTab(tabs[2].tabId)).url(), tabs[2].url);
	same(await machine.browser.closeTab(tabs[2].tabId), true);
	await second.close();
	await fails(second.snapshot(), "has been closed");
	same(await machine.browser.getTab(second.tabId), null);
	same(
		[await machine.browser.closeTab("tab_0"), await machine.browser.closeTab(page.tabId)],
		[false, false],
	);
});

test("the browser opens by name, and the screen has its page", async () => {
	await show(`<button onclick="document.title = 'Pressed'">Press</button>`);
	const before = (await machine.listWindows()).length;
	for (const app of ["Google Chrome", "chromium"]) await machine.open({ app });
	same((await machine.listWindows()).length, before);

	const screen = (await machine.pageContent()).text.outline();
	await page.click({ ref: screen.match(/\n {2}- button \[Press\]\(ref=(\w+)/)[1] });
	same(await title(), "Pressed");
});

test("a frame with no doctype", async () => {
	await show(`<iframe src="data:text/html,<input type=checkbox aria-label=Tick>"></iframe>`);
	await page.click({ ref: await ref("Tick") });
	has(await outline(), "[checked]");
});

test("history", async () => {
	await show("<title>One</title>");
	const [one, two] = [page.url(), elsewhere("<title>Two</title>")];
	same(await page.goto({ url: two }), { url: two });
	same(await page.goto({ url: `${two}#part` }), { url: `${two}#part` });
	same(
		[await page.back(), await page.back(), await title()],
		[{ url: two }, { url: one }, "One"],
	);
	same([await page.forward(), await title()], [{ url: two }, "Two"]);

	await inPage('() => { document.title = "Changed" }');
	same([await page.reload(), await title()], [{ url: two }, "Two"]);
	same(await page.goto({ url: one.replace("http://", "") }), { url: one });
	same(await page.forward(), { url: one });
});

test("a click waits for the load that it starts", async () => {
	const slow = `${elsewhere("<title>Arrived</title>")}&held=1`;
	await show(`<a href="${slow}" onclick="setInterval(() => fetch('/release'), 300)">Slow</a>`);
	await page.click({ ref: await ref("Slow") });
	same([page.url(), await title()], [slow, "Arrived"]);

	await show(`<button onclick="history.pushState(0, '', '/moved')">Route</button>
		<form action=/page><input name=html aria-label=Query></form>`);
	await page.click({ ref: await ref("Route") });
	same(page.url(), `${site}/moved`);
	await page.type({ ref: await ref("Query"), text: "Results", submit: true });
	same(page.url(), `${site}/page?html=Results`);

	await show(`<script>location = "${address("<title>Sent on</title>")}"</script>`);
	same(await title(), "Sent on");
});

test("failed loads", async () => {
	await show("<a href=/broken>Broken</a>");
	await page.click({ ref: await ref("Broken") });
	same(page.url(), `${site}/broken`);
	await fails(page.reload(), `cannot load ${site}/broken`);
	await fails(page.goto({ url: `${site}/broken` }), "net::ERR_EMPTY_RESPONSE");
	await fails(page.goto({ url: "not an address" }), "invalid URL");

	await show("<h1>Still here</h1>");
	await fails(page.goto({ url: `${address("")}&held=1`, timeout: 200 }), "more than 200 ms");
	await page.goto({ url: `${site}/file` });
	has(await outline(), "Still here");

	const before = await machine.browser.listTabs();
	await fails(machine.browser.newtab(`${site}/broken`), "cannot load");
	same(await machine.browser.listTabs(), before);
});

test("a picture that never comes does not hold up its page", async () => {
	await show(`<h1>Text</h1><img src="${address("")}&held=1">`);
	has(await outline(), "Text");
});

test("pop-ups", async () => {
	const inner = "<script>alert(1)</script><button onclick=window.close()>Done</button>";
	await show(`<a target=_blank href="${elsewhere(inner)}">Link</a>
		<button onclick="window.open('${address(inner)}', '', 'width=400,height=300')">Window</button>`);

	for (const [name, url] of [
		["Link", elsewhere(inner)],
		["Window", address(inner)],
	]) {
		await page.click({ ref: await ref(name) });
		const opened = (await machine.browser.listTabs()).at(-1);
		same(opened.url, url);

		const popup = await machine.browser.getTab(opened.tabId);
		has((await popup.snapshot()).snapshot.outline(), "Done");
		await popup.click(await popup.find("Done"));
		await until(async () => (await machine.browser.getTab(opened.tabId)) === null);
	}
});

test("dialogs", async () => {
	await show(`<script>alert('early'); onbeforeunload = (e) => e.preventDefault()</script>
		<button onclick="alert('a'); document.title = [confirm('b'), prompt('c', 'usual')]">Ask</button>`);
	const answers = async () => page.click({ ref: await ref("Ask") }).then(title);
	same(await answers(), "false,");
	await page.answerDialogs({ accept: true });
	same(await answers(), "true,usual");
	await page.answerDialogs({ accept: true, text: "mine" });
	same(await answers(), "true,mine");
	await page.answerDialogs({ accept: false });
	await show("<title>Left</title>");
	same(await title(), "Left");
});

test("printing does not hold up the page", async () => {
	await show(`<button onclick="print(); document.title = 'After'">Print</button>`);
	await page.click({ ref: await ref("Print") });
	same(await title(), "After");
});

test("a page that is stuck can be left", async () => {
	await show("");
	await inPage("() => void setTimeout(() => { for (;;); })");
	await show("<title>Free</title>");
	same(await title(), "Free");
});

test("a crashed tab", async () => {
	await show("<title>Whole</title>");
	const url = page.url();
	await fails(page.goto({ url: "chrome://crash" }), /cannot load|has crashed/);
	await until(() =>
		title().then(
			() => false,
			(error) => error.message.includes("has crashed"),
		),
	);
	await page.goto({ url });
	same(await title(), "Whole");
});

test("the browser dies and starts again", async () => {
	await show("<title>Doomed</title>");
	const pid = await shell(`xprop -id $(xdotool getactivewindow) _NET_WM_PID | cut -d= -f2`);
	const doomed = page;
	const pending = fails(inPage("() => new Promise(() => {})"), "the browser has stopped");
	await shell(`kill -KILL ${Number(pid)}`);
	await pending;
	await fails(doomed.snapshot(), "the browser has stopped");

	await show("<title>Again</title>");
	same(await title(), "Again");
	await fails(doomed.snapshot(), "the browser has stopped");
});
