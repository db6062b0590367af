// A block's value as JSON. What JSON cannot hold becomes a string that says what it was.

const RESULT_DEPTH = 500;

/**
 * The nearest thing to `value` that JSON can hold, one level deep.
 * @param {any} value
 * @returns {unknown}
 */
function simplify(value) {
	switch (typeof value) {
		case "number":
			return $.Number.isFinite(value) ? value : $.String(value);
		case "bigint":
		case "symbol":
			return $.String(value);
		case "function":
			return nameFunction(value);
		case "object":
			break;
		default:
			return value;
	}
	if (value === null || $.Array.isArray(value)) return value;
	if (typeof value.toJSON === "function") return value.toJSON();
	if ($.Object.getPrototypeOf(value) === $.Object.prototype) return value;

	if (value instanceof $.Error) return { ...value, name: value.name, message: value.message };
	if (value instanceof $.Map || value instanceof $.Set) return [...value];
	if (value instanceof $.RegExp) return $.String(value);
	if (value instanceof $.Promise) return "[Promise]";
	return typeof value.valueOf === "function" ? value.valueOf() : value;
}

/**
 * Stops soon after `room` characters, so the cost does not depend on the size of the value.
 * @param {unknown} root already simplified
 * @param {number} room
 */
function writeJson(root, room) {
	const ancestors = new $.Set();
	let json = "";

	/** @param {ArrayLike<unknown>} items */
	function writeArray(items) {
		json += "[";
		for (let i = 0; i < items.length && json.length <= room; i++) {
			if (i > 0) json += ",";
			write(simplify(items[i]));
		}
		json += "]";
	}

	/** @param {Record<string, unknown>} object */
	function writeObject(object) {
		let separator = "";
		json += "{";
		for (const key of $.Object.keys(object)) {
			if (json.length > room) break;
			const member = simplify(object[key]);
			if (member === undefined) continue;
			json += `${separator}${$.JSON.stringify(key)}:`;
			write(member);
			separator = ",";
		}
		json += "}";
	}

	/** @param {any} value */
	function write(value) {
		if (typeof value === "string") {
			json += $.JSON.stringify(value.slice(0, room));
		} else if (typeof value !== "object" || value === null) {
			json += $.JSON.stringify(simplify(value)) ?? "null";
		} else if (ancestors.has(value)) {
			json += '"[Circular]"';
		} else if (ancestors.size >= RESULT_DEPTH) {
			json += '"[Too deep]"';
		} else {
			ancestors.add(value);
			if ($.Array.isArray(value) || isTypedArray(value)) writeArray(value);
			else writeObject(value);
			ancestors.delete(value);
		}
	}

	write(root);
	return json;
}

/** @param {string} text */
function cutToLimit(text) {
	const most = host.RESULT_MAX_BYTES;
	if (text.length * 3 <= most) return text;
	return text.slice(0, host.unitsWithin(text.slice(0, most + 1), most));
}

/**
 * Past the protocol's limit it is cut, and becomes a string.
 * @param {unknown} value
 */
function resultJson(value) {
	const simple = simplify(value);
	if (typeof simple === "string") return $.JSON.stringify(cutToLimit(simple));

	const json = writeJson(simple, host.RESULT_MAX_BYTES);
	const kept = cutToLimit(json);
	return kept.length === json.length ? json : $.JSON.stringify(kept);
}
