// The apps on the stand-in's screen, and the operations that read and drive them.
import { fail } from "./failures.mjs";
import { paint } from "./picture.mjs";
import { checkChord } from "./schema.mjs";
import { newId, now } from "./state.mjs";

const SNAPSHOT_MS = 60000;
const SNAPSHOTS_KEPT = 32;
const LONGEST_VALUE = 80;

const rect = (x, y, w, h) => ({ x, y, w, h });
const display = { id: "display:mac:1", frame: rect(0, 0, 1000, 600), scale: 2, primary: true };

function control(role, label, path, frame, more) {
	const editable = role.startsWith("text") && role !== "text";
	const actions = role === "button" ? ["press"] : [];
	const flags = { enabled: true, focused: false, editable, secure: false, onScreen: true };
	return { role, label, ...flags, actions, frame, path, depth: path.length, ...more };
}

function makeApp(id, name, pid, frame, controls, more) {
	const window = { id: `win:mac:${pid}`, appId: id, appName: name, pid, title: name, frame };
	return { id, name, pid, running: true, blocked: false, window, controls, ...more };
}

const notesControls = [
	control("window", "Notes", [], rect(200, 120, 400, 300)),
	control("toolbar", "Tools", [0, 0], rect(200, 120, 400, 40)),
	control("button", "Save", [0, 0, 0], rect(210, 128, 60, 24)),
	control("button", "Delete", [0, 0, 1], rect(280, 128, 60, 24)),
	control("text", "", [0, 1, 0, 0], rect(210, 170, 200, 16), { value: "Locked note" }),
	control("textField", "Password", [0, 1, 1], rect(210, 195, 380, 24), { secure: true }),
	control("textField", "Title", [0, 1, 2], rect(210, 230, 380, 24), { value: "" }),
	control("textArea", "Body", [0, 1, 3], rect(210, 265, 380, 140), { value: "" }),
];

/** Front to back. */
export const apps = [
	makeApp("app:mac:test.terminal", "Terminal", 41, rect(20, 20, 160, 200), [
		control("textArea", "Shell", [0], rect(20, 40, 160, 180), { value: "$" }),
	]),
	makeApp("app:mac:test.notes", "Notes", 42, rect(200, 120, 400, 300), notesControls, {
		running: false,
	}),
	makeApp("app:mac:test.vault", "Vault", 43, rect(700, 20, 200, 100), [], { blocked: true }),
	makeApp("app:win:pad.exe", "Pad", 44, rect(700, 300, 200, 200), [
		control("textArea", "Page", [0], rect(700, 320, 200, 180), { value: "w".repeat(100) }),
	]),
];

let snapshots = [];
let snapshotCount = 0;
const screenshots = new Map();

export function restartNativeProcess() {
	snapshots = [];
	snapshotCount = 0;
}

