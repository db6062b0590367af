// Values in words, for logs and previews. The work is bounded by the room, and no getter is run.

const INSPECTED_DEPTH = 4;

/**
 * @param {string} text
 * @param {number} room
 */
function shorten(text, room) {
	if (text.length <= room) return text;
	return text.slice(0, room - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** @param {Function} value */
function nameFunction(value) {
	const name = $.Object.getOwnPropertyDescriptor(value, "name")?.value;
	return typeof name === "string" && name !== "" ? `[Function: ${name}]` : "[Function]";
}

/** @param {object} value */
function nameClass(value) {
	const prototype = $.Object.getPrototypeOf(value) ?? {};
	const name = $.Object.getOwnPropertyDescriptor(prototype, "constructor")?.value?.name;
	return typeof name === "string" && name !== "Object" ? `${name} ` : "";
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {number} room
 * @param {(item: T, room: number) => string} show
 */
function listWithin(items, room, show) {
	let text = "";
	for (const item of items) {
		if (text !== "") text += ", ";
		if (text.length >= room) return text + "…";
		text += show(item, room - text.length);
	}
	return text;
}

/**
 * @param {object} value
 * @param {number} room
 * @param {(value: unknown, room: number) => string} show
 */
function inspectContents(value, room, show) {
	if ($.Array.isArray(value)) return `[${listWithin(value, room, show)}]`;
	if (isTypedArray(value)) return `${nameClass(value)}[${listWithin(value, room, show)}]`;

	let members;
	if (value instanceof $.Set) {
		members = listWithin(value, room, show);
	} else if (value instanceof $.Map) {
		members = listWithin(value, room, ([k, v], left) => `${show(k, left)} => ${show(v, left)}`);
	} else {
		members = listWithin($.Object.keys(value), room, (key, left) => {
			const property = $.Object.getOwnPropertyDescriptor(value, key);
			const label = /^[\w$]+$/.test(key) ? key : $.JSON.stringify(key);
			return `${label}: ${property?.get ? "[Getter]" : show(property?.value, left)}`;
		});
	}
	return nameClass(value) + (members === "" ? "{}" : `{ ${members} }`);
}

/**
 * @param {object} value
 * @returns {value is Uint8Array}
 */
function isTypedArray(value) {
	return $.ArrayBuffer.isView(value) && "length" in value;
}

/**
 * @param {unknown} value
 * @param {number} room
 * @param {object[]} ancestors
 * @returns {string}
 */
function inspectWithin(value, room, ancestors) {
	if (typeof value === "string") return $.JSON.stringify(value.slice(0, room));
	if (typeof value === "bigint") return `${value}n`;
	if (typeof value === "function") return nameFunction(value);
	if (typeof value !== "object" || value === null) {
		return $.Object.is(value, -0) ? "-0" : $.String(value);
	}

	if (value instanceof $.Error) return `${value.name}: ${value.message}`;
	if (value instanceof $.Date) return value.toJSON() ?? "Invalid Date";
	if (value instanceof $.RegExp || isSnapshot(value)) return $.String(value);
	if (value instanceof $.Promise) return "Promise";
	if (ancestors.includes(value)) return "[Circular]";
	if (ancestors.length > INSPECTED_DEPTH) return $.Array.isArray(value) ? "[…]" : "{…}";

	const path = [...ancestors, value];
	return inspectContents(value, room, (item, left) => inspectWithin(item, left, path));
}

/**
 * At most `room` characters.
 * @param {unknown} value
 * @param {number} room
 */
function inspect(value, room) {
	try {
		return shorten(inspectWithin(value, room, []), room);
	} catch {
		return "[cannot be shown]";
	}
}
