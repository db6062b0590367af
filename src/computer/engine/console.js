// console.*, which writes to the block's logs.

/** @param {unknown} value */
function showInLog(value) {
	return typeof value === "string"
		? shorten(value, host.LOG_MAX_UNITS)
		: inspect(value, host.LOG_MAX_UNITS);
}

/**
 * @param {string} specifier
 * @param {unknown} value
 */
function fillSpecifier(specifier, value) {
	if (specifier === "%c") return "";
	if (!"%d%i%f".includes(specifier) || typeof value === "bigint") return showInLog(value);
	return showInLog(specifier === "%i" ? $.Math.trunc($.Number(value)) : $.Number(value));
}

/** @param {unknown[]} values */
function formatLog(values) {
	const [first, ...rest] = values;
	if (typeof first !== "string" || rest.length === 0) return values.map(showInLog).join(" ");

	const filled = showInLog(first).replace(/%[sdifoOjc%]/g, (specifier) => {
		if (specifier === "%%") return "%";
		return rest.length > 0 ? fillSpecifier(specifier, rest.shift()) : specifier;
	});
	return [filled, ...rest.map(showInLog)].join(" ");
}

function makeConsole() {
	/** @type {Map<string, number>} */
	const counts = new $.Map();
	/** @type {Map<string, number>} */
	const starts = new $.Map();
	let indent = "";

	/** @param {string} prefix */
	function writer(prefix) {
		return (/** @type {unknown[]} */ ...values) =>
			host.log(shorten(indent + prefix + formatLog(values), host.LOG_MAX_UNITS));
	}
	const log = writer("");
	const warn = writer("[warn] ");
	const error = writer("[error] ");

	/** @param {unknown[]} values */
	function group(...values) {
		if (values.length > 0) log(...values);
		indent += "  ";
	}

	function timeLog(label = "default") {
		const start = starts.get(label);
		if (start === undefined) warn(`no timer is named ${label}`);
		else log(`${label}: ${$.Date.now() - start} ms`);
	}

	return {
		log,
		warn,
		error,
		info: log,
		debug: log,
		trace: log,
		group,
		groupCollapsed: group,
		timeLog,
		dir: (/** @type {unknown} */ value) => log(value),
		clear() {},
		/** @param {unknown} rows */
		table(rows) {
			if (typeof rows !== "object" || rows === null) log(rows);
			else for (const [key, row] of $.Object.entries(rows)) log("%s:", key, row);
		},
		/**
		 * @param {unknown} holds
		 * @param {unknown[]} values
		 */
		assert(holds, ...values) {
			if (!holds) error(`Assertion failed${values.length > 0 ? ": " : ""}${formatLog(values)}`);
		},
		groupEnd() {
			indent = indent.slice(2);
		},
		count(label = "default") {
			counts.set(label, (counts.get(label) ?? 0) + 1);
			log(`${label}: ${counts.get(label)}`);
		},
		countReset(label = "default") {
			counts.delete(label);
		},
		time(label = "default") {
			starts.set(label, $.Date.now());
		},
		timeEnd(label = "default") {
			timeLog(label);
			starts.delete(label);
		},
	};
}

provide($.global, "console", makeConsole());
