// A whole session of an agent, through the official client. Usage: session.mjs RECORDING SITE
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [recording, site] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
const person = (...args) => execFileSync("reins", args, { encoding: "utf8" });
const call = (name, input = {}) =>
	client.callTool({ name, arguments: { machine_id: "local", ...input } });

/** The answer to a block, with the rest of the tool's content. */
async function exec(code) {
	const { content, isError } = await call("sai_control_exec", { code });
	assert(!isError, content[0].text);
	return { ...JSON.parse(content[0].text), rest: content.slice(1) };
}

/** Waits until an endless block is running, which it shows by calling here. */
async function startLoop() {
	const bell = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
	await once(bell, "listening");
	const ring = `: >/dev/tcp/127.0.0.1/${bell.address().port}`;
	const ended = exec(`await machine.exec({ command: '${ring}' }); while (true) {}`);
	await once(bell, "connection");
	bell.close();
	return { ended };
}

async function learn() {
	const { tools } = await client.listTools();
	assert.deepEqual(
		tools.map(({ name, inputSchema }) => [name, inputSchema.required]),
		[
			["sai_machines", undefined],
			["sai_control_open", ["machine_id"]],
			["sai_control_exec", ["machine_id", "code"]],
			["sai_control_interrupt", ["machine_id"]],
			["sai_control_close", ["machine_id"]],
			["sai_live_link", undefined],
		],
	);

	const [{ uri }] = (await client.listResources()).resources;
	assert(client.getInstructions().includes(uri));
	assert.match((await client.readResource({ uri })).contents[0].text, /machine\.pageContent\(/);
	assert.equal((await call("sai_machines")).structuredContent.default, "local");
	await client.ping();
}

async function browse() {
	const html = `<body style="background: #f00"><form method=post action=/submit><button>Send`;
	const url = `${site}/page?html=${encodeURIComponent(html)}`;
	const shown = await exec(
		`var page = await machine.browser.newtab("${url}"); (await page.snapshot()).snapshot`,
	);

	const [{ type, mimeType, data }] = shown.rest;
	const middle = "image/%m %[fx:round(p{w/2,h/2}.r)]%[fx:round(p{w/2,h/2}.g)]";
	const decoded = execFileSync("identify", ["-regard-warnings", "-format", middle, "-"], {
		input: Buffer.from(data, "base64"),
		encoding: "utf8",
	});
	assert.equal(type, "image");
	assert.equal(decoded.toLowerCase(), `${mimeType} 10`);

	const [, ref] = shown.result.match(/\[Send\]\(ref=(\w+)\)/);
	await exec(`await page.click({ ref: '${ref}' })`);
	assert.match((await exec("(await page.snapshot()).snapshot")).result, /Thank you/);
}

async function interrupt() {
	const { ended } = await startLoop();
	assert.deepEqual((await call("sai_control_interrupt")).structuredContent, { interrupted: true });
	assert.equal((await ended).error.kind, "interrupted");
}

async function stopAndResume() {
	const { ended } = await startLoop();
	person("stop");
	const { error, rest } = await ended;
	assert.equal(error.kind, "interrupted");
	assert.match(rest[0].text, /Your user has stopped you/);

	const refused = await call("sai_control_exec", { code: "refused()" });
	assert(refused.isError);
	assert.match(refused.content[0].text, /Ask them/);

	assert.match(person("exec", "var hint = 'go left'; page.url()"), /submit/);
	person("resume");
	assert.equal((await exec("globalThis.hint")).result, "go left");
}

await client.connect(
	new StdioClientTransport({
		command: "reins",
		args: ["mcp", "--record", recording],
		env: process.env,
	}),
);
try {
	await learn();
	assert.deepEqual((await call("sai_control_open")).structuredContent, {
		machine_id: "local",
		expires_after_idle_s: 600,
	});
	await browse();
	await interrupt();
	await stopAndResume();
	assert.deepEqual((await call("sai_control_close")).structuredContent, { ok: true });
	assert((await call("sai_control_exec", { code: "1" })).isError);
} finally {
	await client.close();
}
