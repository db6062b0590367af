// What a page can send to a computer that listens on loopback, even one that knows the token.
/* global show, inPage */
/* exported tryFromPage */

/** Runs in the page. An opaque answer shows that the request did arrive. */
async function attempt(url, token, body) {
	const exec = `${url}/v1/machines/local/control/exec`;
	const requests = [
		[exec, { method: "POST", mode: "no-cors", body }],
		[`${exec}?access_token=${token}`, { method: "POST", mode: "no-cors", body }],
		[exec, { method: "POST", body, headers: { Authorization: `Bearer ${token}` } }],
		[`${url}/v1/machines/local/control`, { method: "DELETE" }],
		[`${url}/v1/machines/local/control/screen`, {}],
	];
	const outcomes = requests.map(([address, options]) =>
		globalThis.fetch(address, options).then(
			(answer) => answer.type,
			() => "blocked",
		),
	);
	return (await Promise.all(outcomes)).join(" ");
}

async function tryFromPage(url, token, mark) {
	const body = JSON.stringify({ code: `await machine.exec({ command: 'touch ${mark}' })` });
	await show("<title>Elsewhere</title>");
	return inPage(`() => (${attempt})(...${JSON.stringify([url, token, body])})`);
}
