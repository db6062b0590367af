// A form's fields hide its members of the same name. These are the members that we need, and whose
// names a field may well have.

/**
 * @param {Element} element
 * @param {string} selector
 */
export const matches = (element, selector) => Element.prototype.matches.call(element, selector);

/**
 * @param {Element | null} element
 * @param {string} selector
 */
export const closest = (element, selector) =>
	element && Element.prototype.closest.call(element, selector);

/** @param {Element} element */
export function tagOf(element) {
	const tag = element.localName;
	return typeof tag === "string" ? tag : "form";
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
export const parentOf = (element) =>
	element instanceof HTMLFormElement
		? Reflect.get(Node.prototype, "parentElement", element)
		: element.parentElement;
