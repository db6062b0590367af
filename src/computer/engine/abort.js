// AbortController and AbortSignal, which belong to the web and not to JavaScriptCore.

/** @type {WeakMap<AbortSignal, Set<(event: object) => void>>} */
const abortListeners = new WeakMap();

/**
 * @param {string} name
 * @param {string} message
 */
function namedError(name, message) {
	const error = new $.Error(message);
	provide(error, "name", name);
	return error;
}

/**
 * @param {AbortSignal} signal
 * @param {unknown} [reason]
 */
function abortSignal(signal, reason = namedError("AbortError", "The operation was aborted.")) {
	if (signal.aborted) return;
	signal.aborted = true;
	signal.reason = reason;
	for (const listener of [signal.onabort, ...(abortListeners.get(signal) ?? [])]) {
		try {
			listener?.({ type: "abort", target: signal });
		} catch (thrown) {
			logUncaught(thrown, "in an abort listener");
		}
	}
	abortListeners.delete(signal);
}

class AbortSignal {
	aborted = false;
	/** @type {unknown} */
	reason;
	/** @type {((event: object) => void) | null} */
	onabort = null;

	/** @param {unknown} [reason] */
	static abort(reason) {
		const signal = new AbortSignal();
		abortSignal(signal, reason);
		return signal;
	}

	/** @param {number} milliseconds */
	static timeout(milliseconds) {
		const signal = new AbortSignal();
		const reason = namedError("TimeoutError", "The operation timed out.");
		schedule(() => abortSignal(signal, reason), milliseconds);
		return signal;
	}

	/** @param {Iterable<AbortSignal>} signals */
	static any(signals) {
		const signal = new AbortSignal();
		for (const each of signals) {
			if (each.aborted) abortSignal(signal, each.reason);
			each.addEventListener("abort", () => abortSignal(signal, each.reason));
		}
		return signal;
	}

	throwIfAborted() {
		if (this.aborted) throw this.reason;
	}

	/**
	 * @param {string} type
	 * @param {(event: object) => void} listener
	 */
	addEventListener(type, listener) {
		if (type !== "abort") return;
		abortListeners.set(this, (abortListeners.get(this) ?? new $.Set()).add(listener));
	}

	/**
	 * @param {string} type
	 * @param {(event: object) => void} listener
	 */
	removeEventListener(type, listener) {
		if (type === "abort") abortListeners.get(this)?.delete(listener);
	}
}

class AbortController {
	signal = new AbortSignal();

	/** @param {unknown} [reason] */
	abort(reason) {
		abortSignal(this.signal, reason);
	}
}

provide($.global, "AbortSignal", AbortSignal);
provide($.global, "AbortController", AbortController);
