// machine and the rest of the description, as objects whose calls go to reins-computer.

const MOST_PENDING_CALLS = 1000;
const LONGEST_CALL = 64 * 1024 * 1024;

/** @type {Map<number, (answer: Answer) => void>} */
const pendingCalls = new $.Map();
let lastCall = 0;

/** @type {WeakMap<object, { $: string, id: number }>} */
const handles = new WeakMap();
/** @type {FinalizationRegistry<number>} */
const droppedHandles = new FinalizationRegistry((id) => host.send(host.RELEASE, id, ""));
/** @type {Record<string, object>} */
const prototypes = {};

/** The globals that the description calls fields. @type {Record<string, unknown>} */
const latest = {};

/**
 * @param {unknown} value
 * @returns {value is { outline(): string }}
 */
function isSnapshot(value) {
	return handles.get(/** @type {object} */ (value))?.$ === "Snapshot";
}

/**
 * Marks what JSON cannot hold, as simulang/arguments.h expects.
 * @param {string} _key
 * @param {unknown} value
 */
function encodeArgument(_key, value) {
	if (typeof value === "function") return { $: "a function", source: $.String(value) };
	if (typeof value === "bigint" || typeof value === "symbol") return { $: `a ${typeof value}` };
	if (typeof value === "number" && !$.Number.isFinite(value)) return { $: $.String(value) };
	if (typeof value !== "object" || value === null) return value;
	if (value instanceof $.RegExp) return { $: "RegExp", source: value.source, flags: value.flags };
	if (value instanceof $.Promise) return { $: "Promise" };
	return handles.get(value) ?? value;
}

/** @param {{ $: string, id: number, fields?: object }} described */
function makeHandle({ $: type, id, fields }) {
	const handle = $.Object.assign($.Object.create(prototypes[type]), fields);
	handles.set(handle, { $: type, id });
	droppedHandles.register(handle, id);
	host.weighHandle();
	if (type === "Snapshot") latest.$lastAccessibilityObservation = handle;
	return handle;
}

/**
 * Turns the descriptions of an answer's handles into objects, looking no further than the last.
 * @param {Answer} answer
 */
function reviveHandles(answer) {
	let left = answer.handles ?? 0;

	/** @param {any} holder */
	function visit(holder) {
		for (const key of $.Object.keys(holder)) {
			const value = holder[key];
			if (left === 0) return;
			if (typeof value !== "object" || value === null) continue;
			if (typeof value.$ === "string") {
				holder[key] = makeHandle(value);
				left--;
			} else {
				visit(value);
			}
		}
	}
	visit(answer);
}

/** One call, from its arguments to its value. */
class Call {
	/**
	 * @param {string} owner
	 * @param {string} member
	 * @param {unknown} self
	 * @param {unknown[]} values
	 */
	constructor(owner, member, self, values) {
		this.name = owner === "" ? member : `${owner}.${member}`;
		this.id = ++lastCall;
		// Made now, while the caller is on the stack.
		this.error = new $.Error();

		if (pendingCalls.size >= MOST_PENDING_CALLS) {
			throw this.failure(`${MOST_PENDING_CALLS} calls are already running (is an await missing?)`);
		}
		let json;
		try {
			const handle = handles.get(/** @type {object} */ (self));
			json = $.JSON.stringify({ owner, member, self: handle, values }, encodeArgument);
		} catch (thrown) {
			throw this.failure(`its arguments cannot be sent: ${showInLog(thrown)}`);
		}
		if (json.length > LONGEST_CALL) throw this.failure("its arguments are over the limit of 64 MB");
		host.send(host.CALL, this.id, json);
	}

	/** @param {string} reason */
	failure(reason) {
		provide(this.error, "message", `${this.name}: ${reason}`);
		return this.error;
	}

	/** @param {Answer} answer */
	conclude(answer) {
		if (answer.failure !== undefined) asPragmaError(this.error, answer.failure);
		if (answer.error !== undefined) throw this.failure(answer.error);
		reviveHandles(answer);
		if (this.name === "machine.exec") latest.$lastExec = answer.value;
		return answer.value;
	}

	block() {
		const answer = host.awaitAnswer(this.id);
		return answer === undefined ? yieldToWatchdog() : this.conclude(answer);
	}

	async settle() {
		return this.conclude(await new $.Promise((resolve) => pendingCalls.set(this.id, resolve)));
	}
}

/**
 * @param {object} target
 * @param {string} owner
 * @param {string} member
 * @param {MemberKind} kind
 */
function defineMember(target, owner, member, kind) {
	/** @type {Record<string, (this: unknown, ...values: unknown[]) => unknown>} */
	const callers = {
		async async(...values) {
			return await new Call(owner, member, this, values).settle();
		},
		blocking(...values) {
			return new Call(owner, member, this, values).block();
		},
	};

	if (kind === "async" || kind === "blocking") {
		$.Object.defineProperty(callers[kind], "name", { value: member });
		provide(target, member, callers[kind]);
	} else if (kind === "object") {
		provide(target, member, defineMembers({}, owner === "" ? member : `${owner}.${member}`));
	} else if (kind === "getter" || owner === "") {
		const get = kind === "getter" ? callers.blocking : () => latest[member];
		$.Object.defineProperty(target, member, { get, configurable: true });
	}
}

/**
 * @param {object} target
 * @param {string} owner
 */
function defineMembers(target, owner) {
	for (const [member, kind] of $.Object.entries(host.owners[owner].members)) {
		defineMember(target, owner, member, kind);
		if (owner.startsWith("machine")) $.Object.defineProperty(target, member, { enumerable: true });
	}
	return target;
}

/** @param {object} prototype */
function setSnapshotApartFromStrings(prototype) {
	const advice = "use its outline(), grep() or read()";

	for (const name of $.Object.getOwnPropertyNames($.String.prototype)) {
		if (name in prototype || name === "length") continue;
		provide(prototype, name, () => {
			throw new $.TypeError(`Snapshot.${name}: a Snapshot is not a string; ${advice}`);
		});
	}
	provide(
		prototype,
		"toString",
		/** @this {{ lineCount: number }} */ function () {
			return `[Snapshot of ${this.lineCount} lines: ${advice}]`;
		},
	);
	provide(
		prototype,
		"toJSON",
		/** @this {{ outline(): string }} */ function () {
			return this.outline();
		},
	);
}

defineMembers($.global, "");
for (const [name, { isType }] of $.Object.entries(host.owners)) {
	if (isType) prototypes[name] = defineMembers({ [name]: class {} }[name].prototype, name);
}
setSnapshotApartFromStrings(prototypes.Snapshot);
