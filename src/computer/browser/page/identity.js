// What an element stands for. Frameworks reuse an element for another item of a list, and a ref
// must not follow it there.
import { elementOf, quote, recordedIdentity, squeeze } from "./elements.js";
import { closest, parentOf, tagOf } from "./members.js";
import { Namer } from "./names.js";
import { FIELD_ROLES, NAMED_BY_CONTENT, roleOf } from "./roles.js";

const ITEMS = "tr, li, article, [role=row], [role=listitem]";
const LETTER = /\p{L}/u;
const MOST_LEAF_CHILDREN = 4;

/**
 * The first words of the row or item that holds an element, which tell one "Delete" from the next.
 * A leading number may be only the row's place, so the words after it count too.
 * @param {Element} element
 */
function itemHeading(element) {
	const item = closest(parentOf(element), ITEMS);
	if (!item) return "";

	const texts = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
	const nextWords = () => {
		for (let text = texts.nextNode(); text; text = texts.nextNode()) {
			const words = text.nodeValue?.trim();
			if (words) return element.contains(text) ? "" : words;
		}
		return "";
	};
	const first = nextWords();
	const second = first && !LETTER.test(first) ? nextWords() : "";
	return LETTER.test(second) ? `${first} ${second}` : first;
}

/**
 * A field stays itself when its label gains a hint, and a container when what it holds changes.
 * @param {Element} element
 * @param {string} role
 * @param {string} name
 */
function ownWords(element, role, name) {
	if (NAMED_BY_CONTENT.has(role)) return name;
	const isLeaf = !FIELD_ROLES.has(role) && element.childElementCount <= MOST_LEAF_CHILDREN;
	const isClicked = isLeaf && getComputedStyle(element).cursor === "pointer";
	return isClicked ? squeeze(element.textContent ?? "") : "";
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {string} name
 */
export function identityOf(element, role, name) {
	const own = ownWords(element, role, name);
	const heading = itemHeading(element);
	return heading ? `${own} (${heading})` : own;
}

/**
 * @param {Element} element
 * @param {Namer} namer
 */
export function presentIdentity(element, namer) {
	const tag = tagOf(element);
	const role = roleOf(element, tag);
	const name = NAMED_BY_CONTENT.has(role) ? namer.nameOf(element, tag, role) : "";
	return identityOf(element, role, name);
}

/**
 * The element, if it still stands for what it did when it was given the number.
 * @param {number} number
 */
export function unchangedElement(number) {
	const element = elementOf(number);
	const before = recordedIdentity(number);
	const now = before && presentIdentity(element, new Namer());

	if (now !== before) {
		const change = `from ${quote(before)} to ${quote(now)}`;
		throw new Error(
			`the ref is stale, as its element has changed ${change}: take a new snapshot`,
		);
	}
	return element;
}
