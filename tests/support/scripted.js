// What tests written in Simulang share.
/* exported test, runTest, same, has, lacks, fails, until, shell */
var tests = globalThis.tests ?? new Map();
var checks = 0;

function test(name, body) {
	tests.set(name, body);
}

async function runTest(name) {
	checks = 0;
	await tests.get(name)();
	return checks > 0 ? "passed" : "checked nothing";
}

function check(holds, complaint) {
	checks++;
	if (!holds) throw new Error(complaint);
}

function same(actual, expected) {
	const [found, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
	check(found === wanted, `expected ${wanted}, but got ${found}`);
}

function has(text, part) {
	check(
		part instanceof RegExp ? part.test(text) : text.includes(part),
		`no ${part} in:\n${text}`,
	);
}

function lacks(text, part) {
	check(!text.includes(part), `unexpected ${part} in:\n${text}`);
}

async function fails(promise, part) {
	const message = await promise.then(
		() => "(it did not fail)",
		(error) => error.message,
	);
	has(message, part);
}

/** The first truthy result of asking again and again. */
async function until(ask) {
	for (;;) {
		const answer = await ask();
		if (answer) return answer;
		await wait({ waitTime: 20, unit: "ms" });
	}
}

async function shell(command) {
	const { stdout, stderr, exitCode } = await machine.exec({ command });
	check(exitCode === 0, `${command} failed: ${stderr}`);
	return stdout;
}
