// The fields of each operation. Requests are closed, and a name that ends in ! is required.
import { fail } from "./failures.mjs";

const string = (value) => typeof value === "string";
const bool = (value) => typeof value === "boolean";
const num = (value) => typeof value === "number";
const int = (value) => Number.isInteger(value) && value >= 0;
const count = (value) => int(value) && value > 0;
const strings = (value) => Array.isArray(value) && value.every(string);
const map = (value) => typeof value === "object" && Object.values(value).every(string);
const oneOf = (words) => (value) => words.split(" ").includes(value);
const object = (fields) => (value) => mistakeIn(value, fields) === undefined;

const app = { app: string, pid: int };
const place = { ...app, element: string, x: num, y: num };
const method = oneOf("auto ax pointer keys");
const values = {
	inputs: map,
	secrets: map,
	budgets: object({ maxSteps: count, maxTimeMs: count, maxModelCalls: count }),
};

const operations = {
	apps: { installed: bool, query: string },
	windows: app,
	displays: {},
	inspect: {
		...app,
		window: string,
		query: string,
		role: string,
		maxDepth: count,
		maxNodes: count,
		includeOffscreen: bool,
	},
	screenshot: {
		...app,
		window: string,
		display: string,
		region: object({ "x!": num, "y!": num, "w!": num, "h!": num, displayId: string }),
		format: oneOf("png jpeg"),
		maxWidth: count,
		base64: bool,
		out: string,
	},
	open: { ...app, url: string, file: string, newInstance: bool, waitReadyMs: int, activate: bool },
	focus: { ...app, window: string, activate: bool },
	click: {
		...place,
		imageX: num,
		imageY: num,
		screenshot: string,
		button: oneOf("left right middle"),
		count,
		modifiers: strings,
		method,
		allowOutsideWindow: bool,
	},
	type: {
		...app,
		"text!": string,
		element: string,
		replace: bool,
		secret: bool,
		submit: bool,
		method,
	},
	key: { ...app, "chords!": strings, repeat: count },
	scroll: { ...place, "direction!": oneOf("up down left right"), amount: count },
	move: { ...place, visualOnly: bool },
	drag: { ...app, "from!": string, "to!": string, durationMs: int, modifiers: strings },
	permissions: { request: bool, permission: oneOf("accessibility screenRecording") },
	status: {},
	end: { session: string },
	run: { "requestId!": string, "instruction!": string, app: string, ...values },
	task: { "taskId!": string },
	resume: { "taskId!": string, note: string, ...values },
	cancel: { "taskId!": string },
};

function mistakeIn(given, fields) {
	const unfit = (name) => !(fields[name] ?? fields[`${name}!`])?.(given[name]);
	const missing = (name) => name.endsWith("!") && !(name.slice(0, -1) in given);
	return Object.keys(given).find(unfit) ?? Object.keys(fields).find(missing);
}

export function checkRequest(op, fields) {
	if (!Object.hasOwn(operations, op)) fail("invalidPayload", `unknown op ${op}`);
	const mistake = mistakeIn(fields, operations[op]);
	if (mistake !== undefined) fail("invalidPayload", `bad field ${mistake}`);
}

const MODIFIER = "(mod|primary|ctrl|control|alt|option|opt|shift|cmd|command|meta|super|win)";
const KEY =
	"(enter|return|esc(ape)?|tab|space|backspace|del(ete)?|(arrow)?(up|down|left|right)|home|end|" +
	"page_?(up|down)|f([1-9]|1\\d|2[0-4])|plus|[^+])";

export function checkChord(chord) {
	if (!new RegExp(`^(${MODIFIER}\\+)*${KEY}$`, "iu").test(chord)) {
		fail("invalidPayload", `bad chord ${chord}`);
	}
}
