// The elements as they are drawn, shadow roots included, and the numbers by which we know them.
import { matches, parentOf, tagOf } from "./members.js";

/** @typedef {{ element: WeakRef<Element>, identity: string }} Entry */

/** @type {Map<number, Entry>} */
const entries = new Map();
/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
let lastNumber = 0;
let sweepAt = 10000;

function forgetRemoved() {
	for (const [number, entry] of entries) {
		if (!entry.element.deref()?.isConnected) entries.delete(number);
	}
	sweepAt = 2 * entries.size + 10000;
}

/**
 * An element that has come to stand for something else gets a new number.
 * @param {Element} element
 * @param {string} identity
 */
export function numberOf(element, identity) {
	const known = numbers.get(element) ?? 0;
	if (entries.get(known)?.identity === identity) return known;

	if (entries.size > sweepAt) forgetRemoved();
	entries.set(++lastNumber, { element: new WeakRef(element), identity });
	numbers.set(element, lastNumber);
	return lastNumber;
}

/** @param {number} number */
export function elementOf(number) {
	const element = entries.get(number)?.element.deref();
	if (!element?.isConnected) {
		throw new Error("the ref is stale, as its element has gone: take a new snapshot");
	}
	return element;
}

/** @param {number} number */
export function recordedIdentity(number) {
	return entries.get(number)?.identity;
}

/**
 * A closed shadow root is hidden from scripts, so the driver asks the browser about each custom
 * element once.
 * @type {WeakMap<Element, ShadowRoot | null>}
 */
const closedRoots = new WeakMap();
/** @type {Element[]} */
const unexamined = [];

/** @param {Element} element */
export function shadowOf(element) {
	if (element.shadowRoot) return element.shadowRoot;
	if (!closedRoots.has(element) && tagOf(element).includes("-") && matches(element, ":defined")) {
		closedRoots.set(element, null);
		unexamined.push(element);
	}
	return closedRoots.get(element);
}

export const hasUnexamined = () => unexamined.length > 0;
export const takeUnexamined = () => unexamined.splice(0);

/** @param {ShadowRoot} root */
export function adoptRoot(root) {
	closedRoots.set(root.host, root);
}

/**
 * The element, or the host that stands for it in the path of an event as the window gets it.
 * @param {Element} element
 */
export function visibleFromOutside(element) {
	let seen = element;
	for (let host = hostOf(element); host; host = hostOf(host)) {
		if (!host.shadowRoot) seen = host;
	}
	return seen;
}

/** @param {Element} element */
function slotOf(element) {
	const parent = parentOf(element);
	const closed = parent && closedRoots.get(parent);
	const slots = closed ? Array.from(closed.querySelectorAll("slot")) : [];
	return element.assignedSlot ?? slots.find((slot) => slot.assignedElements().includes(element));
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {(child: Node) => void} visit
 */
export function forEachChild(element, tag, visit) {
	const assigned =
		tag === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
	if (assigned?.length) {
		assigned.forEach((child) => visit(child));
	} else if (tag === "details" && !element.hasAttribute("open")) {
		const summary = element.querySelector(":scope > summary");
		if (summary) visit(summary);
	} else {
		const parent = (tag.includes("-") ? shadowOf(element) : element.shadowRoot) ?? element;
		for (let child = parent.firstChild; child; child = child.nextSibling) visit(child);
	}
}

/** @param {Element} element */
export function rootOf(element) {
	return /** @type {Document | ShadowRoot} */ (element.getRootNode());
}

/** @param {Element} element */
export function hostOf(element) {
	const root = rootOf(element);
	return root instanceof ShadowRoot ? root.host : null;
}

/**
 * The element and those that it is drawn inside, the innermost first.
 * @param {Element | null} element
 */
export function lineage(element) {
	const found = [];
	for (let at = element; at; at = slotOf(at) ?? parentOf(at) ?? hostOf(at)) found.push(at);
	return found;
}

export function focusedElement() {
	let element = document.activeElement;
	for (;;) {
		const inner = element && shadowOf(element)?.activeElement;
		if (!inner) return element;
		element = inner;
	}
}

/** @param {string} text */
export function squeeze(text) {
	return text.replace(/\s+/g, " ").trim();
}

/** @param {string | undefined} text */
export function quote(text = "") {
	return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
