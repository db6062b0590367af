// ARIA roles, as HTML gives them to its elements.

/** @param {string} list */
export const words = (list) => new Set(list.split(/\s+/));

export const FIELD_ROLES = words("textbox searchbox combobox spinbutton slider listbox");
export const CONTROL_ROLES = new Set([
	...FIELD_ROLES,
	...words(`button checkbox link menuitem menuitemcheckbox menuitemradio option radio switch tab
		treeitem`),
]);
export const NAMED_BY_CONTENT = words(`button checkbox heading link menuitem menuitemcheckbox
	menuitemradio option radio switch tab tooltip treeitem`);

const ARIA_ROLES = new Set([
	...CONTROL_ROLES,
	...words(`alert alertdialog application article banner blockquote caption cell columnheader
		complementary contentinfo definition dialog document feed figure form grid gridcell group
		heading img list listitem log main marquee math menu menubar meter navigation note paragraph
		progressbar radiogroup region row rowheader scrollbar search separator status table tablist
		tabpanel term timer toolbar tooltip tree treegrid`),
]);

/** @param {Record<string, string>} tagsByRole */
function invert(tagsByRole) {
	const pairs = Object.entries(tagsByRole);
	return new Map(pairs.flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role])));
}

const ROLE_ALIASES = invert({
	img: "image",
	link: "doc-backlink doc-biblioref doc-glossref doc-noteref",
	list: "directory",
});

const TAG_ROLES = invert({
	article: "article",
	blockquote: "blockquote",
	button: "button summary",
	caption: "caption",
	cell: "td",
	complementary: "aside",
	definition: "dd",
	dialog: "dialog",
	figure: "figure",
	form: "form",
	group: "details fieldset optgroup",
	heading: "h1 h2 h3 h4 h5 h6",
	iframe: "iframe frame",
	list: "ul ol menu dl",
	listitem: "li",
	main: "main",
	meter: "meter",
	navigation: "nav",
	option: "option",
	paragraph: "p",
	progressbar: "progress",
	row: "tr",
	search: "search",
	separator: "hr",
	status: "output",
	table: "table",
	term: "dt",
	textbox: "textarea",
});

const INPUT_ROLES = invert({
	button: "button submit reset image file color",
	checkbox: "checkbox",
	radio: "radio",
	searchbox: "search",
	slider: "range",
	spinbutton: "number",
});

/** @param {HTMLInputElement} input */
function inputRole(input) {
	const role = INPUT_ROLES.get(input.type) ?? "textbox";
	return input.list && (role === "textbox" || role === "searchbox") ? "combobox" : role;
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function nativeRole(element, tag) {
	switch (tag) {
		case "a":
		case "area":
			return element.matches(":any-link, [onclick]") ? "link" : "";
		case "input":
			return inputRole(/** @type {HTMLInputElement} */ (element));
		case "select": {
			const select = /** @type {HTMLSelectElement} */ (element);
			return select.multiple || select.size > 1 ? "listbox" : "combobox";
		}
		case "img":
			return element.getAttribute("alt") === "" ? "" : "img";
		case "svg":
			return element.matches("[aria-label], :has(> title)") ? "img" : "";
		case "th":
			return element.matches("[scope=row], :not([scope=col]):has(+ td)")
				? "rowheader"
				: "columnheader";
		case "header":
		case "footer":
			if (element.closest("article, aside, main, nav, section")) return "";
			return tag === "header" ? "banner" : "contentinfo";
		case "section":
			return element.matches("[aria-label], [aria-labelledby]") ? "region" : "";
		default:
			return TAG_ROLES.get(tag) ?? "";
	}
}

/**
 * Empty for an element that means nothing by itself.
 * @param {Element} element
 * @param {string} tag
 */
export function roleOf(element, tag) {
	const native = nativeRole(element, tag);
	if (native === "iframe" || !element.hasAttributes()) return native;

	for (const word of element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? []) {
		const role = ROLE_ALIASES.get(word) ?? word;
		if (ARIA_ROLES.has(role)) return role;
		if (role === "none" || role === "presentation")
			return CONTROL_ROLES.has(native) ? native : "";
	}
	return (element.getAttribute("contenteditable") ?? "false") !== "false" ? "textbox" : native;
}
