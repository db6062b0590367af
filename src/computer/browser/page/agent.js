// What the driver calls in a document. ../document.c joins these modules into one script, so no
// two of them may have the same name at their top level.
import { aim, aimThrough, outOfFrame, reveal, standDown } from './aiming.js';
import { elementOf, focusedElement, lineage, numberOf } from './elements.js';
import { confirmToggled, fill, prepareTyping, select } from './fields.js';
import { isScrollable, readLines } from './reading.js';
import { selectorOf } from './selectors.js';

function view() {
	return {
		inFront: !document.hidden && document.hasFocus(),
		width: Math.round(innerWidth * devicePixelRatio),
		height: Math.round(innerHeight * devicePixelRatio),
	};
}

/**
 * Many an application's page stays still, while a pane in the middle of it scrolls.
 * @param {number} left
 * @param {number} top
 */
function scrollPage(left, top) {
	const page = document.scrollingElement;
	const pageScrolls = page && (top ? page.scrollHeight > innerHeight : page.scrollWidth > innerWidth);
	const pane = lineage(document.elementFromPoint(innerWidth / 2, innerHeight / 2)).find((element) =>
		isScrollable(element, getComputedStyle(element)),
	);
	(pageScrolls ? page : pane)?.scrollBy({ left, top, behavior: 'instant' });
}

export const agent = {
	aim,
	aimThrough,
	element: elementOf,
	fill,
	prepareTyping,
	scroll: scrollPage,
	select,
	standDown,
	view,

	/**
	 * @param {boolean} isSearch
	 * @param {string} selector
	 */
	read: (isSearch, selector) => ({
		lines: readLines(isSearch, selector),
		title: document.title,
		view: view(),
	}),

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
		return element?.matches('iframe, frame') ? numberOf(element, '') : null;
	},

	/** @param {number} number */
	isHovered: (number) => elementOf(number).matches(':hover'),

	/** @param {number} number */
	reveal: (number) => reveal(elementOf(number), 'center'),

	/**
	 * @param {number} number
	 * @param {string} value
	 */
	confirmToggled(number, value) {
		const element = elementOf(number);
		confirmToggled(element instanceof HTMLLabelElement ? (element.control ?? element) : element, value);
	},
};
