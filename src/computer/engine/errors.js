// What a block threw, as the protocol's error, with a stack in the block's own lines and columns.

const LONGEST_MESSAGE = 10000;
const MOST_FRAMES = 20;
const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

/** @typedef {{ url: string, source: string }} Block */

/** @param {unknown} thrown */
function wordThrown(thrown) {
	if (!(thrown instanceof $.Error)) return showInLog(thrown) || '""';

	const message = asWritten(shorten($.String(thrown.message), LONGEST_MESSAGE));
	const missing = /^Can't find variable: (.*)/.exec(message)?.[1] ?? "";
	if ($.Object.hasOwn(host.absent, missing)) {
		return `${thrown.name}: ${missing} is not available in direct control: ${host.absent[missing]}`;
	}
	if (message === "") return $.String(thrown.name);
	return thrown.name === "Error" ? message : `${thrown.name}: ${message}`;
}

/**
 * The frames that are the user's.
 * @param {string} stack as JavaScriptCore writes it
 * @param {Block} block
 */
function translateFrames(stack, block) {
	const lines = block.source.split(LINE_END);
	const frames = [...stack.matchAll(/^(.*?)(?:\$reins)?@(block-\d+):(\d+):(\d+)$/gm)];

	return frames.slice(0, MOST_FRAMES).flatMap(([, name, url, line, column]) => {
		const before = (lines[+line - 1] ?? "").slice(0, +column - 1);
		// Until its first await, the block's own function is on the stack twice.
		if (url === block.url && line === "1" && !before.includes("/*reins>*/")) return [];

		const place =
			url === block.url
				? `block:${line}:${asWritten(before).length + 1}`
				: `line ${line} of an earlier block`;
		return name === "" ? `    at ${place}` : `    at ${name} (${place})`;
	});
}

/**
 * @param {string} message
 * @param {string[]} frames
 */
function errorJson(message, frames) {
	const stack = frames.length > 0 ? `,"stack":${$.JSON.stringify(frames.join("\n"))}` : "";
	return `"error":{"kind":"exception","message":${$.JSON.stringify(message)}${stack}}`;
}

/**
 * @param {unknown} thrown
 * @param {Block} block
 */
function thrownJson(thrown, block) {
	try {
		const stack = thrown instanceof $.Error ? $.String(thrown.stack) : "";
		return errorJson(wordThrown(thrown), translateFrames(stack, block));
	} catch {
		return errorJson("the block threw something that cannot be shown", []);
	}
}

/** @param {{ mistake: string, before: string }} compiled */
function mistakeJson({ mistake, before }) {
	const lines = before.split(LINE_END);
	const place = `block:${lines.length}:${lines[lines.length - 1].length + 1}`;
	return errorJson(`SyntaxError: ${shorten(mistake, LONGEST_MESSAGE)}`, [`    at ${place}`]);
}

/**
 * @param {unknown} thrown
 * @param {string} where
 */
function logUncaught(thrown, where) {
	host.log(shorten(`[error] Uncaught ${where}: ${wordThrown(thrown)}`, host.LOG_MAX_UNITS));
}
