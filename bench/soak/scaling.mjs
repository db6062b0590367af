// Times each job on an input, and on one of ten times the size, and prints a Markdown table.
// Usage: scaling.mjs BUILD-FOLDER [WORDS OF A ROW]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROUNDS = 3;
const TOLERATED_RATIO = 20;

const [build, only = ""] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), "bench-"));
const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, REINS_SECRET_PIN: "2718" };
const options = { cwd: home, env, maxBuffer: 2 ** 30, stdio: "pipe" };
const reins = (args, input) => execFileSync(join(build, "reins"), args, { ...options, input });

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
const line = (record) => `${JSON.stringify(record)}\n`;

function recording(count, code, result = 1) {
	const block = (i) =>
		line({ type: "code", block: i + 1, time: i, code: code(i) }) +
		line({ type: "result", block: i + 1, time: i, screenshot: null, response: { result } });
	return line({ type: "recording", version: 1 }) + many(count, block);
}

const exec = ["exec", "--record", "kept.reins", "-f", "input"];
const unrun = (code) => `async function unrun(page) { ${code} }`;
const declarations = (count) => recording(count, (i) => `const a${i} = ${i ? `a${i - 1}` : 0} + 1`);
const calls = (make) => (count) => unrun(many(count, make));
const valued = (result) => recording(1, () => "1", result);
const exportAs = (form) => ["export", `--${form}`, "input"];
const ping = (id) => line({ jsonrpc: "2.0", id, method: "ping" });

/** A name, the smaller size, what makes the input of a size, and the command. */
const jobs = [
	["exec: statements", 2000, (n) => `var a = 0;${"a += 1;\n".repeat(n)}`, exec],
	["exec: declarations", 1000, (n) => many(n, (i) => `const v${i} = 1;`), exec],
	["exec: a chain of calls", 300, (n) => unrun(`page${".a()".repeat(n)}`), exec],
	["exec: strings in a list", 3000, (n) => `[${"'e1', ".repeat(n)}].length`, exec],
	["exec: refs", 500, calls((i) => `page.click({ ref: 'e${i}' });`), exec],
	["exec: typed texts", 500, calls((i) => `machine.type({ text: 't${i}' });`), exec],
	["exec: filled fields", 400, calls((i) => `page.fill({ ref: f${i}, text: 't' });`), exec],
	["exec: members", 1000, (n) => `({ ${many(n, (i) => `type${i}: 'a', `)} }).type0`, exec],
	["exec: secrets", 1000, (n) => `[${"secret('PIN'), ".repeat(n)}].length`, exec],
	["exec: a long value", 25000, (n) => `'27\\\\'.repeat(${n / 4})`, exec],
	["exec: an outline", 700, (n) => `'- link [A](ref=e1)\\n'.repeat(${n})`, exec],
	["exec: one line of brackets", 20000, (n) => `'ref=' + '[a'.repeat(${n / 2})`, exec],
	["exec: one line of words", 20000, (n) => `'ref= [' + 'a '.repeat(${n / 2})`, exec],
	["check: blocks", 300, (n) => recording(n, () => "1"), ["check", "--strict", "input"]],
	["export --js: blocks", 2000, declarations, exportAs("js")],
	["export --html: blocks", 2000, declarations, exportAs("html")],
	["export --markdown: blocks", 2000, declarations, exportAs("markdown")],
	["export --markdown: backticks", 20000, (n) => valued("`".repeat(n)), exportAs("markdown")],
	["export --html: members", 20000, (n) => valued({ ...Array(n).fill(1) }), exportAs("html")],
	["mcp: requests", 5000, (n) => many(n, ping), ["mcp", "--no-record"]],
];

function time(input, args) {
	let best = Infinity;

	writeFileSync(join(home, "input"), input);
	for (let round = 0; round < ROUNDS; round++) {
		rmSync(join(home, "kept.reins"), { force: true });
		const start = performance.now();
		reins(args, args.includes("input") ? "" : input);
		best = Math.min(best, performance.now() - start);
	}
	return best;
}

console.log("| Job | Size | ms | ms at ten times | Ratio |\n|---|---|---|---|---|");
try {
	for (const [name, size, make, args] of jobs.filter(([name]) => name.includes(only))) {
		const [small, large] = [size, size * 10].map((n) => time(make(n), args));
		const ratio = large / small;
		const cells = [name, size, small.toFixed(0), large.toFixed(0), ratio.toFixed(1)];

		console.log(`| ${cells.join(" | ")} |`);
		if (ratio > TOLERATED_RATIO) process.exitCode = 1;
		if (args[0] !== "export" && args[0] !== "mcp") reins(["close"]);
	}
} finally {
	reins(["exec", "--close", "0"]);
	rmSync(home, { recursive: true });
}
