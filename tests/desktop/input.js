// The mouse, keyboard and clipboard, as real X programs receive them.
/* global test, same, has, fails, until, shell */

var windows = async () => (await machine.pageContent()).text.outline();
var contents = (path) => machine.exec({ command: `cat ${path}` }).then(({ stdout }) => stdout);

/** The events of these kinds that xev, filling the top left of the screen, gets from @act. */
async function eventsFrom(kinds, act) {
	await shell(
		"stdbuf -oL xev -name probe -geometry 700x500+0+0 >~/events 2>&1 & echo $! >~/xev.pid",
	);
	await until(async () => /probe \[focused\]/.test(await windows()));
	await act();
	await machine.press({ key: "f12" });
	const log = await until(async () => {
		const text = await contents("~/events");
		return text.includes("F12") && text;
	});
	await shell("kill $(cat ~/xev.pid)");
	await until(async () => !(await windows()).includes("probe"));

	return log.split("\n\n").flatMap((event) => {
		const kind = event.trim().split(" ")[0];
		if (!kinds.includes(kind) || event.includes("F12")) return [];
		const state = Number(event.match(/state (0x\w+)/)[1]) & 0xff;
		const what = event.match(/keysym \w+, (\w+)|button (\d+)/);
		return [
			kind === "KeyPress"
				? `${what[1]} ${state}`
				: `${kind} ${what?.[2] ?? ""} ${event.match(/root:\((.*?)\)/)[1]}`,
		];
	});
}

test("the empty desktop has a background", async () => {
	const { text, imageBase64 } = await machine.pageContent();
	same(text.outline(), "(empty)");
	const path = await machine.writeToFile({
		path: "screen.txt",
		text: imageBase64,
		overwrite: true,
	});
	same(
		await shell(`base64 -d ${path} | convert - -format '%m %wx%h %[fx:mean.b > 0.3]' info:`),
		"JPEG 1280x800 1",
	);
});

test("only its cookie opens the display", async () => {
	await shell("xprop -root");
	has(
		(await machine.exec({ command: "XAUTHORITY=/dev/null xprop -root" })).stderr,
		"unable to open display",
	);
});

test("clicks and the wheel", async () => {
	const events = await eventsFrom(["ButtonPress"], async () => {
		await machine.click({ x: 200, y: 210 });
		await machine.click({ x: 300, y: 310, clickType: "right" });
		await machine.click({ x: 400, y: 410, clickType: "doubleClick" });
		await machine.move({ x: 250, y: 260 });
		await machine.scroll({ direction: "down" });
		await machine.scroll({ direction: "left", distance: 1 });
	});
	same(
		events.map((event) => event.replace("ButtonPress ", "")),
		["1 200,210", "3 300,310", "1 400,410", "1 400,410", "5 250,260", "5 250,260", "6 250,260"],
	);
	await fails(machine.click({ x: 1280, y: 0 }), "off the screen, which is 1280x800");
});

test("drag", async () => {
	const events = await eventsFrom(["ButtonPress", "MotionNotify", "ButtonRelease"], () =>
		machine.drag({ fromX: 200, fromY: 200, toX: 400, toY: 200 }),
	);
	has(
		events.join(";"),
		/ButtonPress 1 200,200;.*MotionNotify {2}300,200;.*ButtonRelease 1 400,200$/,
	);
});

test("keys and shortcuts", async () => {
	const events = await eventsFrom(["KeyPress"], async () => {
		await machine.press({ key: "pageDown" });
		await machine.press({ key: "Escape" });
		await machine.shortCut({ key: "S", ctrl: true });
		await machine.shortCut({ key: "left", option: true, shift: true });
		await machine.press({ key: "a" });
	});
	same(
		events.filter((event) => !event.includes("_L")),
		["Next 0", "Escape 0", "s 4", "Left 9", "a 0"],
	);
	await fails(machine.press({ key: "ctrl+l" }), "Unknown key string");
});

test("typing any text into an app", async () => {
	const text = 'Hello, <World> "É é ß" ~ Привет, как дела? 日本語のテキストを入力します مرحبا 🐎';
	await machine.open({ app: "xterm" });
	await machine.type({ text: "cat >~/typed; exit", withReturn: true });
	await until(async () => (await machine.exec({ command: "test -e ~/typed" })).exitCode === 0);

	await machine.open({ app: "xterm" });
	same((await machine.pageContent()).text.lineCount, 1);
	await machine.type({ text: `${text}\n` });
	await machine.shortCut({ key: "d", ctrl: true });
	await until(async () => (await windows()) === "(empty)");
	same(await contents("~/typed"), `${text}\n`);
	await fails(machine.type({ text: "a\0" }), "nothing was typed");
});

test("apps that share a program are told apart", async () => {
	const share = (await shell('echo "${XDG_DATA_HOME:-$HOME/.local/share}"')).trim();
	const launch = async (name) => (await machine.launch(`${name} Diary`)).title();
	for (const name of ["Mare", "Foal"]) {
		await machine.writeToFile({
			path: `${share}/applications/${name}.desktop`,
			text: `[Desktop Entry]\nType=Application\nName=${name} Diary\nExec=xterm -name ${name} -T ${name} -e cat\n`,
		});
	}
	await until(async () => (await machine.listApps()).some(({ name }) => name === "Foal Diary"));

	same([await launch("Mare"), await launch("Foal"), await launch("Mare")], ["Mare", "Foal", "Mare"]);
	const opened = await machine.listWindows();
	same(opened.length, 2);
	for (const window of opened) await window.close();
});

test("apps that do not open", async () => {
	await fails(machine.open({ app: "no such app" }), 'no app called "no such app"');
	await fails(machine.open({ app: "false" }), "ended without showing a window");
	await fails(machine.open({}), "app or url is required");
});

test("clipboard", async () => {
	same(await machine.getFromClipboard(), "");
	await machine.copyToClipboard({ text: "Zoë\n馬" });
	same(await shell("xclip -o -selection clipboard"), "Zoë\n馬");
	same(await machine.getFromClipboard(), "Zoë\n馬");

	await shell("seq 400000 | xclip -selection clipboard >/dev/null 2>&1");
	await until(async () => (await machine.getFromClipboard()).startsWith("1\n"));
	same((await machine.getFromClipboard()).split("\n").length, 400001);
});
