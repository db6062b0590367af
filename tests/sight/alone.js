// Finding things with the element trees and OCR alone.
/* global test, same, has, fails, until, shell */

async function showPage(html) {
	await machine.writeToFile({ path: "page.html", text: html, overwrite: true });
	return machine.browser.newtab(`file://${(await shell("pwd")).trim()}/page.html`);
}

test("calls that need a model say how to set one", async () => {
	const advice = "under [model] in settings.ini";
	await fails(callLLM({ prompt: "x" }), advice);
	await fails(machine.stateSatisfies({ condition: "x" }), advice);
	await fails(machine.ground({ concept: "a horse" }), advice);
	await fails((await machine.pageContent()).text.find("a horse"), advice);
});

test("ground finds an element of an app", async () => {
	const app = await machine.launch("galculator");
	const { bounds } = await app.waitFor("7 button");
	const { x, y } = await machine.ground({ concept: "the 7 button", app });
	same([x > bounds.left, x < bounds.right, y > bounds.top, y < bounds.bottom], Array(4).fill(true));

	await machine.click({ concept: "9 button" });
	has((await app.snapshot()).snapshot.outline(), ': "9"');
	same(await machine.ConceptsExist({ concepts: ["sqrt button", "File menu"] }), true);
	same(await machine.ConceptsExist({ concepts: ["sqrt button", "a horse"] }), false);
	same(await app.find("a horse"), null);
});

test("ground finds what a page names and shows", async () => {
	const page = await showPage(`
		<button aria-label="Gallop" style="position: absolute; top: 3000px"></button>
		<button aria-label="Gallop" style="margin: 200px; width: 12px; height: 12px"
			onclick="document.title = 'hit'"></button>`);
	await machine.click({ concept: "Gallop button" });
	same(await until(() => page.evaluate({ fn: "() => document.title" })), "hit");
	await fails(machine.ground({ concept: "sqrt button" }), "no element");
});

test("ground reads text that is only drawn", async () => {
	const page = await showPage(`
		<body style="margin: 0"><canvas width="900" height="400"
			onclick="document.title = event.offsetX > 500 && event.offsetY > 200 ? 'hit' : 'miss'">
		</canvas><script>
			const pen = document.querySelector("canvas").getContext("2d");
			pen.font = "22px sans-serif";
			pen.fillText("Saddle the pony", 50, 80);
			pen.fillText("Saddle", 600, 300);
		</script>`);
	await page.screenshot();
	await machine.click({ concept: "the Saddle button" });
	same(await until(() => page.evaluate({ fn: "() => document.title" })), "hit");
});
