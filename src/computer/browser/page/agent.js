// What the driver calls in a document. ../document.c joins these modules into one script, so no
// two of them may have the same name at their top level.
import { aim, aimThrough, outOfFrame, reveal, standDown } from "./aiming.js";
import {
	adoptRoot,
	elementOf,
	focusedElement,
	hasUnexamined,
	lineage,
	numberOf,
	takeUnexamined,
} from "./elements.js";
import { confirmToggled, fill, prepareTyping, select } from "./fields.js";
import { measureLines } from "./measuring.js";
import { matches } from "./members.js";
import { isScrollable, readLines } from "./reading.js";
import { isSelector, selectorOf } from "./selectors.js";

const isInFront = () => !document.hidden && document.hasFocus();

const SLOWEST_FRAME_MS = 1500;
const HIDDEN_WAIT_MS = 200;

/** The viewport on the screen. */
function extent() {
	return {
		shown: !document.hidden,
		inFront: isInFront(),
		centreX: screenX + outerWidth / 2,
		zoom: devicePixelRatio,
		width: Math.round(innerWidth * devicePixelRatio),
		height: Math.round(innerHeight * devicePixelRatio),
	};
}

const view = () => (isInFront() ? extent() : null);

/** Settles once a whole frame has been made. A hidden page makes none. */
function drawn() {
	return new Promise((resolve) => {
		requestAnimationFrame(() => requestAnimationFrame(resolve));
		setTimeout(resolve, document.hidden ? HIDDEN_WAIT_MS : SLOWEST_FRAME_MS);
	});
}

function shown() {
	return new Promise((resolve) => {
		if (!document.hidden) return resolve(null);
		document.addEventListener("visibilitychange", () => resolve(null), { once: true });
		setTimeout(resolve, SLOWEST_FRAME_MS);
	});
}

/**
 * Many an application's page stays still, while a pane in the middle of it scrolls.
 * @param {number} left
 * @param {number} top
 */
function scrollPage(left, top) {
	const page = document.scrollingElement;
	const pageScrolls =
		page && (top ? page.scrollHeight > innerHeight : page.scrollWidth > innerWidth);
	const pane = lineage(document.elementFromPoint(innerWidth / 2, innerHeight / 2)).find(
		(element) => isScrollable(element, getComputedStyle(element)),
	);
	(pageScrolls ? page : pane)?.scrollBy({ left, top, behavior: "instant" });
}

export const agent = {
	adoptRoot,
	aimThrough,
	drawn,
	element: elementOf,
	extent,
	fill,
	isSelector,
	scroll: scrollPage,
	select,
	shown,
	standDown,
	takeUnexamined,
	view,

	/** @param {Parameters<typeof aim>} args */
	aim: (...args) => ({ ...aim(...args), inFront: isInFront() }),

	/** @param {Parameters<typeof prepareTyping>} args */
	prepareTyping: (...args) => ({ erase: prepareTyping(...args), inFront: isInFront() }),

	/**
	 * @param {boolean} isSearch
	 * @param {string} selector
	 */
	read: (isSearch, selector) => ({
		lines: readLines(isSearch, selector),
		hasUnexamined: hasUnexamined(),
		title: document.title,
		view: view(),
	}),

	/** @param {Parameters<typeof measureLines>} args */
	measure: (...args) => ({ lines: measureLines(...args), hasUnexamined: hasUnexamined() }),

	/**
	 * @param {number} number
	 * @param {import('./aiming.js').Box} [inner] a box in this element, which is then a frame
	 */
	locate(number, inner) {
		const element = /** @type {HTMLElement} */ (elementOf(number));
		const { x, y, width, height } = element.getBoundingClientRect();
		const box = inner ? outOfFrame(element, inner) : { x, y, width, height };
		return { selector: selectorOf(element), box };
	},

	focusedFrame() {
		const element = focusedElement();
		return element && matches(element, "iframe, frame") ? numberOf(element, "") : null;
	},

	/**
	 * In a document with no doctype, a bare :hover matches only links.
	 * @param {number} number
	 */
	isHovered: (number) => matches(elementOf(number), ":is(:hover)"),

	/** @param {number} number */
	reveal(number) {
		reveal(elementOf(number), "center");
		return { inFront: isInFront() };
	},

	/**
	 * @param {number} number
	 * @param {string} value
	 */
	confirmToggled(number, value) {
		const element = elementOf(number);
		confirmToggled(
			element instanceof HTMLLabelElement ? (element.control ?? element) : element,
			value,
		);
	},
};
