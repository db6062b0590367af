// What a test does in place of the person at the desktop, of a task's model, and of time.
import { once } from "node:events";

import { apps, restartNativeProcess } from "./desktop.mjs";
import * as host from "./host.mjs";
import { activity, emit, now, state } from "./state.mjs";
import { cancelTaskOf, changeTask } from "./tasks.mjs";

const IDLE_MS = 120000;

const latestTask = () => [...state.tasks.values()].at(-1);
const findControl = (label) => apps.flatMap((app) => app.controls).find((c) => c.label === label);

async function until(holds) {
	while (!holds()) await once(activity, "delta");
	return holds();
}

const runningTask = () => until(() => latestTask()?.status === "running" && latestTask());

function pause(pauseReason) {
	for (const session of state.sessions.values()) {
		Object.assign(session, { paused: true, pauseReason });
		host.withdrawPrompts(session.owner);
		host.emitSession("sessionPaused", session);
		if (pauseReason === "stopped") cancelTaskOf(session.owner);
		if (["running", "needsApproval", "needsInput"].includes(latestTask()?.status)) {
			changeTask(latestTask(), { status: "paused", code: "userPaused", resumable: true });
		}
	}
}

const failTask = (task, code, resumable) =>
	changeTask(task, { status: "failed", code, resumable, summary: `It ended with ${code}` });

export const person = {
	set: (changes) => void Object.assign(state, changes),
	valueOf: (label) => findControl(label).value,
	setValue: (label, value) => void (findControl(label).value = value),

	prompted: async () => (await until(() => [...state.approvals.values()][0])).reason,
	async answer(choice) {
		await until(() => host.prompts.size > 0);
		[...host.prompts.values()][0](choice);
	},

	pause,
	unpause() {
		for (const session of state.sessions.values()) {
			Object.assign(session, { paused: false, pauseReason: undefined });
			host.emitSession("sessionResumed", session);
		}
	},
	emergencyStop() {
		state.stopped = true;
		for (const { owner } of state.sessions.values()) host.endSession(owner, "stopped");
		emit("stopped");
	},

	actAsAnother: (app) => host.perform({ kind: "agentTab", tabId: "other" }, "focus", { app }),
	restartNativeProcess() {
		restartNativeProcess();
		state.helper = { state: "ready", pid: state.helper.pid + 1 };
		emit("helperState", { helper: state.helper });
	},
	passTime(milliseconds) {
		state.skewMs += milliseconds;
		for (const { owner, paused, lastActionAt } of state.sessions.values()) {
			if (!paused && now() - lastActionAt > IDLE_MS) host.endSession(owner, "idle");
		}
	},

	taskStatus: () => latestTask().status,
	async step(action) {
		const task = await runningTask();
		const step = { index: task.steps.length + 1, at: now(), action, changed: true };
		changeTask(task, { steps: [...task.steps, step] });
	},
	async needInput(question, ...requestedInputs) {
		const changes = { status: "needsInput", code: "missingInput", resumable: true };
		changeTask(await runningTask(), { ...changes, question, requestedInputs });
	},
	async needApproval() {
		const task = await runningTask();
		host.ask(task.owner, "click", "The task wants to click Send", true).catch(() => {
			if (task.status === "running") failTask(task, "Denied", false);
		});
	},
	async complete(summary) {
		changeTask(await runningTask(), { status: "completed", code: "completed", summary });
	},
	failTask: async (code) => void failTask(await runningTask(), code, true),
};
