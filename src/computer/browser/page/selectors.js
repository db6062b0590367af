// CSS selectors, in which ">>>" goes into a shadow root.
import { hostOf, rootOf } from "./elements.js";
import { matches, parentOf, tagOf } from "./members.js";

const INTO_SHADOW = " >>> ";
const LASTING_ATTRIBUTES = ["data-testid", "name", "aria-label", "href", "placeholder"];

/** @param {string} text */
export function isSelector(text) {
	try {
		text.split(INTO_SHADOW).forEach((step) => document.createElement("div").matches(step));
		return true;
	} catch {
		return false;
	}
}

/**
 * A test for the elements that a selector matches, which fails them all if it is no selector.
 * @param {string} selector
 * @returns {(element: Element) => boolean}
 */
export function matcherFor(selector) {
	if (!isSelector(selector)) return () => false;

	const steps = selector.split(INTO_SHADOW).reverse();
	return (element) => {
		/** @type {Element | null} */
		let at = element;
		for (const step of steps) {
			if (!at || !matches(at, step)) return false;
			at = hostOf(at);
		}
		return true;
	};
}

/** @param {Element} element */
function ownSelector(element) {
	const id = element.getAttribute("id");
	const choices = id ? [`#${CSS.escape(id)}`] : [];
	for (const name of LASTING_ATTRIBUTES) {
		const value = element.getAttribute(name);
		if (value && !value.includes(">")) {
			choices.push(`${CSS.escape(tagOf(element))}[${name}=${JSON.stringify(value)}]`);
		}
	}
	return choices.find((choice) => {
		const found = rootOf(element).querySelectorAll(choice);
		return found.length === 1 && found[0] === element;
	});
}

/**
 * @param {Element} element
 * @returns {string}
 */
function selectorInRoot(element) {
	const own = element === document.documentElement ? ":root" : ownSelector(element);
	if (own) return own;

	let place = 1;
	for (let at = element.previousElementSibling; at; at = at.previousElementSibling) {
		if (tagOf(at) === tagOf(element)) place++;
	}
	const above = parentOf(element);
	const parent = above ? selectorInRoot(above) : ":host";
	return `${parent} > ${CSS.escape(tagOf(element))}:nth-of-type(${place})`;
}

/**
 * @param {Element} element
 * @returns {string}
 */
export function selectorOf(element) {
	const host = hostOf(element);
	return (host ? selectorOf(host) + INTO_SHADOW : "") + selectorInRoot(element);
}
