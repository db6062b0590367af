// Times reins beside its peers, in turns, and prints a Markdown table. Usage: run.mjs BUILD-FOLDER
import assert from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { median, noteRatio } from "../ratios.mjs";
import { PAGES, serve } from "./pages.mjs";
import { AgentBrowser, PlaywrightMcp, ReinsCommand, ReinsMcp, ReinsSocket } from "./tools.mjs";

const OURS = [ReinsMcp, ReinsSocket, ReinsCommand];
const PEERS = [PlaywrightMcp, AgentBrowser];
const KINDS = [...OURS, ...PEERS];
const COLD_STARTS = 5;
const ROUNDS = 21;
const SLOW_ROUNDS = 9;
const REST_MS = 30; // so that one tool's drawing is not charged to the next
const WORDS = "hello world";

const build = process.argv[2];
const scratch = mkdtempSync(join(tmpdir(), "bench-"));
const site = await serve();
const running = new Set();
const rows = [];
let homes = 0;

async function timed(act) {
	await sleep(REST_MS);
	const start = performance.now();
	await act();
	return performance.now() - start;
}

/** Adds a row of medians. Each round starts with the next tool. */
async function measure(label, goal, subjects, rounds, sample) {
	const samples = subjects.map(() => []);
	for (let round = 0; round < rounds; round++) {
		for (let turn = 0; turn < subjects.length; turn++) {
			const which = (round + turn) % subjects.length;
			samples[which].push(await sample(subjects[which]));
		}
	}
	rows.push({ label, goal, figures: samples.map(median) });
}

async function prepare(Kind) {
	const tool = new Kind(build, join(scratch, String(++homes)));
	await tool.prepare();
	running.add(tool);
	return tool;
}

async function stop(tool) {
	running.delete(tool);
	await tool.stop();
}

async function snapshot(tool, page) {
	const text = await tool.snapshot();
	assert(text.includes(page.words), `${tool.constructor.title} did not show "${page.words}"`);
	return text;
}

async function coldStart(Kind) {
	const tool = await prepare(Kind);
	const time = await timed(async () => {
		await tool.start(site + PAGES.small.path);
		await snapshot(tool, PAGES.small);
	});
	await stop(tool);
	return time;
}

async function visit(tools, page) {
	for (const tool of tools) {
		await tool.goto(site + page.path);
		const text = await snapshot(tool, page);
		const refOf = (name) =>
			text.match(new RegExp(`(?:button|textbox) .${name}\\b.*?ref=(\\w+)`))?.[1];
		tool.refs = { button: refOf("Count"), field: refOf("Name") };
	}
	await sleep(1000);
}

async function expect(tools, expression) {
	for (const tool of tools) {
		const answer = await tool.evaluate(`(${expression}) ? 'held' + '!' : 'failed'`);
		assert(answer.includes("held!"), `${tool.constructor.title}: ${expression} is false`);
	}
}

async function measureAll() {
	await measure("Cold start to first snapshot", 1, KINDS, COLD_STARTS, coldStart);

	const tools = [];
	for (const Kind of KINDS) {
		tools.push(await prepare(Kind));
		await tools.at(-1).start(site + PAGES.small.path);
		await tools.at(-1).fit?.();
	}
	const row = (label, goal, rounds, act) =>
		measure(label, goal, tools, rounds, (tool) => timed(() => act(tool)));

	await visit(tools, PAGES.small);
	await row("Snapshot, small page", 2, ROUNDS, (tool) => snapshot(tool, PAGES.small));
	await row("Screenshot", 2, ROUNDS, (tool) => tool.screenshot());
	await visit(tools, PAGES.small);
	await row("Click", 2, ROUNDS, (tool) => tool.click(tool.refs.button));
	await row("Click, then screenshot at once", null, ROUNDS, async (tool) => {
		await tool.click(tool.refs.button);
		await tool.screenshot();
	});
	await expect(tools, `tally.textContent == ${2 * ROUNDS}`);
	await measure(`Type ${WORDS.length} characters`, 2, tools, ROUNDS, async (tool) => {
		await tool.evaluate(`field.value = ''`);
		return timed(() => tool.type(tool.refs.field, WORDS));
	});
	await expect(tools, `field.value == '${WORDS}'`);

	await visit(tools, PAGES.manual);
	await row("Snapshot, documentation page", 2, SLOW_ROUNDS, (tool) =>
		snapshot(tool, PAGES.manual),
	);
	await visit(tools, PAGES.large);
	await row("Snapshot, 1,000 rows", 5, SLOW_ROUNDS, (tool) => snapshot(tool, PAGES.large));
	await measure("Own memory after 1,000 rows (MB)", 2, tools, 1, (tool) => tool.memory());
}

/** Each of our figures has beside it the better peer's, divided by it. The goal is for the first. */
function print() {
	const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
	const short = (figure) => figure.toFixed(figure < 100 ? 1 : 0);

	line(["Median, ms", ...KINDS.map((Kind) => Kind.title)]);
	line(["---", ...KINDS.map(() => "--:")]);
	for (const { label, goal, figures } of rows) {
		const ours = figures.slice(0, OURS.length);
		const theirs = figures.slice(OURS.length);
		const best = Math.min(...theirs);
		const what = label.endsWith(")") ? label : `${label} (ms)`;

		if (goal !== null) noteRatio(what, ours[0], PEERS[theirs.indexOf(best)].title, best, goal);
		line([
			label,
			...ours.map((figure) => `${short(figure)} (${(best / figure).toFixed(1)}×)`),
			...theirs.map(short),
		]);
	}
}

try {
	await measureAll();
	print();
} finally {
	await Promise.allSettled([...running].map(stop));
	rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
