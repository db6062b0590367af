// As much of an MCP client as it takes to call tools, one at a time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export class McpClient {
	#server;
	#lines;
	#lastId = 0;

	/** Takes the arguments of `spawn`. */
	static async start(program, args, options) {
		const client = new McpClient();
		client.#server = spawn(program, args, { ...options, stdio: ["pipe", "pipe", "inherit"] });
		client.#lines = createInterface(client.#server.stdout)[Symbol.asyncIterator]();
		await client.ask("initialize", {
			protocolVersion: "2025-11-25",
			capabilities: {},
			clientInfo: { name: "bench", version: "1" },
		});
		client.#send({ method: "notifications/initialized" });
		return client;
	}

	get pid() {
		return this.#server.pid;
	}

	#send(message) {
		this.#server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
	}

	async ask(method, params) {
		const id = ++this.#lastId;
		this.#send({ id, method, params });
		for (;;) {
			const message = JSON.parse((await this.#lines.next()).value);
			if (message.id !== id) continue;
			if (message.error || message.result.isError) throw new Error(JSON.stringify(message));
			return message.result;
		}
	}

	/** The texts of the tool's answer. */
	async call(name, args = {}) {
		const { content } = await this.ask("tools/call", { name, arguments: args });
		return content.map((part) => part.text ?? "");
	}

	async stop() {
		this.#server.stdin.end();
		await once(this.#server, "exit");
	}
}
