// Two minutes with reins, on a private desktop on this machine. It needs no key and no network:
//
//     reins present
//
// Space types the next block, and Enter runs it. Type your own blocks whenever you like.

// %% A block is JavaScript that runs on a computer. This one is a private desktop.
await machine.exec({ command: "uname -sr; whoami" });

// %% Open a browser, and give it a page to work on.
var tab = await machine.browser.newtab();
await tab.evaluate({
	fn: () => {
		document.title = "Willow Stables";
		document.body.style = "font: 30px/2.2 sans-serif; text-align: center; background: #f6f0e2";
		document.body.innerHTML = `<style>input, select, button { font: 1em sans-serif }</style>
			<h1>Book a ride</h1><form><label>Rider <input name=rider></label><br>
			<label>Horse <select name=horse><option>Clover<option>Comet</select></label><br>
			<button>Book</button></form>`;
		document.forms[0].onsubmit = ({ target: form }) =>
			!(form.outerHTML = `<h2>${form.horse.value} is saddled for ${form.rider.value}.</h2>`);
	},
});

// %% A snapshot names each element with a ref. Variables last from block to block.
var view = await tab.snapshot();
view.snapshot;

// %% Act by role and label, never by pixels, and the script outlives a redesign.
var rider = await findRef(tab, { role: "textbox", label: "Rider" });
var horse = await findRef(tab, { role: "combobox", label: "Horse" });
await tab.type({ ref: rider, text: "Robin" });
await tab.select({ ref: horse, values: ["Comet"] });

// %% Submit the form, and read the answer back. Alt-P would pin it for "reins check".
await tab.click({ ref: await findRef(tab, { role: "button", label: "Book" }) });
await tab.screenshot();
await tab.evaluate({ fn: () => document.querySelector("h2").innerText });

// %% It is a whole desktop, with a keyboard and a mouse. F4 lets you drive it by hand.
await machine.open({ app: "xterm" });
await wait({ waitTime: 0.5 });
await machine.type({ text: "echo Hello from reins", withReturn: true });

// %% All of this was recorded. F7 steps back; later, try reins view, check and export.
await machine.pageContent();
(await machine.listWindows()).map((window) => window.title);
