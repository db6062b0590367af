// The states and values of elements.
import { squeeze } from "./elements.js";
import { FIELD_ROLES } from "./roles.js";

/** The numbers of ReinsStates, in tree/tree.h. */
export const State = {
	checked: 1 << 0,
	mixed: 1 << 1,
	selected: 1 << 2,
	pressed: 1 << 3,
	expanded: 1 << 4,
	collapsed: 1 << 5,
	disabled: 1 << 6,
	readonly: 1 << 7,
	required: 1 << 8,
	invalid: 1 << 9,
	focused: 1 << 10,
	password: 1 << 11,
	clickable: 1 << 12,
	scrollable: 1 << 13,
	offscreen: 1 << 14,
	matched: 1 << 15,
	covered: 1 << 16,
};

const ARIA_STATES = new Map([
	["aria-checked=true", State.checked],
	["aria-checked=mixed", State.mixed],
	["aria-selected=true", State.selected],
	["aria-pressed=true", State.pressed],
	["aria-pressed=mixed", State.mixed],
	["aria-expanded=true", State.expanded],
	["aria-expanded=false", State.collapsed],
	["aria-disabled=true", State.disabled],
	["aria-readonly=true", State.readonly],
	["aria-required=true", State.required],
	["aria-invalid=true", State.invalid],
]);

/** @type {WeakSet<Element>} */
const passwordFields = new WeakSet();

/**
 * A field stays one when the page's "show password" button makes it plain.
 * @param {Element} element
 */
export function isPassword(element) {
	if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
		return false;
	const isMasked = getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none";
	if (element.type === "password" || element.autocomplete.includes("-password") || isMasked) {
		passwordFields.add(element);
	}
	return passwordFields.has(element);
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function nativeStates(element, tag) {
	/** @type {(selector: string, state: number) => number} */
	const when = (selector, state) => (element.matches(selector) ? state : 0);

	switch (tag) {
		case "button":
			return when(":disabled", State.disabled);
		case "option":
			return when(":disabled", State.disabled) | when(":checked", State.selected);
		case "summary":
			return when("[open] > *", State.expanded) || State.collapsed;
		case "input":
		case "select":
		case "textarea":
			return (
				when(":disabled", State.disabled) |
				when(":checked", State.checked) |
				when("[type=checkbox]:indeterminate", State.mixed) |
				when("[readonly]", State.readonly) |
				when(":required", State.required) |
				when(":user-invalid", State.invalid) |
				(isPassword(element) ? State.password : 0)
			);
		default:
			return 0;
	}
}

/**
 * @param {Element} element
 * @param {string} tag
 */
export function statesOf(element, tag) {
	let states = nativeStates(element, tag);
	for (const name of element.getAttributeNames()) {
		if (name.startsWith("aria-")) {
			states |= ARIA_STATES.get(`${name}=${element.getAttribute(name)}`) ?? 0;
		}
	}
	return states;
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {string}
 */
export function valueOf(element, role) {
	if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
		if (element instanceof HTMLInputElement && element.files) {
			return Array.from(element.files, (file) => file.name).join(", ");
		}
		const hasValue = FIELD_ROLES.has(role) || element.type === "color";
		return hasValue && !isPassword(element) ? element.value : "";
	}
	if (element instanceof HTMLSelectElement) {
		return Array.from(element.selectedOptions, (option) => squeeze(option.label)).join(", ");
	}
	if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
		return String(element.value);
	}
	if (role === "textbox" && element instanceof HTMLElement) return element.innerText.trim();
	return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? "";
}
