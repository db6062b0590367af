// Where to put the pointer so that it is on an element, and on no other.
import { elementOf, lineage, quote, shadowOf, squeeze, visibleFromOutside } from "./elements.js";
import { unchangedElement } from "./identity.js";
import { closest, matches, tagOf } from "./members.js";
import { Namer } from "./names.js";
import { CONTROL_ROLES, roleOf } from "./roles.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */
/** @typedef {Point | { obstacle: string }} Spot */
/**
 * Where on an element: -1, 0 or 1 for a side or the middle, and a run of its text if one is meant.
 * @typedef {Point & { text: string }} Wish
 */

/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ["center", "end", "start"];
const FRACTIONS = [0.5, 0.25, 0.75, 0.05, 0.95];
const EDGE_PIXELS = 3;
const GUARD_MS = 2000;
const PRESS_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu";

/** @param {Element} element */
export function isDisabled(element) {
	return matches(element, ":disabled") || closest(element, "[aria-disabled=true]") !== null;
}

/** @param {Point} point */
export function elementAt({ x, y }) {
	let element = document.elementFromPoint(x, y);
	for (;;) {
		const inner = element && shadowOf(element)?.elementFromPoint(x, y);
		if (!inner || inner === element) return element;
		element = inner;
	}
}

/** @param {Element} element */
function describe(element) {
	const id = element.getAttribute("id");
	const text = element instanceof HTMLElement ? element.innerText.trim() : "";
	return `<${tagOf(element)}${id ? ` id=${quote(id)}` : ""}>${text && ` ${quote(text)}`}`;
}

/** @param {Element} element */
function imageUsing(element) {
	const map = element instanceof HTMLAreaElement ? element.closest("map") : null;
	return map && document.querySelector(`img[usemap="#${CSS.escape(map.name)}"]`);
}

/**
 * Some elements have no box of their own, but have contents, or are a part of an image.
 * @param {Element} element
 * @param {string} text
 */
function* boxesOf(element, text) {
	const contents = new Range();
	for (const child of text ? element.childNodes : []) {
		const start = child instanceof Text ? squeeze(child.data) : "";
		if (!start || !text.startsWith(start)) continue;
		contents.selectNode(child);
		yield contents.getClientRects();
	}

	const image = imageUsing(element)?.getBoundingClientRect();
	if (image && element instanceof HTMLAreaElement) {
		const numbers = element.coords.split(/[\s,]+/).map(Number);
		const corners = numbers.length === 3 ? numbers.slice(0, 2) : numbers;
		const [xs, ys] = [0, 1].map((side) => corners.filter((_, i) => i % 2 === side));
		const [x, y] = [Math.min(...xs), Math.min(...ys)];
		const [width, height] = [Math.max(...xs) - x + 1, Math.max(...ys) - y + 1];
		yield [new DOMRect(image.x + x, image.y + y, width, height), image];
	}
	yield element.getClientRects();

	contents.selectNodeContents(element);
	yield contents.getClientRects();
}

/**
 * Fractions of a length, the nearest to a side first.
 * @param {number} side
 * @param {number} length
 */
function fractionsFrom(side, length) {
	if (side === 0) return FRACTIONS;
	const edge = 0.5 + side * Math.max(0, 0.5 - EDGE_PIXELS / length);
	return [edge, ...FRACTIONS].sort((a, b) => Math.abs(a - edge) - Math.abs(b - edge));
}

/**
 * Points of an element that are in the viewport, the nearest to the wish first.
 * @param {Element} element
 * @param {Wish} wish
 */
function* pointsOf(element, wish) {
	for (const boxes of boxesOf(element, wish.text)) {
		for (const box of boxes) {
			const left = Math.max(box.left, 0);
			const top = Math.max(box.top, 0);
			const width = Math.min(box.right, innerWidth) - left;
			const height = Math.min(box.bottom, innerHeight) - top;
			if (width <= 0 || height <= 0) continue;
			for (const down of fractionsFrom(wish.y, height)) {
				for (const across of fractionsFrom(wish.x, width)) {
					yield {
						x: Math.floor(left + width * across),
						y: Math.floor(top + height * down),
					};
				}
			}
		}
	}
}

/**
 * Whether a press along this path is for the target, and not for a control inside it.
 * @param {EventTarget[]} path
 * @param {Element} target
 * @param {Element} element what the target stands in for, if it is a label
 */
function isOnly(path, target, element) {
	return !path
		.slice(0, path.indexOf(target))
		.some(
			(at) =>
				at !== element &&
				at instanceof Element &&
				CONTROL_ROLES.has(roleOf(at, tagOf(at))),
		);
}

