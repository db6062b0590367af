// Reads the document into rows, which ../reading.c makes a tree of.
import { focusedElement, forEachChild, lineage, numberOf, squeeze } from "./elements.js";
import { identityOf, presentIdentity } from "./identity.js";
import { matches, tagOf } from "./members.js";
import { Namer } from "./names.js";
import { State, statesOf, valueOf } from "./properties.js";
import { CONTROL_ROLES, FIELD_ROLES, NAMED_BY_CONTENT, roleOf, words } from "./roles.js";
import { matcherFor } from "./selectors.js";

/**
 * @typedef {object} Row
 * @property {Element} element
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} value
 * @property {number} states
 * @property {boolean} hasRef
 * @property {[Node, Node] | null} span the first and last nodes of a run of text
 */

const UNSEEN = words("head script style noscript template title desc datalist");
const CHILDLESS = words("input textarea option iframe frame img video audio object progress meter");
const REF_ROLES = new Set([...CONTROL_ROLES, ...words("heading img iframe gridcell")]);
const VALUE_ROLES = new Set([...FIELD_ROLES, "progressbar", "meter"]);
const TEXT_ROLES = words(`alert blockquote caption cell columnheader definition generic gridcell
	listitem note paragraph rowheader status term`);
const UNCONTAINED = words("inline contents table-row table-cell");
const DEEPEST = 600;

/** @param {Row} row */
function isMerelyShown(row) {
	return (row.role === "text" || row.role === "img") && row.states === 0;
}

export class Reader {
	/** @type {Row[]} */
	rows = [];
	#namer = new Namer();
	#focused = focusedElement();
	#matches;
	#depth = 0;
	#nesting = 0;
	#text = "";
	#inListing = false;
	/** @type {Element | null} */
	#textOwner = null;
	/** @type {Row["span"]} */
	#span = null;

	/** @param {string} selector */
	constructor(selector) {
		this.#matches = selector ? matcherFor(selector) : null;
	}

	/**
	 * @param {Element} element
	 * @param {string} role
	 * @param {string} name
	 */
	#add(element, role, name) {
		/** @type {Row} */
		const row = {
			element,
			depth: this.#depth,
			role,
			name,
			value: "",
			states: 0,
			hasRef: false,
			span: role === "text" ? this.#span : null,
		};
		this.rows.push(row);
		return row;
	}

	/** @param {Row} row */
	number({ element, role, name }) {
		return numberOf(
			element,
			role === "text"
				? presentIdentity(element, this.#namer)
				: identityOf(element, role, name),
		);
	}

	endText() {
		const owner = this.#textOwner;
		if (owner && this.#inListing) {
			for (const line of this.#text.split("\n")) {
				if (/\S/.test(line)) this.#add(owner, "text", line.trimEnd().replace(/\s/g, " "));
			}
		} else if (owner) {
			this.#add(owner, "text", squeeze(this.#text));
		}
		this.#text = "";
		this.#textOwner = this.#span = null;
	}

	/**
	 * @param {Element} element
	 * @param {boolean} inControl whether a click here is already accounted for
	 */
	visit(element, inControl) {
		const tag = tagOf(element);
		if (UNSEEN.has(tag)) return;
		if (this.#nesting > DEEPEST) {
			this.#add(element, "text", `(cut: nested more than ${DEEPEST} deep)`);
			return;
		}

		const style = getComputedStyle(element);
		const display = style.display;
		const hasAttributes = element.hasAttributes();
		if (display === "none" && tag !== "area") return;
		if (hasAttributes && matches(element, "[aria-hidden=true], [inert]")) return;
		// As by hidden=until-found. It has no effect on a part of a line or of a table.
		if (!UNCONTAINED.has(display) && style.contentVisibility === "hidden") return;

		const isVisible = style.visibility === "visible";
		const role = isVisible ? roleOf(element, tag) : "";
		let states = isVisible && this.#matches?.(element) ? State.matched : 0;
		if (isVisible && tag !== "html" && tag !== "body") {
			if (!inControl && !CONTROL_ROLES.has(role) && isClickable(element, tag, style)) {
				states |= State.clickable;
			}
			const mayScroll = !UNCONTAINED.has(display) && role !== "button";
			if (mayScroll && isScrollable(element, style)) states |= State.scrollable;
		}

		const isBlock = !display.startsWith("inline") && display !== "contents";
		if (role || states || isBlock || tag === "br") this.endText();
		const wasInListing = this.#inListing;
		this.#inListing ||= tag === "pre";
		if (role || states) {
			this.#visitMeaningful(element, tag, role, states, inControl);
		} else {
			this.#visitChildren(element, tag, isVisible, inControl || tag === "label");
			if (isBlock) this.endText();
			else if (display !== "inline") this.#text += " ";
		}
		this.#inListing = wasInListing;
	}

	/**
	 * @param {Element} element
	 * @param {string} tag
	 * @param {boolean} isVisible
	 * @param {boolean} inControl
	 */
	#visitChildren(element, tag, isVisible, inControl) {
		if (CHILDLESS.has(tag)) return;
		this.#nesting++;
		forEachChild(element, tag, (child) => {
			if (child instanceof Element) {
				this.visit(child, inControl);
			} else if (child instanceof Text && isVisible) {
				const text = child.data;
				if (/\S/.test(text)) {
					this.#textOwner ??= element;
					(this.#span ??= [child, child])[1] = child;
				}
				if (this.#textOwner || this.#inListing) this.#text += text;
			}
		});
		this.#nesting--;
	}

	/**
	 * @param {Element} element
	 * @param {string} tag
	 * @param {string} role
	 * @param {number} states
	 * @param {boolean} inControl
	 */
	#visitMeaningful(element, tag, role, states, inControl) {
		const isControl = CONTROL_ROLES.has(role);
		const isPlain =
			!NAMED_BY_CONTENT.has(role) && !element.hasAttributes() && TEXT_ROLES.has(role);
		const name = isPlain ? "" : this.#namer.nameOf(element, tag, role);
		const row = this.#add(element, role || "generic", name);
		const first = this.rows.length;

		row.states = states | (isPlain ? 0 : statesOf(element, tag));
		if (element === this.#focused && isControl) row.states |= State.focused;
		if (VALUE_ROLES.has(role) || tag === "input") row.value = valueOf(element, role);
		row.hasRef = REF_ROLES.has(role) || states !== 0;

		this.#depth++;
		this.#visitChildren(
			element,
			tag,
			true,
			inControl || isControl || (states & State.clickable) > 0,
		);
		this.endText();
		this.#depth--;
		this.#condense(row, first);
	}

	/**
	 * Leaves out what would only be said twice, and what says nothing.
	 * @param {Row} row
	 * @param {number} first where its descendants begin
	 */
	#condense(row, first) {
		const rows = this.rows;
		const count = rows.length - first;
		const onlyText = count === 1 && rows[first].role === "text" ? rows[first].name : null;

		if (count === 0) {
			const isVoid = !row.hasRef && !row.name && !row.value && !row.role.endsWith("cell");
			if (isVoid && row.role !== "separator") rows.pop();
		} else if (
			onlyText !== null &&
			(row.name ? row.name === onlyText : TEXT_ROLES.has(row.role))
		) {
			row.name = onlyText;
			rows.pop();
		} else if (NAMED_BY_CONTENT.has(row.role) || row.role === "textbox") {
			const said = row.value ? squeeze(row.value) : row.name;
			const inside = rows.slice(first);
			if (inside.every((part) => isMerelyShown(part) && said.includes(part.name))) {
				rows.length = first;
			}
		} else if (row.states & State.clickable && !row.name && count <= 4) {
			const inside = rows.slice(first);
			if (inside.every(isMerelyShown)) {
				row.name = squeeze(inside.map((part) => part.name).join(" "));
				rows.length = first;
			}
		}
	}
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {CSSStyleDeclaration} style
 */
