// Reads the document with the place of everything in it: on the screen, and in its table.
import { elementAt } from "./aiming.js";
import { elementOf, lineage } from "./elements.js";
import { closest, parentOf, tagOf } from "./members.js";
import { State } from "./properties.js";
import { printRow, Reader, topElement } from "./reading.js";
import { CONTROL_ROLES, roleOf, words } from "./roles.js";

/** @typedef {import("./reading.js").Row} Row */

const CELL_ROLES = words("cell gridcell columnheader rowheader");
const TABLE_ROLES = words("table grid treegrid");
const TABLES = "table, [role=table], [role=grid], [role=treegrid]";
const TABLE_ROWS = "tr, [role=row]";
const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const WIDEST_SPAN = 1000;

/**
 * @param {Element} parent
 * @param {string} selector
 * @param {string} kind a selector for the parent and its like, whose own are left out
 */
function ownParts(parent, selector, kind) {
	return Array.from(parent.querySelectorAll(selector)).filter(
		(part) => closest(parentOf(part), kind) === parent && isLaidOut(part),
	);
}

/** @param {Element} element */
function isLaidOut(element) {
	return element.checkVisibility() || getComputedStyle(element).display === "contents";
}

/**
 * @param {Element} element
 * @param {string} name
 */
function countIn(element, name) {
	return Math.max(
		parseInt(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`) ?? "") || 0,
		0,
	);
}

/** The row and the column of each cell, from 1, as last seen. @type {WeakMap<Element, string>} */
const cellPlaces = new WeakMap();

/**
 * A cell that spans others takes up their places.
 * @param {Element} table
 */
function layOut(table) {
	/** The last row that is taken in each column. @type {number[]} */
	const taken = [];
	let row = 0;

	for (const line of ownParts(table, TABLE_ROWS, TABLES)) {
		let column = 1;
		row = countIn(line, "rowindex") || row + 1;
		for (const cell of ownParts(line, CELLS, TABLE_ROWS)) {
			while (taken[column] >= row) column++;
			column = countIn(cell, "colindex") || column;
			cellPlaces.set(cell, `${row} ${column}`);
			for (
				let left = Math.min(countIn(cell, "colspan") || 1, WIDEST_SPAN);
				left > 0;
				left--
			) {
				taken[column++] = row + (countIn(cell, "rowspan") || 1) - 1;
			}
		}
	}
}

/**
 * A table is laid out when it is read, and not again for each cell that is then read alone.
 * @param {Row} row
 * @param {Set<Element>} laidOut the tables so far in this reading
 */
function placeInTable({ element, role }, laidOut) {
	const isCell = CELL_ROLES.has(role);
	const isKnown = isCell ? cellPlaces.has(element) : !TABLE_ROLES.has(role);
	const table = isKnown ? null : element.closest(TABLES);

	if (table && !laidOut.has(table)) {
		laidOut.add(table);
		layOut(table);
	}
	return (isCell && cellPlaces.get(element)) || "";
}

/**
 * The options of a drop-down list are drawn by the browser, so the list stands for them.
 * @param {Row} row
 */
function boxOf({ element, role, span }) {
	const box = element.getBoundingClientRect();
	if (!span && box.width > 0) return box;
	if (role === "option") return element.closest("select:focus")?.getBoundingClientRect() ?? box;

	const contents = new Range();
	if (span) {
		contents.setStartBefore(span[0]);
		contents.setEndAfter(span[1]);
	} else {
		contents.selectNodeContents(element);
	}
	return contents.getBoundingClientRect();
}

/**
 * @param {DOMRect} box
 * @param {DOMRect} pane
 */
function isOutside(box, pane) {
	return (
		box.right <= pane.left ||
		box.left >= pane.right ||
		box.bottom <= pane.top ||
		box.top >= pane.bottom
	);
}

/**
 * Something that is fixed in place can show outside the pane that it belongs to.
 * @param {Row} row
 * @param {DOMRect} box
 * @param {DOMRect[]} panes the scrolling ones around it
 */
function hindrance(row, box, panes) {
	const isClipped = panes.some((pane) => isOutside(box, pane));
	const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
	const isInView = centre.y >= 0 && centre.y < innerHeight;
	const hit = isInView && (isClipped || CONTROL_ROLES.has(row.role)) ? elementAt(centre) : null;

	if (lineage(hit).includes(row.element)) return 0;
	if (isClipped) return State.offscreen;
	return hit && !closest(hit, "label") && !lineage(row.element).includes(hit) ? State.covered : 0;
}

/**
 * A run of text may go on past the element in which it starts.
 * @param {Element} owner
 */
function blockAround(owner) {
	/** @param {Element} element */
	const isBlock = (element) =>
		roleOf(element, tagOf(element)) ||
		!/^(inline|contents)/.test(getComputedStyle(element).display);
	return lineage(owner).find(isBlock) ?? owner;
}

/**
 * @param {Reader} reader
 * @param {Element | undefined} part
 * @param {boolean} isText
 */
function rowsOf(reader, part, isText) {
	const top = part && isText ? blockAround(part) : (part ?? topElement());
	if (top) reader.visit(top, false);
	reader.endText();
	if (!isText) return reader.rows;

	const runs = reader.rows.filter((row) => row.role === "text" && row.element === part);
	return runs.map((row) => ({ ...row, depth: 0 }));
}

/**
 * @param {number} [number] of the only element wanted
 * @param {boolean} [isText] whether it is the runs of text that start in it that are wanted
 */
export function measureLines(number, isText = false) {
	const reader = new Reader("");
	/** @type {Set<Element>} */
	const laidOut = new Set();
	/** @type {{ depth: number, box: DOMRect }[]} */
	let panes = [];
	let lines = "";

	for (const row of rowsOf(reader, number ? elementOf(number) : undefined, isText)) {
		const box = boxOf(row);
		panes = panes.filter(({ depth }) => depth < row.depth);
		row.states |= hindrance(
			row,
			box,
			panes.map((pane) => pane.box),
		);
		if (row.states & State.scrollable) panes.push({ depth: row.depth, box });

		const place = [box.x, box.y, box.width, box.height].map(Math.round).join(" ");
		lines += printRow(row, reader.number(row), `${place} ${placeInTable(row, laidOut)}`);
	}
	return lines;
}
