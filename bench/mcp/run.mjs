// Times the start of `reins mcp` and a whole `reins exec` beside their peers, in turns, and prints
// a Markdown table. Usage: run.mjs BUILD-FOLDER
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { McpClient } from "../browser/mcp.mjs";
import { median, noteRatio } from "../ratios.mjs";

const ROUNDS = 21;

const build = process.argv[2];
const reins = join(build, "reins");
const playwright = join(build, "bench/browser/peers/node_modules/@playwright/mcp/cli.js");
const home = mkdtempSync(join(tmpdir(), "bench-"));
const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home } };

/** From starting a server to having its tools: milliseconds, and the megabytes then resident. */
async function listTools([program, ...args]) {
	const start = performance.now();
	const client = await McpClient.start(program, args, options);
	const { tools } = await client.ask("tools/list", {});
	const time = performance.now() - start;
	const [, kilobytes] = readFileSync(`/proc/${client.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/);

	assert(tools.length > 0);
	await client.stop();
	return { time, memory: kilobytes / 1024 };
}

function addOneAndOne([program, ...args]) {
	const start = performance.now();
	const output = execFileSync(program, [...args, "1+1"], options);
	const time = performance.now() - start;

	assert.equal(String(output), "2\n");
	return { time };
}

/** The samples of each command, less the first, which warms the caches. */
async function compare(sample, ...commands) {
	const samples = commands.map(() => []);
	for (let round = 0; round <= ROUNDS; round++) {
		for (const [which, command] of commands.entries())
			samples[which].push(await sample(command));
	}
	return samples.map((each) => each.slice(1));
}

function printRow(label, peer, goal, samples, figure) {
	const [ours, theirs] = samples.map((each) => median(each.map((sample) => sample[figure])));
	const ratio = theirs / ours;
	const verdict = `${goal}×${ratio < goal ? ", missed" : ""}`;
	const cells = [label, ours.toFixed(1), peer, theirs.toFixed(1), `${ratio.toFixed(1)}×`, verdict];

	noteRatio(label, ours, peer, theirs, goal);
	console.log(`| ${cells.join(" | ")} |`);
}

try {
	const starts = await compare(listTools, [reins, "mcp"], ["node", playwright]);
	const sums = await compare(addOneAndOne, [reins, "exec"], ["node", "-p"]);

	console.log("| Median | reins | Peer | Its figure | Peer ÷ reins | Goal |");
	console.log("| --- | --: | --- | --: | --: | --: |");
	printRow("`reins mcp`, start to `tools/list` (ms)", "@playwright/mcp", 10, starts, "time");
	printRow("`reins mcp`, memory then (MB)", "@playwright/mcp", 10, starts, "memory");
	printRow("`reins exec 1+1`, warm computer (ms)", "`node -p 1+1`", 2, sums, "time");
} finally {
	execFileSync(reins, ["close"], options);
	rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
