// The pages that the tools are timed on, served on loopback.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const MANUAL = "/usr/share/doc/python3-doc/html";
const TYPES = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1)).join("\n");

// Each page counts what it receives, so that a tool that does nothing cannot win.
const head = (title) => `<!doctype html><title>${title}</title><h1>${title}</h1>
	<p><label>Name <input id=field></label> <button onclick="tally.textContent++">Count</button>
	<span id=tally>0</span></p>`;

const MADE = {
	"/small": `${head("Small")}
		<form><label>Size <select><option>Small<option>Large</select></label>
		<label><input type=checkbox> Gift</label></form>
		<ul>${repeat(15, (n) => `<li><a href="/story/${n}">Story number ${n}</a>`)}</ul>`,
	"/large": `${head("Large")}<table>${repeat(
		1000,
		(n) => `<tr><td>${n}<td><a href="/item/${n}">Item ${n}</a><td>${n * 7} points
			<td><button>Buy ${n}</button>`,
	)}</table>`,
};

/** Each page's path, and words that a snapshot of it must have. */
export const PAGES = {
	small: { path: "/small", words: "Story number 15" },
	large: { path: "/large", words: "Buy 500" },
	manual: { path: "/library/json.html", words: "JSONDecodeError" },
};

export async function serve() {
	const server = createServer(async (request, response) => {
		const path = new URL(request.url, "http://localhost").pathname;
		const body = MADE[path] ?? (await readFile(join(MANUAL, path)).catch(() => null));
		response.writeHead(body ? 200 : 404, {
			"Content-Type": TYPES[extname(path)] ?? "text/html; charset=utf-8",
		});
		response.end(body);
	});
	await once(server.listen(0, "127.0.0.1").unref(), "listening");
	return `http://127.0.0.1:${server.address().port}`;
}