function isClickable(element, tag, style) {
	if (tag === "label" && /** @type {HTMLLabelElement} */ (element).control?.checkVisibility()) {
		return false;
	}
	return (
		style.cursor === "pointer" ||
		(element.hasAttributes() &&
			matches(element, '[onclick], [draggable=true], [ondrop], [tabindex="0"]'))
	);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function isScrollable(element, style) {
	const overflow = style.overflowY;
	return (
		overflow !== "visible" &&
		((overflow !== "hidden" && element.scrollHeight > element.clientHeight + 1) ||
			(style.overflowX !== "hidden" && element.scrollWidth > element.clientWidth + 1))
	);
}

/**
 * @param {Row} row
 * @param {number | ''} number
 * @param {string} place
 */
export function printRow(row, number, place = "") {
	const { element, role } = row;
	const level =
		role === "heading"
			? parseInt(element.getAttribute("aria-level") ?? tagOf(element)[1]) || 2
			: 0;
	const id = role === "text" ? "" : (element.getAttribute("id")?.replace(/\s/g, " ") ?? "");
	const value = row.value && JSON.stringify(row.value);
	return `${row.depth}\t${role}\t${row.name}\t${number}\t${row.states}\t${Math.abs(level)}\t${id}\t${value}\t${place}\n`;
}

/** While a modal dialog is open, the rest of the document is inert. */
export function topElement() {
	const holder = lineage(focusedElement()).find((element) => matches(element, "dialog:modal"));
	return holder ?? document.querySelector("dialog:modal") ?? document.documentElement;
}

/**
 * The rows as lines of columns. A search with no selector numbers them all.
 * @param {boolean} isSearch
 * @param {string} selector
 */
export function readLines(isSearch, selector) {
	const reader = new Reader(selector);
	const top = topElement();
	if (top) reader.visit(top, false);
	reader.endText();

	let lines = "";
	for (const row of reader.rows) {
		const isNumbered = row.hasRef || (isSearch && !selector);
		lines += printRow(row, isNumbered ? reader.number(row) : "");
	}
	return lines;
}
