// What the tests of Simular Pro's dialect share.
/* global address, has */
/* exported PEOPLE, visit, inFront, heard, throws, answerWith, actWith, requests */

var PEOPLE = `<title>People</title>
	<table><tr><th>Name<th>City<th>
	<tr><td>Alice<td>Oslo<td><button>Edit</button>
	<tr><td>Bob<td>Paris<td><button>Edit</button>
	<tr><td>Bobby<td>Rome<td><button>Edit</button>
	<tr><td>Carol<td>Bern<td></table>
	<script>
	for (const button of document.querySelectorAll("button")) button.onclick = () => {
		const cell = button.parentElement.previousElementSibling;
		const field = Object.assign(document.createElement("input"), { value: cell.textContent });
		field.onchange = () => setTimeout(() => cell.textContent = field.value);
		cell.replaceChildren(field);
		field.focus();
	};
	</script>`;

/** The page keeps the id of each thing that is clicked. */
function visit(html) {
	const listener = `<script>var clicks = [];
		addEventListener("click", (event) => clicks.push(event.target.id))</script>`;
	Open({ url: address(listener + html) });
}

async function inFront(fn) {
	const tabs = await machine.browser.listTabs();
	return (await machine.browser.getTab(tabs.at(-1).tabId)).evaluate({ fn });
}

function heard() {
	return inFront("() => clicks.splice(0).join(' ')");
}

function throws(act, part) {
	let message = "(it did not throw)";
	try {
		act();
	} catch (error) {
		message = error.message;
	}
	has(message, part);
}

/** The stand-in model gives these answers in turn, and the last from then on. */
async function answerWith(...answers) {
	const replies = answers.map(
		(content) => `200\n${JSON.stringify({ choices: [{ message: { content } }] })}`,
	);
	await machine.writeToFile({ path: "reply", text: replies.join("\f"), overwrite: true });
	await machine.writeToFile({ path: "requests", text: "", overwrite: true });
}

function actWith(...actions) {
	return answerWith(...actions.map((action) => JSON.stringify({ action })));
}

/** The content of each message that it has had since. */
async function requests() {
	const lines = (await machine.readFile({ path: "requests" })).split("\n");
	return lines.slice(0, -1).map((line) => JSON.parse(line).body.messages[0].content);
}
