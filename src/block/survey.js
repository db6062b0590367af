// Follows refs.js.

/**
 * The lines that tell an element from its twins where no row holds it: those since the twin
 * before, and the next one, in case that is where its name is.
 * @param {Line[]} lines
 * @param {number} at
 * @param {number[]} twins
 */
function neighbours(lines, at, twins) {
	const gaps = twins.slice(1).map((twin, i) => twin - twins[i] - 1);
	const reach = gaps.reduce((least, gap) => Math.min(least, gap), gaps.length > 0 ? 4 : 1);
	const before = lines.slice(Math.max(at - reach, 0), at).map((line) => line.label);
	return at + 1 < lines.length ? [...before, `→ ${lines[at + 1].label}`] : before;
}

/**
 * @param {Line[]} lines
 * @param {number} at
 */
function describePlace(lines, at) {
	const { role, label, line } = lines[at];
	const { within, row } = surroundings(lines, at);
	const twins = lines.flatMap((other, i) =>
		other.ref && other.role === role && other.label === label ? [i] : [],
	);
	/** @type {Place & { password?: boolean }} */
	const place = { role, label, within, alike: twins.length > 1 || undefined };

	if (row || label === "" || matchPlace(lines, place).length > 1) {
		const texts = row?.map((other) => other.label) ?? neighbours(lines, at, twins);
		// A row's number changes when one is added above it.
		const ordinal = new RegExp(`^#?${twins.indexOf(at) + 1}\\.?$`);
		const telling = texts.filter((text) => text !== "" && text !== label && !ordinal.test(text));
		if (telling.length > 0) place.beside = telling.slice(0, 8);
	}
	const found = matchPlace(lines, place);
	if (found.length > 1) place.nth = [found.findIndex((other) => other.ref === lines[at].ref), found.length];
	if (/\)( \[[\w=]+\])* \[password\]/.test(line)) place.password = true;
	return place;
}

let lastRead = { outline: "", lines: readOutline("") };

/** One snapshot often serves many blocks. */
function latestLines() {
	const outline = $lastAccessibilityObservation?.outline() ?? "";
	if (outline !== lastRead.outline) lastRead = { outline, lines: readOutline(outline) };
	return lastRead.lines;
}

/**
 * The places in the latest snapshot of some refs, and under "" of the element that has the focus.
 * @param {Record<string, () => unknown>} refs
 */
function survey(refs) {
	const lines = latestLines();
	/** @type {Record<string, Place>} */
	const places = {};
	/** @type {(name: string, at: number) => unknown} */
	const note = (name, at) => at >= 0 && (places[name] = describePlace(lines, at));

	for (const [name, read] of Object.entries(refs)) {
		try {
			const ref = String(read());
			note(name, lines.findIndex((line) => line.ref === ref));
		} catch {
			// The block has yet to define it.
		}
	}
	note("", lines.findIndex(({ line, ref }) => ref && line.includes(" [focused]")));
	return places;
}
