// The variables that blocks share, and the helpers that rewrite.c makes a block call.

const PREVIEW_LENGTH = 120;

/** The values of the constants, by the getters that stand for them. @type {WeakMap<object, unknown>} */
const constants = new WeakMap();

/**
 * Undoes rewrite.c, in a piece of its output that may start or end inside an addition.
 * @param {string} text
 */
function asWritten(text) {
	if (!text.includes("reins")) return text;
	return text
		.replace(/ \/\*<reins\*\/.*?(\/\*reins>\*\/|$)/g, "")
		.replace(/\$reins.*?\/\*reins>\*\//g, "")
		.replace(/ \/\*-reins (.*?)\*\//g, "$1");
}

const sourceOfFunction = Function.prototype.toString;
provide(
	Function.prototype,
	"toString",
	/** @this {Function} */ function toString() {
		return asWritten(sourceOfFunction.call(this));
	},
);

/**
 * Runs no getter.
 * @param {string} name
 */
function readVariable(name) {
	const property = $.Object.getOwnPropertyDescriptor($.global, name);
	return property?.get === undefined ? property?.value : constants.get(property.get);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function writeVariable(name, value) {
	const property = { value, writable: true, enumerable: true, configurable: true };
	$.Reflect.defineProperty($.global, name, property);
}

/** @type {unknown} */
let awaited;

const helpers = {
	/** @param {string[]} names */
	declare(names) {
		for (const name of names) writeVariable(name, readVariable(name));
	},

	/** @param {string[]} names */
	fix(names) {
		for (const name of names) {
			const value = readVariable(name);
			const get = () => value;
			const set = () => {
				throw new $.TypeError(`${name} is a constant: declare it again to change it`);
			};
			constants.set(get, value);
			$.Reflect.defineProperty($.global, name, { get, set });
		}
	},

	/**
	 * @param {string} name
	 * @param {Function} value
	 */
	publish(name, value) {
		$.Reflect.defineProperty(value, "name", { value: name });
		writeVariable(name, value);
	},

	// "await x" becomes resumed(isStale(stops, await x) && await never), which adds no delay.
	stops: 0,
	never: { then() {} },
	/**
	 * @param {number} stopsBefore
	 * @param {unknown} value
	 */
	isStale(stopsBefore, value) {
		checkpoint();
		awaited = value;
		return stopsBefore !== helpers.stops;
	},
	resumed() {
		const value = awaited;
		awaited = undefined;
		return value;
	},
};

function variablesJson() {
	const variables = $.Object.keys($.global).map((name) => {
		const value = readVariable(name);
		const type = handles.get(value)?.$ ?? typeof value;
		const preview = inspect(value, PREVIEW_LENGTH);
		const quote = $.JSON.stringify;
		return `{"name":${quote(name)},"type":"${type}","preview":${quote(preview)}}`;
	});
	return `"variables":[${variables.join(",")}]`;
}
