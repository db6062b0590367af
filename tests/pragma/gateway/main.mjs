// A stand-in for Pragma's gateway, on a loopback port. It prints its gateway.json, and then
// answers each line of its input, a command such as ["pause", "user"], with a line of JSON.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

import { Failure, failures } from "./failures.mjs";
import { perform } from "./host.mjs";
import { person } from "./person.mjs";
import { activity, status } from "./state.mjs";

const [token, localToken] = [0, 1].map(() => randomBytes(24).toString("hex"));
const arrivals = new EventEmitter();
const streams = new Set();
/** Every request but those for the status, which reins reads as it sees fit. */
let requests = [];
/** What to do to the next of those, instead of serving them. */
const faults = [];
let tokensSeen = 0;
let isHealthy = true;

/** Chunked, and cut in two. */
function send(response, code, body) {
	const bytes = Buffer.from(JSON.stringify(body));
	response.writeHead(code, { "Content-Type": "application/json" }).write(bytes.subarray(0, 5));
	response.end(bytes.subarray(5));
}

/** Each line comes in chunks that end anywhere, even inside a character. */
function subscribe(response) {
	const write = (line) => {
		const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
		for (let at = 0; at < bytes.length; at += 61) response.write(bytes.subarray(at, at + 61));
	};
	const tell = (type) => (payload) => write({ type, subscription: "computerActivity", payload });
	const onDelta = tell("delta");

	response.writeHead(200, { "Content-Type": "application/x-ndjson" });
	write({ type: "ready" });
	tell("snapshot")(status());
	activity.on("delta", onDelta);
	streams.add(response);
	response.on("close", () => {
		activity.off("delta", onDelta);
		streams.delete(response);
		arrivals.emit("change");
	});
	arrivals.emit("change");
}

async function call(response, { op, caller, ...fields }) {
	const isTab = caller?.kind === "agentTab" && typeof caller.tabId === "string";
	const owner = isTab ? caller : { kind: "sdk" };

	try {
		if (op !== "status") {
			requests.push({ op, ...(isTab && { caller }), ...fields });
			arrivals.emit("change");
			if (faults.length > 0) return faults.shift()(response);
		}
		return send(response, 200, await perform(owner, op, fields));
	} catch (thrown) {
		if (!(thrown instanceof Failure)) throw thrown;
		return send(response, thrown.status, thrown.body);
	}
}

const server = createServer(async (request, response) => {
	const route = `${request.method} ${request.url}`;
	const { authorization } = request.headers;

	if (authorization !== undefined) tokensSeen++;
	if (route === "GET /v1/health" && isHealthy) {
		send(response, 200, { status: "ok", protocolVersion: "1.3.1", gatewayVersion: "1.3.1" });
	} else if (authorization !== `Bearer ${localToken}`) {
		send(response, 401, { code: "unauthorized", message: `refused ${authorization}` });
	} else if (route === "GET /v1/subscriptions/computerActivity") {
		subscribe(response);
	} else if (route === "POST /v1/rpc/computer") {
		// A client may hang up before its body is in.
		const body = await text(request).catch(() => null);
		if (body !== null) await call(response, JSON.parse(body));
	} else {
		response.writeHead(500).end();
	}
});

async function until(holds) {
	while (!holds()) await once(arrivals, "change");
}

const commands = {
	...person,
	takeRequests() {
		const taken = requests;
		requests = [];
		return taken;
	},
	takeOps: () => commands.takeRequests().map(({ op }) => op),
	requested: (op) => until(() => requests.some((request) => request.op === op)),
	subscribers: (count) => until(() => streams.size === count),
	tokensSeen: () => tokensSeen,

	/** Returns each code with its retryable, in the order that the next requests will fail in. */
	failInEveryWay: () =>
		Object.entries(failures).map(([code, [, retryable]]) => {
			commands.failWith(code);
			return [code, retryable];
		}),
	failWith(code) {
		faults.push(() => {
			throw new Failure(code, `made to fail`, { hint: `Mend ${code}`, details: { code } });
		});
	},
	respondWith(code, body, headers) {
		faults.push((response) => response.writeHead(code, headers).end(body));
	},
	answerEndlessly() {
		faults.push((response) => {
			const pour = () => response.write(Buffer.alloc(1 << 20, " "));
			response.writeHead(200).on("drain", pour);
			pour();
		});
	},
	floodStreams(count) {
		const line = `${JSON.stringify({ type: "delta", payload: {} })}\n`;
		streams.forEach((stream) => stream.write(line.repeat(count)));
	},
	hangUp: () => void faults.push((response) => response.destroy()),
	cutStreams: () => streams.forEach((stream) => stream.destroy()),
	becomeAnotherProgram: () => void (isHealthy = false),
};

await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
const discovery = { port, token, localToken, pid: process.pid, protocolVersion: "1.3.1" };
console.log(JSON.stringify(discovery));

createInterface({ input: process.stdin })
	.on("close", () => process.exit())
	.on("line", async (line) => {
		const [name, ...values] = JSON.parse(line);
		console.log(JSON.stringify((await commands[name](...values)) ?? null));
	});
