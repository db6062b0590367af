/**
 * An element, by what lasts when its ref does not.
 * @typedef {object} Place
 * @property {string} role
 * @property {string} label
 * @property {string[]} [within] the elements around it, from the outermost
 * @property {string[]} [beside] the text of its row, or else next to it
 * @property {boolean} [alike] others had its role and label, so the labels in `within` count too
 * @property {[number, number]} [nth] which it was of how many that nothing else told apart
 */
/**
 * @typedef {object} Line
 * @property {number} depth
 * @property {number} parent its index, or -1
 * @property {string} role
 * @property {string} label
 * @property {string} [ref]
 * @property {string} line
 */

/** @typedef {{ outline(): string }} Snapshot */
/**
 * A Page or an App, or else Pragma's computer.
 * @typedef {{ snapshot(): Promise<{ snapshot: Snapshot }> }
 *   | { inspect(request: { app: string }): Promise<Snapshot> }} Target
 */

/**
 * @param {Target} target
 * @param {Place} place
 */
async function lookAt(target, place) {
	if (!("inspect" in target)) return (await target.snapshot()).snapshot;
	const app = /^application (.+)/.exec(place.within?.[0] ?? "")?.[1];
	if (app === undefined) throw new Error(`findRef: the app of "${place.label}" is not known`);
	return target.inspect({ app });
}

/**
 * The ref of the one element of `target` that fits `place`. Throws if none or several do.
 * @param {Target} target
 * @param {Place} place
 */
async function findRef(target, place) {
	const deadline = Date.now() + 3000;
	for (;;) {
		const found = matchPlace(readOutline((await lookAt(target, place)).outline()), place);
		if (place.nth ? found.length === place.nth[1] : found.length === 1) {
			return found[place.nth?.[0] ?? 0].ref;
		}
		if (Date.now() > deadline) {
			const beside = place.beside ? ` beside ${JSON.stringify(place.beside.join(" "))}` : "";
			const wanted = `${place.role || "element"} ${JSON.stringify(place.label)}${beside}`;
			throw new Error(`findRef: ${found.length || "no"} elements match ${wanted}`);
		}
		await wait({ waitTime: 200, unit: "ms" });
	}
}

/**
 * @param {string} outline
 * @returns {Line[]}
 */
function readOutline(outline) {
	const open = [{ depth: -1, at: -1 }];
	return outline.split("\n").map((line, at) => {
		const depth = line.search(/\S|$/);
		while (open[open.length - 1].depth >= depth) open.pop();
		const parent = open[open.length - 1].at;
		open.push({ depth, at });

		const link = /(?:(\w+) )?\[((?:[^[\]\\]|\\.)*)\]\(ref=([\w.:-]+)\)/.exec(line);
		if (link) {
			const label = link[2].replace(/\\(.)/g, "$1");
			return { depth, parent, role: link[1] ?? "", label, ref: link[3], line };
		}
		const [, role = "", label] = /^\s*(?:- )?(?:([a-z]+):(?: |$))?(.*)/s.exec(line) ?? [];
		return { depth, parent, role, label: label.replace(/( ?\[[a-z]+(=\d+)?\])+$/, ""), line };
	});
}

/**
 * @param {Line[]} lines
 * @param {number} at
 */
function surroundings(lines, at) {
	const within = [];
	let row = -1;
	for (let i = lines[at].parent; i >= 0; i = lines[i].parent) {
		if (row < 0 && /^(row|listitem|article|treeitem)$/.test(lines[i].role)) row = i;
		within.unshift(row === i ? lines[i].role : `${lines[i].role} ${lines[i].label}`.trim());
	}
	let end = row + 1;
	while (row >= 0 && end < lines.length && lines[end].depth > lines[row].depth) end++;
	return { within, row: row < 0 ? undefined : lines.slice(row, end) };
}

/**
 * @param {Line[]} lines
 * @param {Place} place
 */
function matchPlace(lines, { role, label, within, beside = [], alike }) {
	const twins = lines.flatMap((line, at) =>
		line.ref && line.label === label && (line.role === role || !role || !line.role) ? [at] : [],
	);
	const found = twins.flatMap((at, nth) => {
		const around = surroundings(lines, at);
		const before = lines.slice((twins[nth - 1] ?? -1) + 1, at).map((line) => line.label);
		const near = around.row?.map((line) => line.label) ?? [...before, `→ ${lines[at + 1]?.label}`];
		return beside.every((text) => near.includes(text)) ? [{ ...lines[at], ...around }] : [];
	});
	if (!within) return found;

	// Titles change, so those around it count only where they must.
	const roles = (/** @type {string[]} */ list) => list.map((text) => text.split(" ")[0]).join();
	const placed = found.filter((line) => roles(line.within) === roles(within));
	if (placed.length === 1 && !alike) return placed;
	return placed.filter((line) => line.within.join("\n") === within.join("\n"));
}
