// A block may give any global a new meaning, so the runtime keeps the ones that it needs.
const $ = Object.freeze({
	global: globalThis,
	Array,
	ArrayBuffer,
	Date,
	Error,
	JSON,
	Map,
	Math,
	Number,
	Object,
	Promise,
	Reflect,
	RegExp,
	Set,
	String,
	SyntaxError,
	TypeError,
	Uint8Array,
});

/**
 * Adds a property that is not listed, as the built-in ones are not.
 * @param {object} object
 * @param {PropertyKey} name
 * @param {unknown} value
 */
function provide(object, name, value) {
	$.Object.defineProperty(object, name, { value, writable: true, configurable: true });
}

/** Never returns: the watchdog ends the loop, in a way that no block can catch. */
function yieldToWatchdog() {
	for (;;);
}

const CHECKPOINTS_PER_LOOK = 256;
let checkpointsPassed = 0;

/** The watchdog starts afresh with each promise job, so it never sees an endless chain of them. */
function checkpoint() {
	if (++checkpointsPassed < CHECKPOINTS_PER_LOOK) return;
	if (host.mustStop()) yieldToWatchdog();
	checkpointsPassed = 0;
}

// then() and await both read this.
$.Object.defineProperty($.Promise.prototype, "constructor", {
	configurable: true,
	get() {
		checkpoint();
		return $.Promise;
	},
	set(value) {
		provide(this, "constructor", value);
	},
});
