/* exported readPage */

/**
 * Steps through an exported page by its keys, and tells what each step shows.
 * @param {string} url
 */
async function readPage(url) {
	const tab = await machine.browser.newtab(url);
	const evaluate = (/** @type {string} */ code) => tab.evaluate({ fn: `() => ${code}` });
	const text = (/** @type {string} */ id) => evaluate(`document.getElementById("${id}").innerText`);
	const lines = [`${await text("position")}: ${await text("note")}`];

	await tab.press({ key: "ArrowRight" });
	lines.push(`${await text("position")}: ${(await text("error")).split("\n")[0]}`);
	await tab.press({ key: "j" });
	const width = await evaluate("document.images[0].decode().then(() => document.images[0].naturalWidth)");
	lines.push(`${await text("position")}: ${width} pixels wide`);
	for (const key of ["End", "ArrowLeft"]) {
		await tab.press({ key });
		lines.push(`${await text("position")}: ${await text("result")}`);
	}
	await tab.press({ key: "/" });
	await tab.type({ text: "PRICED" });
	lines.push(`found: ${await text("position")}`);

	const images = await evaluate("document.images.length");
	const requests = await evaluate("performance.getEntriesByType('resource').length");
	const title = await evaluate("document.title.split(',')[0]");
	return [...lines, `images: ${images}, requests: ${requests}, title: ${title}`].join("\n");
}
