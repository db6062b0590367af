// What main.c calls.

/** @param {() => string} describe gives the response's result or error, or nothing */
function finishBlock(describe) {
	// From a timer, so that the promise jobs that the block has queued run first.
	schedule(() => {
		const members = [describe(), variablesJson()];
		host.send(host.DONE, 0, members.filter((member) => member !== "").join(","));
	}, 0);
}

/**
 * @param {unknown} value
 * @param {Block} block
 */
function valueJson(value, block) {
	try {
		return value === undefined ? "" : `"result":${resultJson(value)}`;
	} catch (thrown) {
		return thrownJson(thrown, block);
	}
}

const runtime = {
	/**
	 * @param {number} id
	 * @param {string} code
	 */
	async onRun(id, code) {
		const block = { url: `block-${id}`, source: "" };
		const stopsBefore = helpers.stops;
		let describe;

		try {
			const compiled = host.compile(code, block.url);
			if ("mistake" in compiled) {
				describe = () => mistakeJson(compiled);
			} else {
				block.source = compiled.source;
				const value = await compiled.run(helpers);
				describe = () => valueJson(value, block);
			}
		} catch (thrown) {
			describe = () => thrownJson(thrown, block);
		}
		if (stopsBefore === helpers.stops) finishBlock(describe);
	},

	/**
	 * @param {number} id
	 * @param {Answer} answer
	 */
	onAnswer(id, answer) {
		pendingCalls.get(id)?.(answer);
		pendingCalls.delete(id);
	},

	onAlarm: ringTimer,

	onStop() {
		helpers.stops++;
		timers.clear();
		pendingCalls.clear();
		host.send(host.STOPPED, 0, variablesJson());
	},

	/**
	 * @param {unknown} _promise
	 * @param {unknown} reason
	 */
	onUnhandledRejection(_promise, reason) {
		logUncaught(reason, "in a promise that nothing awaits");
	},
};
