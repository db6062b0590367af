// Pragma's 25 failures: the HTTP status of each, and whether it is retryable.

/** @type {Record<string, [number, boolean]>} */
export const failures = {
	disabled: [403, false],
	permissionMissing: [403, false],
	notAuthorized: [403, false],
	approvalRequired: [403, false],
	denied: [403, false],
	blockedApp: [403, false],
	indicatorUnavailable: [403, false],
	targetElevated: [403, false],
	secureInputActive: [403, true],
	appNotFound: [404, false],
	windowNotFound: [404, false],
	elementNotFound: [404, false],
	elementStale: [409, true],
	snapshotExpired: [409, true],
	targetChanged: [409, true],
	windowMinimized: [409, false],
	appBusy: [409, true],
	inputBusy: [409, true],
	userTakeover: [409, true],
	stopped: [409, false],
	invalidPayload: [400, false],
	unsupportedPlatform: [501, false],
	timeout: [500, true],
	helperUnavailable: [500, true],
	internal: [500, false],
};

const outerCodes = {
	400: "invalidPayload",
	403: "permissionDenied",
	404: "notFound",
	409: "staleWrite",
	500: "internal",
	501: "unsupportedMethod",
};

export class Failure extends Error {
	constructor(code, message, { hint, details } = {}) {
		super(message);
		const [status, retryable] = failures[code];
		this.status = status;
		this.failure = { code, message, retryable, hint, details };
	}

	get body() {
		return { code: outerCodes[this.status], message: this.message, details: this.failure };
	}
}

export function fail(code, message, more) {
	throw new Failure(code, message, more);
}
