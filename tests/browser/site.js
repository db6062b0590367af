// Pages on the server of site.c.
/* global port */
/* exported site, address, elsewhere, show, outline, ref, title, inPage */
var site = `http://127.0.0.1:${port}`;
var page = null;

function address(html) {
	const encoded = encodeURIComponent(`<!doctype html>${html}`).replaceAll("'", "%27");
	return `${site}/page?html=${encoded}`;
}

/** To the browser this is another site, which it runs in another process. */
function elsewhere(html) {
	return address(html).replace("127.0.0.1", "localhost");
}

async function outline() {
	return (await page.snapshot()).snapshot.outline();
}

async function show(html) {
	page = (page && (await machine.browser.getTab(page.tabId))) ?? (await machine.browser.newtab());
	await page.goto({ url: address(html) });
}

/** The ref that a new snapshot gives the element of this name. */
async function ref(name) {
	const { refs, snapshot } = await page.snapshot();
	const found = Object.keys(refs).find((key) => refs[key].name === name);
	if (!found) throw new Error(`nothing is named ${name} in:\n${snapshot.outline()}`);
	return found;
}

function inPage(fn) {
	return page.evaluate({ fn });
}

function title() {
	return inPage("() => document.title");
}
