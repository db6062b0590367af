// Form fields: readying them for keys, and setting those that keys do not suit.
import { isDisabled, reveal } from "./aiming.js";
import { focusedElement, lineage, shadowOf, squeeze } from "./elements.js";
import { unchangedElement } from "./identity.js";
import { matches, tagOf } from "./members.js";
import { State, statesOf } from "./properties.js";
import { roleOf, words } from "./roles.js";

const TOGGLE_ROLES = words("checkbox radio switch menuitemcheckbox menuitemradio");
const PICKER_TYPES = words("color date datetime-local month range time week");
const YES = words("true on yes checked 1");
const NO = words("false off no unchecked 0");

/** @param {number} number */
function usableField(number) {
	const element = unchangedElement(number);
	const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
	if (isDisabled(field)) throw new Error("the field is disabled");
	if (matches(field, "input[readonly], textarea[readonly]"))
		throw new Error("the field is read-only");
	if (matches(field, "input[type=file]")) {
		throw new Error("the field takes a file: click it, and type the path with machine.type()");
	}
	return field;
}

/** @param {Element} field */
function announceChange(field) {
	field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
	field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Selects all of a field's text, or puts the caret at its end.
 * @param {Element} field
 * @param {boolean} whole
 */
function placeCaret(field, whole) {
	if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
	else if (field instanceof HTMLElement && field.isContentEditable)
		getSelection()?.selectAllChildren(field);
	else return;
	if (!whole) getSelection()?.modify("move", "forward", "documentboundary");
}

/**
 * Returns whether there is selected text to erase.
 * @param {number} number of the field, or 0 for the one that has the focus
 * @param {boolean} clear
 */
export function prepareTyping(number, clear) {
	const before = focusedElement();
	const field = number ? usableField(number) : before;

	if (number && field instanceof HTMLElement) {
		// A space would press it.
		const role = roleOf(field, tagOf(field));
		if ((role === "button" || TOGGLE_ROLES.has(role)) && !matches(field, ":read-write")) {
			throw new Error(`the element is a ${role}, which takes no text`);
		}
		if (
			!matches(field, ":read-write, input, select, [tabindex], [role], canvas") &&
			!shadowOf(field)
		) {
			throw new Error(`the element is a <${tagOf(field)}>, which takes no text`);
		}
		field.focus();
	}
	const focused = focusedElement();
	if (
		number &&
		field &&
		!lineage(focused).includes(field) &&
		!(focused?.matches(":read-write") && focused.contains(field))
	) {
		throw new Error("the element will not take the focus, so nothing was typed");
	}
	if (focused && (clear || focused !== before)) placeCaret(focused, clear);
	return (
		clear &&
		focused !== null &&
		focused.matches(":read-write") &&
		getSelection()?.type === "Range"
	);
}

/**
 * @param {number} number
 * @param {string[]} wanted values or labels
 */
export function select(number, wanted) {
	const list = usableField(number);
	if (!(list instanceof HTMLSelectElement)) {
		throw new Error("the element is no <select>: click it, and then the option");
	}
	if (wanted.length > 1 && !list.multiple) throw new Error("the list takes only one value");

	const options = Array.from(list.options);
	const chosen = wanted.map((text) => {
		const option =
			options.find(({ value }) => value === text) ??
			options.find(({ label }) => squeeze(label) === squeeze(text));
		if (option && !option.matches(":disabled")) return option;
		const labels = options.slice(0, 20).map(({ label }) => JSON.stringify(squeeze(label)));
		throw new Error(
			option
				? `the option ${JSON.stringify(text)} is disabled`
				: `the list has no option ${JSON.stringify(text)}; it has ${labels.join(", ")}`,
		);
	});
	reveal(list, "nearest");
	// This closes the list, if a click has dropped it down.
	if (list.matches(":focus")) {
		list.blur();
		list.focus();
	}
	list.selectedIndex = -1;
	for (const option of chosen) option.selected = true;
	announceChange(list);
}

/**
 * @param {Element} field
 * @param {string} value
 */
function isToggledTo(field, value) {
	// A radio button's own value chooses it, even if that is "no".
	const isOwn = value === field.getAttribute("value");
	const chooses = isOwn && value !== "false" && matches(field, "[type=radio]");
	const word = chooses ? "true" : value.toLowerCase();
	if (!YES.has(word) && !NO.has(word) && !isOwn) {
		throw new Error("the value for a checkbox or a radio button is 'true' or 'false'");
	}
	return NO.has(word) === ((statesOf(field, tagOf(field)) & State.checked) === 0);
}

/**
 * @param {Element} field
 * @param {string} value
 */
export function confirmToggled(field, value) {
	if (!isToggledTo(field, value)) throw new Error(`a click did not set the field to ${value}`);
}

/**
 * Returns what is left to do with real input, if anything.
 * @param {number} number
 * @param {string} value
 * @returns {'click' | 'type' | undefined}
 */
export function fill(number, value) {
	const field = usableField(number);

	if (TOGGLE_ROLES.has(roleOf(field, tagOf(field)))) {
		return isToggledTo(field, value) ? undefined : "click";
	}
	if (field instanceof HTMLSelectElement) {
		select(number, [value]);
	} else if (field instanceof HTMLInputElement && PICKER_TYPES.has(field.type)) {
		const before = field.value;
		field.value = value;
		if (field.value.toLowerCase() !== value.toLowerCase()) {
			field.value = before;
			throw new Error(`${JSON.stringify(value)} is no value for a ${field.type} field`);
		}
		announceChange(field);
	} else {
		return "type";
	}
	return undefined;
}
