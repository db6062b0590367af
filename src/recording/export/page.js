"use strict";

/**
 * @typedef {object} Block
 * @property {string} title
 * @property {string} code
 * @property {number} time
 * @property {string[]} remarks
 * @property {string} [note]
 * @property {string} [error]
 * @property {string} [result]
 * @property {string[]} [logs]
 * @property {{ name?: string, preview?: string }[]} [variables]
 * @property {number} [durationMs]
 * @property {number} [picture] from 1
 */

/** @param {string} name */
const contents = (name) => Array.from(document.getElementsByClassName(name), (e) => e.textContent ?? "");
/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Block[]} */
const blocks = contents("block").map((json) => JSON.parse(json));
const pictures = document.getElementsByClassName("picture");
const search = /** @type {HTMLInputElement} */ (part("search"));
const items = blocks.map(makeItem);
let shown = 0;

/**
 * @param {Block} block
 * @param {number} index
 */
function makeItem(block, index) {
	const item = part("timeline").appendChild(document.createElement("li"));
	const seconds = Math.max(0, Math.round((block.time - blocks[0].time) / 1000));
	const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
	const took = block.durationMs === undefined ? "" : ` · ${block.durationMs} ms`;

	item.appendChild(document.createElement("div")).textContent = block.title;
	item.appendChild(document.createElement("small")).textContent = `${index + 1} · ${clock}${took}`;
	item.classList.toggle("failed", block.error !== undefined);
	item.addEventListener("click", () => show(index));
	return item;
}

/** @param {number} index */
function showPicture(index) {
	const taker = blocks.slice(0, index + 1).findLastIndex((block) => block.picture);
	const picture = pictures[(blocks[taker]?.picture ?? 0) - 1];

	part("screen").hidden = picture === undefined;
	part("taken").textContent = taker === index ? "Screen" : `Screen, from block ${taker + 1}`;
	if (picture !== undefined) part("picture").setAttribute("src", picture.textContent ?? "");
}

/** @param {number} index */
function show(index) {
	const block = blocks[index];
	if (block === undefined) return;

	const texts = {
		position: `${index + 1} / ${blocks.length}`,
		note: block.note,
		remarks: block.remarks.join("\n"),
		code: block.code,
		error: block.error,
		result: block.result,
		logs: block.logs?.join("\n"),
		variables: block.variables
			?.filter((variable) => !String(variable?.name).startsWith("__reins"))
			.map((variable) => `${variable?.name} = ${variable?.preview ?? ""}`)
			.join("\n"),
	};
	for (const [id, text] of Object.entries(texts)) part(id).textContent = text ?? "";
	showPicture(index);
	items[shown].removeAttribute("aria-current");
	shown = index;
	items[shown].setAttribute("aria-current", "step");
	items[shown].scrollIntoView({ block: "nearest" });
	history.replaceState(null, "", `#${index + 1}`);
}

/**
 * Shows the nearest block that the search has left, starting at `index`.
 * @param {number} index
 * @param {1 | -1} way
 */
function seek(index, way) {
	while (items[index]?.hidden) index += way;
	show(index);
}

function filter() {
	const wanted = search.value.toLowerCase();
	blocks.forEach(({ code, note, result, error, logs }, index) => {
		const text = [code, note, result, error, ...(logs ?? [])].join("\n");
		items[index].hidden = !text.toLowerCase().includes(wanted);
	});
	if (items[shown]?.hidden) seek(0, 1);
}

const next = () => seek(shown + 1, 1);
const previous = () => seek(shown - 1, -1);
/** @type {Record<string, () => void>} */
const keysAnywhere = { ArrowDown: next, ArrowUp: previous, Escape: () => search.blur() };
/** @type {Record<string, () => void>} */
const keys = {
	...keysAnywhere,
	ArrowRight: next,
	ArrowLeft: previous,
	j: next,
	k: previous,
	Home: () => seek(0, 1),
	End: () => seek(blocks.length - 1, -1),
	"/": () => search.focus(),
};

document.addEventListener("keydown", (event) => {
	const action = (event.target === search ? keysAnywhere : keys)[event.key];
	if (action === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
	event.preventDefault();
	action();
});
search.addEventListener("input", filter);
part("next").addEventListener("click", next);
part("previous").addEventListener("click", previous);
document.title = part("origin").textContent = JSON.parse(contents("origin")[0]);
show(Math.min(Math.max(Number(location.hash.slice(1)) || 1, 1), blocks.length) - 1);
