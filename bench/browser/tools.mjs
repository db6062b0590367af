// reins and its peers behind one set of calls, each through the interface that its users have.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";

import { McpClient } from "./mcp.mjs";

const quote = JSON.stringify;
const newTab = (url) => `var page = await machine.browser.newtab(${quote(url)})`;

class Tool {
	/**
	 * @param {string} build the build folder
	 * @param {string} home a new folder, for this tool alone
	 */
	constructor(build, home) {
		this.build = build;
		this.home = home;
		this.modules = join(build, "bench/browser/peers/node_modules");
		this.browser = join(home, "chromium");
		this.env = {
			PATH: process.env.PATH,
			LANG: "C.UTF-8",
			HOME: home,
			XDG_RUNTIME_DIR: home,
			TMPDIR: home,
		};

		mkdirSync(home, { mode: 0o700 });
		writeFileSync(
			this.browser,
			`#!/bin/sh
			exec chromium --no-sandbox --disable-gpu --no-proxy-server --disable-background-networking \\
				'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"`,
			{ mode: 0o700 },
		);
	}

	async run(program, ...args) {
		const options = { env: this.env, cwd: this.home, maxBuffer: 1 << 26 };
		return (await promisify(execFile)(program, args, options)).stdout;
	}

	/** Megabytes resident in the tool's own processes, which leaves out the browser and the desktop. */
	memory() {
		let kilobytes = 0;
		for (const pid of readdirSync("/proc").filter(Number)) {
			const read = (name) => {
				try {
					return readFileSync(`/proc/${pid}/${name}`, "utf8");
				} catch {
					return "";
				}
			};
			const program = basename(read("cmdline").split("\0")[0]);
			if (this.programs.test(program) && read("environ").includes(`HOME=${this.home}\0`)) {
				kilobytes += Number(read("status").match(/VmRSS:\s*(\d+)/)[1]);
			}
		}
		return kilobytes / 1024;
	}
}

/** A new `reins exec` for each call. */
export class ReinsCommand extends Tool {
	static title = "`reins exec`";
	programs = /^reins/;

	async prepare() {
		mkdirSync(join(this.home, ".config/reins"), { recursive: true });
		writeFileSync(
			join(this.home, ".config/reins/settings.ini"),
			`[computer]\nbrowser = ${this.browser}\n`,
		);
	}

	command(code) {
		return this.run(join(this.build, "reins"), "exec", "--local", code);
	}

	block = this.command;
	start = (url) => this.command(newTab(url));
	goto = (url) => this.block(`await page.goto({ url: ${quote(url)} })`);
	snapshot = () => this.block("(await page.snapshot()).snapshot");
	click = (ref) => this.block(`await page.click({ ref: '${ref}' })`);
	type = (ref, words) => this.block(`await page.type({ ref: '${ref}', text: ${quote(words)} })`);
	screenshot = () => this.block("void await page.screenshot()");
	evaluate = (expression) => this.block(`await page.evaluate({ fn: ${quote(expression)} })`);
	stop = () => this.run(join(this.build, "reins"), "close", "--local");
}

/** Sai's control protocol on a kept connection to reins-computer, with nothing recorded. */
export class ReinsSocket extends ReinsCommand {
	static title = "Its socket";
	#agent = new Agent({ keepAlive: true });

	block = async (code) => {
		const sent = request({
			agent: this.#agent,
			socketPath: join(this.home, "reins/computer.sock"),
			method: "POST",
			path: "/v1/machines/local/control/exec",
			headers: { "Content-Type": "application/json" },
		});
		const [response] = await once(sent.end(quote({ code })), "response");
		const answer = JSON.parse(await text(response));
		if (answer.error) throw new Error(quote(answer.error));
		return answer.result;
	};
}

/** As an agent calls it, with the session being recorded. */
export class ReinsMcp extends ReinsCommand {
	static title = "`reins mcp`";
	#client;

	start = async (url) => {
		const program = join(this.build, "reins");
		this.#client = await McpClient.start(program, ["mcp", "--local"], { env: this.env });
		await this.#client.call("sai_control_open", { machine_id: "local" });
		await this.block(newTab(url));
	};

	block = async (code) => {
		const [text] = await this.#client.call("sai_control_exec", { machine_id: "local", code });
		const answer = JSON.parse(text);
		if (answer.error) throw new Error(quote(answer.error));
		return answer.result;
	};

	stop = () => this.#client.stop();
}

/** reins starts its own desktop, on the clock. A peer is given a display beforehand. */
class Peer extends Tool {
	async prepare() {
		this.display = spawn("Xvfb", [
			"-screen",
			"0",
			"1280x800x24",
			"-nolisten",
			"tcp",
			"-displayfd",
			"1",
		]);
		const [number] = await once(createInterface(this.display.stdout), "line");
		this.env.DISPLAY = `:${number}`;
	}

	async stop() {
		await this.close().finally(() => this.display.kill());
	}
}

export class PlaywrightMcp extends Peer {
	static title = "@playwright/mcp";
	programs = /^node$/;

	#call = async (name, args) => (await this.client.call(`browser_${name}`, args)).join("");

	async start(url) {
		// By default it waits for the page to settle, and takes a snapshot, after each action.
		const tuning = ["--timeout-settle", "0", "--snapshot-mode", "none"];
		const setup = [
			"--executable-path",
			this.browser,
			"--isolated",
			"--viewport-size",
			"1280x713",
		];
		this.client = await McpClient.start(
			"node",
			[join(this.modules, "@playwright/mcp/cli.js"), ...setup, ...tuning],
			{ env: this.env, cwd: this.home },
		);
		await this.goto(url);
	}

	goto = (url) => this.#call("navigate", { url });
	snapshot = () => this.#call("snapshot");
	click = (target) => this.#call("click", { element: "button", target });
	type = (target, words) => this.#call("type", { element: "field", target, text: words });
	screenshot = () => this.#call("take_screenshot", { type: "jpeg" });
	evaluate = (expression) => this.#call("evaluate", { function: `() => ${expression}` });

	async close() {
		await this.#call("close");
		await this.client.stop();
	}
}

export class AgentBrowser extends Peer {
	static title = "agent-browser";
	programs = /^agent-browser/;

	#command(...args) {
		return this.run(
			join(this.modules, `agent-browser/bin/agent-browser-linux-${process.arch}`),
			...args,
		);
	}

	start(url) {
		Object.assign(this.env, {
			AGENT_BROWSER_EXECUTABLE_PATH: this.browser,
			AGENT_BROWSER_HEADED: "1",
			AGENT_BROWSER_SOCKET_DIR: this.home,
		});
		return this.goto(url);
	}

	fit = () => this.#command("set", "viewport", "1280", "713");
	goto = (url) => this.#command("open", url);
	snapshot = () => this.#command("snapshot");
	click = (ref) => this.#command("click", `@${ref}`);
	type = (ref, words) => this.#command("type", `@${ref}`, words);
	screenshot = () => this.#command("screenshot", "--screenshot-format", "jpeg", "shot.jpg");
	evaluate = (expression) => this.#command("eval", expression);
	close = () => this.#command("close");
}
