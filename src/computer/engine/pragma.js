// What makes computer behave as Pragma's SDK does: signals, typed errors and decoded images.

class PragmaComputerError extends $.Error {}
provide(PragmaComputerError.prototype, "name", "PragmaComputerError");

/**
 * @param {Error} error which keeps its message and its stack
 * @param {Failure} failure
 */
function asPragmaError(error, failure) {
	const { code, hint, retryable, details } = failure;
	$.Object.setPrototypeOf(error, PragmaComputerError.prototype);
	provide(error, "failure", failure);
	return $.Object.assign(error, { code, hint, retryable: retryable === true, details });
}

/**
 * Parts a call's signal from its values, whichever of them has it.
 * @param {any[]} given
 * @returns {[unknown[], AbortSignal | undefined]}
 */
function takeSignal(given) {
	const signal = given.find((value) => value?.signal)?.signal;
	if (signal !== undefined && !(signal instanceof AbortSignal)) {
		throw new $.TypeError("signal must be an AbortSignal");
	}
	return [given.map((value) => (value?.signal ? { ...value, signal: undefined } : value)), signal];
}

/**
 * An aborted call is still waited for, so that what it leaves behind is in the logs.
 * @param {() => Call} start
 * @param {AbortSignal | undefined} signal
 */
async function settleUnlessAborted(start, signal) {
	signal?.throwIfAborted();
	const call = start();
	const cancel = () => host.send(host.CANCEL, call.id, "");

	signal?.addEventListener("abort", cancel);
	try {
		return await call.settle();
	} catch (thrown) {
		signal?.throwIfAborted();
		throw thrown;
	} finally {
		signal?.removeEventListener("abort", cancel);
	}
}

/**
 * The image is not listed, so that a screenshot is a small value.
 * @param {any} screenshot
 */
function withImageData(screenshot) {
	/** @type {Uint8Array | undefined} */
	let data;
	const get = () => (data ??= $.Uint8Array.fromBase64(screenshot.base64));

	$.Object.defineProperty(screenshot, "base64", { enumerable: false });
	return $.Object.defineProperty(screenshot, "data", { get });
}

/** @param {unknown[]} given */
function followActivity(...given) {
	const [values, signal] = takeSignal(given);
	const activity = new Call("computer", "activity", undefined, values).block();

	provide(activity, Symbol.asyncIterator, () => activity);
	provide(activity, "next", () =>
		settleUnlessAborted(() => new Call("Activity", "next", activity, []), signal),
	);
	return activity;
}

/** @param {string} member */
function pragmaOperation(member) {
	const operation = async (/** @type {unknown[]} */ ...given) => {
		const [values, signal] = takeSignal(given);
		const start = () => new Call("computer", member, undefined, values);
		const value = await settleUnlessAborted(start, signal);
		return member === "screenshot" ? withImageData(value) : value;
	};
	return $.Object.defineProperty(operation, "name", { value: member });
}

{
	const { computer, client } = /** @type {any} */ ($.global);

	for (const member of $.Object.keys(host.owners.computer.members)) {
		const value = member === "activity" ? followActivity : pragmaOperation(member);
		$.Object.defineProperty(computer, member, { value, enumerable: true });
	}
	client.computer = computer;
	provide($.global, "PragmaComputerError", PragmaComputerError);
}
