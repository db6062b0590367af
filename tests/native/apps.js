// Real GTK and Qt programs, driven by refs.
/* global test, same, has, lacks, fails, until, shell */

async function withApp(app, use) {
	try {
		await use(app);
	} finally {
		const own = async () =>
			(await machine.listAppWindows()).find(({ id }) => id === app.windowId());
		const window = await own();
		if (window) await shell(`kill -9 ${window.pid}`);
		await until(async () => !(await own()));
	}
}

async function ref(app, query) {
	return { ref: (await app.waitFor(query)).ref };
}

async function outline(app) {
	return (await app.snapshot()).snapshot.outline();
}

/** What the dialog prints goes to the file "answer" when it ends. */
async function zenity(options) {
	await shell(`rm -f answer; (zenity --title Asking ${options} >new; mv new answer) &`);
	// X gives out a window's id again, so the last dialog may be listed for a moment longer.
	return until(async () => {
		const [app] = await machine.getAppWindow("asking");
		return (await app?.find("OK button").catch(() => null)) && app;
	});
}

async function answerOf(app) {
	await app.click(await ref(app, "OK button"));
	return until(() => machine.readFile({ path: "answer" }).catch(() => null));
}

test("a calculator adds by refs", async () => {
	await withApp(await machine.launch("galculator"), async (app) => {
		const { refs, title } = await app.snapshot();
		same([title, app.title()], ["galculator", "galculator"]);
		for (const name of "122+30=") {
			await app.click({ ref: Object.keys(refs).find((key) => refs[key].name === name) });
		}
		has(await outline(app), /textbox .*: "152"/);
		await fails(app.click(await ref(app, "MR button")), "is disabled");
		await fails(app.check(await ref(app, "textbox")), "nothing that can be checked");
		await fails(app.click({ ref: "e999999" }), "is unknown");
	});
});

test("a GTK editor saves what is typed", async () => {
	await withApp(await machine.launch("mousepad"), async (app) => {
		const editor = await ref(app, "editor");
		await app.type({ ...editor, text: "lost" });
		await app.type({ ...editor, text: "Bridle, Zaumzeug, 手綱\nsecond", clear: true });
		await app.click(await ref(app, "File menu"));
		await app.click(await ref(app, "Save As menu item"));

		const name = await app.waitFor('textbox[name="Name:"]');
		await fails(app.click(editor), "behind a dialog");
		const path = `${(await shell("pwd")).trim()}/gtk.txt`;
		await app.type({ ref: name.ref, text: path, clear: true, submit: true });
		await until(() => app.title().includes("gtk.txt"));
		same(await machine.readFile({ path }), "Bridle, Zaumzeug, 手綱\nsecond");
		await fails(app.click(name), "is gone or has changed");
	});
});

test("a Qt editor saves what is typed", async () => {
	await shell("printf first >qt.txt; featherpad --standalone qt.txt &");
	const app = await until(async () => (await machine.getAppWindow("qt.txt"))[0]);
	await withApp(app, async () => {
		const option = await ref(app, "Match Case checkbox");
		await app.check(option);
		await app.check(option);
		has(await outline(app), /Match Case.*\[checked\]/);

		await app.focus(await ref(app, 'textbox[name="Search..."]'));
		await app.type({ ...(await ref(app, 'textbox[name=""]')), text: " é" });
		await app.click(await ref(app, "File menu"));
		await app.click(await ref(app, 'menuitem[name="Save"]'));
		await until(async () => (await machine.readFile({ path: "qt.txt" })).trim() === "first é");
	});
});

test("a password is marked and never read", async () => {
	await withApp(await zenity("--forms --add-entry User --add-password Secret"), async (app) => {
		const field = await app.waitFor("password field");
		same(field.password, true);
		await app.type({ ref: field.ref, text: "hunter2" });
		const text = await outline(app);
		has(text, "[password]");
		lacks(text + (await machine.pageContent()).text.outline(), "hunter2");
		same((await app.find(field.selector)).value, "");
		same(await answerOf(app), "|hunter2\n");
	});
});

test("what takes no text is not typed into", async () => {
	await withApp(await zenity("--text-info --filename /etc/passwd"), async (app) => {
		await fails(app.type({ ...(await ref(app, "textbox")), text: "x" }), "is read-only");
		await fails(app.type({ ...(await ref(app, "OK button")), text: "a b" }), "takes no text");
	});
});

test("a row that is scrolled away is reached", async () => {
	await withApp(await zenity("--list --column Horse $(seq -f 'Horse-%g' 200)"), async (app) => {
		const isShown = async (name) => (await app.find(name)).bounds.bottom > 0;
		const row = await ref(app, "Horse-150");
		same(await isShown("Horse-150"), false);
		await app.scroll(row);
		same([await isShown("Horse-150"), await isShown("Horse-2")], [true, false]);
		await app.select(await ref(app, "Horse-2"));
		same((await app.find(app.selector(row))).name, "Horse-150");
		same(await answerOf(app), "Horse-2\n");
	});
});

test("a very long list is cut around the view", async () => {
	await withApp(await zenity("--list --column N $(seq 20000)"), async (app) => {
		const { snapshot } = await app.snapshot();
		has(snapshot.outline(), "more, left out");
		same(snapshot.lineCount < 1100, true);
	});
});

test("text is dragged", async () => {
	await withApp(await zenity("--forms --add-entry From --add-entry To"), async (app) => {
		const { refs } = await app.snapshot();
		const [from, to] = Object.keys(refs)
			.filter((key) => refs[key].role === "textbox")
			.reverse();
		await app.type({ ref: from, text: "m".repeat(60) });
		await app.press({ key: "Control+a" });
		await app.drag({ from, to });
		has(await answerOf(app), /\|m{60}\n/);
	});
});

test("the screen has the tree of every window", async () => {
	await withApp(await machine.launch("galculator"), async (calculator) => {
		await withApp(await machine.launch("xterm"), async (terminal) => {
			const { text } = await machine.pageContent();
			has(text.outline(), terminal.title());
			const [, nine] = /\[9\]\(ref=(e\d+)\)/.exec(text.outline());
			await calculator.click({ ref: nine });
			has(await outline(calculator), '"9"');
			await fails(terminal.click({ ref: nine }), "another tab or app");
			same((await terminal.snapshot()).snapshot.lineCount, 1);
			has(await terminal.screenshot(), /^\/9j\//);
		});
	});
});

test("windows are listed and managed", async () => {
	await withApp(await machine.launch("mousepad"), async (app) => {
		const [window] = await machine.getWindow("MOUSEPAD");
		same((await machine.getAppWindow(window.pid))[0].windowId(), app.windowId());
		same((await machine.focusedWindow())[0].title, window.title);
		same(await machine.getWindow("no such title"), []);
		has(JSON.stringify(await machine.listApps()), '"target":"mousepad"');

		await window.maximize();
		await until(() => window.boundingBox().right === 1280);
		await window.minimize();
		same(await machine.focusedWindow(), []);
		await window.focus();
		await window.close();
		await until(async () => (await machine.listWindows()).length === 0);
		await fails(app.snapshot(), "closed");
	});
});

test("a frozen app fails a snapshot and not the screen", async () => {
	await withApp(await machine.launch("galculator"), async (app) => {
		await app.waitFor("sqrt");
		await shell(`kill -STOP ${(await machine.listWindows())[0].pid}`);
		const [content] = await Promise.all([
			machine.pageContent(),
			fails(app.find("sqrt"), "does not answer"),
		]);
		has(content.text.outline(), "galculator");
	});
});
