// Revision 2026-07-28, which has no handshake, through the official client that speaks it.
import assert from "node:assert/strict";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });
const call = (name, input = {}) =>
	client.callTool({ name, arguments: { machine_id: "local", ...input } });

await client.connect(new StdioClientTransport({ command: "reins", args: ["mcp"], env: process.env }));
try {
	assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
	assert.equal(client.getServerVersion().name, "reins");
	assert.equal((await client.listTools()).tools.length, 6);

	const [{ uri }] = (await client.listResources()).resources;
	assert.match((await client.readResource({ uri })).contents[0].text, /^# Simulang/);

	await call("sai_control_open");
	const { content } = await call("sai_control_exec", { code: "6 * 7" });
	assert.equal(JSON.parse(content[0].text).result, 42);
} finally {
	await client.close();
}