/**
 * @param {Element} element
 * @param {Element} target the element, or a label of it
 * @param {Wish} wish
 * @returns {Spot}
 */
function spotOn(element, target, wish) {
	/** @type {Spot} */
	let best = { obstacle: "the element is hidden, or cannot be scrolled into view" };
	for (const point of pointsOf(target, wish)) {
		const path = lineage(elementAt(point));
		if (path.includes(target)) {
			if (isOnly(path, target, element)) return point;
			if (target === element && "obstacle" in best) best = point;
		} else if ("obstacle" in best && path.length > 0 && !lineage(target).includes(path[0])) {
			best = { obstacle: `the element is covered by ${describe(path[0])}` };
		}
	}
	return best;
}

/**
 * The page may move between the aiming and the press. It never hears of a press that would miss.
 * @type {{ target: Element, until: number, hasMissed?: boolean } | null}
 */
let guard = null;

export function standDown() {
	const missed = guard?.hasMissed ?? false;
	guard = null;
	return missed;
}

/** @param {Event} event */
function judgePress(event) {
	if (!guard || !event.isTrusted || performance.now() > guard.until) return;
	guard.hasMissed ??= !event.composedPath().includes(visibleFromOutside(guard.target));
	if (guard.hasMissed) {
		event.preventDefault();
		event.stopImmediatePropagation();
	}
}

/**
 * The listeners stay, as adding and removing them takes a tenth of the page's time for a click.
 * @param {Element} target
 */
function standGuard(target) {
	guard = { target, until: performance.now() + GUARD_MS };
	for (const type of PRESS_EVENTS.split(" ")) addEventListener(type, judgePress, true);
}

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} alignment
 */
export function reveal(element, alignment) {
	const boxed = imageUsing(element) ?? element;
	boxed.scrollIntoView({ block: alignment, inline: alignment, behavior: "instant" });
}

/**
 * Each new attempt scrolls another way, to get out from under a fixed header or footer.
 * @param {number} number
 * @param {'click' | 'hover' | 'drop'} purpose
 * @param {number} attempt
 * @param {Wish} wish
 * @returns {Spot}
 */
export function aim(number, purpose, attempt, wish) {
	const element = purpose === "drop" ? elementOf(number) : unchangedElement(number);
	standDown();
	if (purpose === "click" && isDisabled(element)) return { obstacle: "the element is disabled" };
	if (element instanceof HTMLOptionElement && element.getClientRects().length === 0) {
		throw new Error(
			"an option of a drop-down list is chosen with select({ ref, values }) on the list",
		);
	}

	let target = element;
	let spot = attempt === 0 ? spotOn(element, target, wish) : null;
	if (!spot || "obstacle" in spot) {
		reveal(element, ALIGNMENTS[attempt % ALIGNMENTS.length]);
		spot = spotOn(element, target, wish);
	}
	// A styled checkbox is hidden, and is clicked through its label.
	for (const label of "obstacle" in spot ? new Namer().labelsOf(element) : []) {
		reveal(label, ALIGNMENTS[attempt % ALIGNMENTS.length]);
		const onLabel = spotOn(element, label, wish);
		if ("x" in onLabel) [target, spot] = [label, onLabel];
	}
	if (purpose === "click" && "x" in spot && !matches(element, "iframe, frame")) {
		standGuard(target);
	}
	return spot;
}

/**
 * A box in a frame's viewport, as it is in ours.
 * @param {HTMLElement} frame
 * @param {Box} inner
 * @returns {Box}
 */
export function outOfFrame(frame, inner) {
	const box = frame.getBoundingClientRect();
	const style = getComputedStyle(frame);
	const scale = box.width / frame.offsetWidth || 1;
	return {
		x: Math.round(box.x + scale * (frame.clientLeft + parseFloat(style.paddingLeft) + inner.x)),
		y: Math.round(box.y + scale * (frame.clientTop + parseFloat(style.paddingTop) + inner.y)),
		width: Math.round(scale * inner.width),
		height: Math.round(scale * inner.height),
	};
}

/**
 * @param {number} number of a frame
 * @param {Point} inner
 * @returns {Spot}
 */
export function aimThrough(number, inner) {
	const frame = /** @type {HTMLElement} */ (elementOf(number));
	const point = outOfFrame(frame, { ...inner, width: 0, height: 0 });
	const hit = elementAt(point);

	if (hit === frame) return point;
	return {
		obstacle: `the element's frame is ${hit ? `covered by ${describe(hit)}` : "out of view"}`,
	};
}
