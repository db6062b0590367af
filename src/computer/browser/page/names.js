// Accessible names, after the W3C's Accessible Name and Description Computation.
import { forEachChild, rootOf, squeeze } from "./elements.js";
import { tagOf } from "./members.js";
import { valueOf } from "./properties.js";
import { FIELD_ROLES, NAMED_BY_CONTENT, roleOf, words } from "./roles.js";

const LABELLABLE = words("button input meter output progress select textarea");
const NEVER_TEXT = words("script style noscript template title desc");
const CAPTIONS = new Map([
	["fieldset", "legend"],
	["table", "caption"],
	["figure", "figcaption"],
	["svg", "title"],
]);
const BUTTON_DEFAULTS = new Map([
	["submit", "Submit"],
	["image", "Submit"],
	["reset", "Reset"],
	["button", ""],
]);

/** Names elements. It keeps what it learns of the page, so it is good for one moment only. */
export class Namer {
	/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
	#labels = new Map();
	/** @type {Element | null} */
	#subject = null;
	#isFollowing = false;
	#readsHidden = false;

	/**
	 * @param {Element} element
	 * @param {string} tag
	 * @param {string} role
	 */
	nameOf(element, tag, role) {
		this.#subject = element;
		const given = squeeze(this.#givenName(element, tag));
		if (given) return given;
		return squeeze(
			(NAMED_BY_CONTENT.has(role) && this.#content(element, tag).trim()) ||
				element.getAttribute("title") ||
				element.getAttribute("placeholder") ||
				element.getAttribute("aria-placeholder") ||
				"",
		);
	}

	/**
	 * An element's own list of labels costs a walk of the whole document.
	 * @param {Element} element
	 */
	labelsOf(element) {
		const root = rootOf(element);
		let labels = this.#labels.get(root);
		if (!labels) {
			labels = new Map();
			for (const label of root.querySelectorAll("label")) {
				if (label.control)
					labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
			}
			this.#labels.set(root, labels);
		}
		return labels.get(element) ?? [];
	}

	/**
	 * @param {Element} element
	 * @param {string} tag
	 * @returns {string}
	 */
	#givenName(element, tag) {
		const ids = this.#isFollowing ? null : element.getAttribute("aria-labelledby");
		return (
			(ids &&
				this.#follow(ids.split(/\s+/).map((id) => rootOf(element).getElementById(id)))) ||
			element.getAttribute("aria-label")?.trim() ||
			(LABELLABLE.has(tag) && !this.#isFollowing && this.#followLabels(element)) ||
			this.#nativeName(element, tag)
		);
	}

	/** @param {Element} element */
	#followLabels(element) {
		const labels = this.labelsOf(element);
		return labels.length > 0 ? this.#follow(labels, element) : "";
	}

	/**
	 * @param {(Element | null)[]} sources
	 * @param {Element | null} [leftOut]
	 */
	#follow(sources, leftOut = null) {
		const subject = this.#subject;
		this.#isFollowing = true;
		this.#subject = leftOut;
		const parts = sources.map((source) => {
			this.#readsHidden =
				source !== null && !source.checkVisibility({ visibilityProperty: true });
			return source ? this.#part(source, true) : "";
		});
		this.#isFollowing = this.#readsHidden = false;
		this.#subject = subject;
		return parts.join(" ").trim();
	}

	/**
	 * @param {Element} element
	 * @param {string} tag
	 * @returns {string}
	 */
	#nativeName(element, tag) {
		if (tag === "img" || tag === "area") return element.getAttribute("alt") ?? "";
		if (tag === "option" || tag === "optgroup") {
			return /** @type {HTMLOptionElement} */ (element).label ?? "";
		}
		if (tag === "input") {
			const otherwise = BUTTON_DEFAULTS.get(/** @type {HTMLInputElement} */ (element).type);
			if (otherwise === undefined) return "";
			return element.getAttribute("alt") ?? element.getAttribute("value") ?? otherwise;
		}
		const captionTag = CAPTIONS.get(tag);
		const caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
		return caption ? this.#content(caption, captionTag) : "";
	}

	/**
	 * @param {Element} element
	 * @param {string} tag
	 */
	#content(element, tag) {
		let text = generatedText(element, "::before");
		forEachChild(element, tag, (child) => {
			if (child instanceof Text) text += child.nodeValue;
			else if (child instanceof Element) text += this.#part(child, false);
		});
		return text + generatedText(element, "::after");
	}

	/**
	 * What an element adds to the name of another.
	 * @param {Element} element
	 * @param {boolean} isCited
	 * @returns {string}
	 */
	#part(element, isCited) {
		const tag = tagOf(element);
		if (element === this.#subject || NEVER_TEXT.has(tag)) return "";
		if (tag === "br") return " ";

		const { display, visibility } = getComputedStyle(element);
		const isHidden =
			display === "none" ||
			visibility !== "visible" ||
			element.getAttribute("aria-hidden") === "true";
		if (isHidden && !isCited && !this.#readsHidden) return "";

		const role = roleOf(element, tag);
		if (FIELD_ROLES.has(role)) return ` ${valueOf(element, role)} `;
		const given = this.#givenName(element, tag);
		if (given) return ` ${given} `;

		const text = this.#content(element, tag) || (role && element.getAttribute("title")) || "";
		return display === "inline" || display === "contents" ? text : ` ${text} `;
	}
}

/**
 * The strings in a pseudo-element's content, or its alternative text if it has one.
 * @param {Element} element
 * @param {string} pseudo
 */
function generatedText(element, pseudo) {
	const style = getComputedStyle(element, pseudo);
	const content = style.content;
	if (!content.includes('"') || style.display === "none") return "";

	let text = "";
	for (const [token, string] of content.matchAll(/url\("[^"]*"\)|"((?:[^"\\]|\\.)*)"|\//g)) {
		text = token === "/" ? "" : text + (string ?? "");
	}
	text = text.replace(/\\(?:[0-9a-f]+ ?|(.))/g, (_, character) => character ?? " ");
	return style.display === "inline" ? text : ` ${text} `;
}