const running = () => apps.filter((app) => app.running);
const cut = (text) => (text?.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
const holds = ({ x, y, w, h }, at) => at.x >= x && at.x < x + w && at.y >= y && at.y < y + h;

export function describeApp({ id, name, pid, running, blocked }) {
	return { id, name, pid, running, blocked, frontmost: id === apps[0].id };
}

export function describeWindow(app) {
	return { ...app.window, focused: app === apps[0], minimized: false, onScreen: true };
}

function findElement(id) {
	const [, name, index] = /^(s\d+):e(\d+)$/.exec(id) ?? fail("invalidPayload", `bad id ${id}`);
	const snapshot = snapshots.find((each) => each.id === name);
	if (snapshot === undefined || now() - snapshot.createdAt > SNAPSHOT_MS) {
		fail("snapshotExpired", `${name} has expired`);
	}
	const element = snapshot.controls[index] ?? fail("elementNotFound", `there is no ${id}`);
	return { app: snapshot.app, element };
}

function pointOf({ x, y, imageX, imageY, screenshot }) {
	if (imageX === undefined) return x === undefined ? undefined : { x, y };
	const { origin, scale } = screenshots.get(screenshot) ?? fail("snapshotExpired", "too old");
	return { x: origin.x + imageX / scale, y: origin.y + imageY / scale };
}

function selectApp({ app, pid, window }, point, among) {
	const isIt = (each) => {
		if (window !== undefined) return each.window.id === window;
		if (pid !== undefined) return each.pid === pid;
		if (app !== undefined) return each.id === app || each.name.toLowerCase() === app.toLowerCase();
		return point === undefined || holds(each.window.frame, point);
	};
	return among.find(isIt) ?? fail("appNotFound", `${app ?? pid ?? "that app"} is not running`);
}

/** The app, and the element if any, that a request is about. */
export function findTarget(op, request) {
	const point = pointOf(request);
	const { app, element } = request.element
		? findElement(request.element)
		: { app: selectApp(request, point, op === "open" ? apps : running()) };
	if (app.blocked) fail("blockedApp", `${app.name} is protected`, { hint: "Choose another app" });
	const under = point && app.controls.findLast((each) => holds(each.frame, point));
	return { app, element: element ?? under };
}

function inspect(request) {
	const { app } = findTarget("inspect", request);
	const matches = ({ role, label, value }) =>
		role === (request.role ?? role) &&
		`${label} ${value}`.toLowerCase().includes(request.query?.toLowerCase() ?? "");
	const controls = app.controls.slice(0, request.maxNodes).filter(matches);
	const [id, createdAt] = [`s${++snapshotCount}`, now()];

	snapshots = [...snapshots, { id, createdAt, app, controls }].slice(-SNAPSHOTS_KEPT);
	return {
		id,
		createdAt,
		app: describeApp(app),
		window: describeWindow(app),
		elements: controls.map((each, index) => ({
			...each,
			id: `${id}:e${index}`,
			key: `k_00000${index}`,
			value: each.secure ? undefined : cut(each.value),
		})),
		truncated: request.maxNodes < app.controls.length,
		nodeCount: app.controls.length,
		elapsedMs: 1,
		untrusted: true,
	};
}

function colourOf({ role, value }) {
	const colours = { button: "3070e0", toolbar: "c8c8d0", window: "ececec" };
	return colours[role] ?? (value ? "ffe9a0" : "ffffff");
}

/** Always a PNG, whichever format is asked for. */
function screenshot(request) {
	const isOfApp = !request.display && (request.window ?? request.app ?? request.pid);
	const area =
		request.region ?? (isOfApp ? findTarget("screenshot", request).app.window : display).frame;
	const width = Math.min(area.w * display.scale, request.maxWidth ?? Infinity);
	const scale = width / area.w;
	const height = Math.round(area.h * scale);
	const box = ({ x, y, w, h }, colour) => ({
		...rect(...[x - area.x, y - area.y, w, h].map((length) => length * scale)),
		colour,
	});
	const boxesOf = (app) => [
		box(app.window.frame, app.blocked ? "000000" : "ececec"),
		...app.controls.map((each) => box(each.frame, colourOf(each))),
	];
	const boxes = [box(display.frame, "205060"), ...running().reverse().flatMap(boxesOf)];
	const image = paint(width, height, boxes);
	const shot = { id: newId("shot"), width, height, origin: { x: area.x, y: area.y }, scale };

	screenshots.set(shot.id, shot);
	const base64 = request.base64 ? image.toString("base64") : undefined;
	const file = { path: request.out ?? "/shots/1.png", format: "png", bytes: image.length };
	return { ...shot, ...file, base64 };
}

export const reads = {
	apps: ({ installed, query = "" }) =>
		(installed ? apps : running())
			.filter((app) => app.name.toLowerCase().includes(query.toLowerCase()))
			.map(describeApp),
	windows: (request) =>
		((request.app ?? request.pid) ? [selectApp(request, undefined, running())] : running()).map(
			describeWindow,
		),
	displays: () => [display],
	inspect,
	screenshot,
};

function focus({ app, element }) {
	if (element?.editable) app.controls.forEach((each) => (each.focused = each === element));
}

function type({ app, element }, request) {
	const field = element ?? app.controls.find((each) => each.focused);
	if (field === undefined) return;
	if (field.secure && !request.secret) fail("approvalRequired", "a secure field needs secret");

	const isLossy = app.id.startsWith("app:win:") && element && request.method !== "keys";
	const kept = isLossy ? cut(field.value) : (field.value ?? "");
	field.value = (request.replace ? "" : kept) + request.text;
	focus({ app, element: field });
}

export const actions = {
	open({ app }) {
		app.running = true;
		return { app: describeApp(app), window: describeWindow(app) };
	},
	click: focus,
	type,
	key: (_target, { chords }) => chords.forEach(checkChord),
	drag(_target, { from, to }) {
		for (const end of [from, to]) if (!/^[-\d.]+,[-\d.]+$/.test(end)) findElement(end);
	},
	focus() {},
	scroll() {},
	move() {},
};
