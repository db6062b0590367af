// Timers outlive the block that set them, until a block is stopped.

const LONGEST_DELAY = 2 ** 31 - 1;

/** @type {Map<number, () => void>} */
const timers = new $.Map();
let lastTimer = 0;

/**
 * @param {() => void} action
 * @param {number} delay
 */
function schedule(action, delay, id = ++lastTimer) {
	timers.set(id, action);
	host.setAlarm(id, $.Math.min(delay > 0 ? delay : 0, LONGEST_DELAY));
	return id;
}

/** @param {number} id */
function ringTimer(id) {
	const action = timers.get(id);
	timers.delete(id);
	try {
		action?.();
	} catch (thrown) {
		logUncaught(thrown, "in a timer");
	}
}

/**
 * @param {string} caller
 * @param {unknown} callback
 * @returns {asserts callback is Function}
 */
function expectCallback(caller, callback) {
	if (typeof callback !== "function") throw new $.TypeError(`${caller}: expected a function`);
}

const timerFunctions = {
	/** @type {(callback: unknown, delay?: unknown, ...values: unknown[]) => number} */
	setTimeout(callback, delay, ...values) {
		expectCallback("setTimeout", callback);
		return schedule(() => callback(...values), $.Number(delay));
	},
	/** @type {(callback: unknown, delay?: unknown, ...values: unknown[]) => number} */
	setInterval(callback, delay, ...values) {
		expectCallback("setInterval", callback);
		const period = $.Math.max($.Number(delay) || 0, 1);
		const tick = () => {
			schedule(tick, period, id);
			callback(...values);
		};
		const id = schedule(tick, period);
		return id;
	},
	clearTimeout: (/** @type {number} */ id) => void timers.delete(id),
	clearInterval: (/** @type {number} */ id) => void timers.delete(id),
	/** @param {unknown} callback */
	queueMicrotask(callback) {
		expectCallback("queueMicrotask", callback);
		$.Promise.resolve().then(() => callback());
	},
};

for (const [name, value] of $.Object.entries(timerFunctions)) provide($.global, name, value);
