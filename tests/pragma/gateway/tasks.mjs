// Durable tasks. One moves on only when a test says so.
import { fail } from "./failures.mjs";
import { emit, newId, now, ownerKey, state } from "./state.mjs";

const UNFINISHED = ["running", "needsApproval", "needsInput", "paused"];

const tasksOf = (caller) =>
	[...state.tasks.values()].filter((task) => ownerKey(task.owner) === ownerKey(caller));

export const unfinishedTask = (caller) =>
	tasksOf(caller).find((task) => UNFINISHED.includes(task.status));

export function changeTask(task, changes, { silently } = {}) {
	if (task === undefined) return undefined;
	const cleared = { code: undefined, question: undefined, requestedInputs: undefined };
	Object.assign(task, changes.status && cleared, changes, { updatedAt: now() });
	if (!silently) emit("taskChanged", { caller: task.owner, task });
	return task;
}

export function cancelTaskOf(caller, options) {
	const changes = { status: "cancelled", code: "cancelled", resumable: false };
	changeTask(unfinishedTask(caller), changes, options);
}

export function readTask({ taskId }) {
	return state.tasks.get(taskId) ?? fail("invalidPayload", `there is no task ${taskId}`);
}

function ownTask(caller, request) {
	const task = readTask(request);
	if (!tasksOf(caller).includes(task)) fail("notAuthorized", "the task is another's");
	return task;
}

function namesWith(task, { inputs = {}, secrets = {} }) {
	return {
		variableNames: [...(task.variableNames ?? []), ...Object.keys(inputs)],
		secretNames: [...(task.secretNames ?? []), ...Object.keys(secrets)],
	};
}

export function run(caller, request) {
	const { requestId, instruction, app, budgets = {} } = request;
	const known = tasksOf(caller).find((task) => task.requestId === requestId);
	if (known !== undefined) return known;
	if (unfinishedTask(caller)) fail("invalidPayload", "a task is unfinished");

	const task = { id: newId("ct"), requestId, owner: caller, instruction, app, budgets };
	const progress = { steps: [], modelCalls: 0, resumable: false, createdAt: now() };
	state.tasks.set(task.id, task);
	return changeTask(task, { status: "running", ...progress, ...namesWith(task, request) });
}

export function resume(caller, request) {
	const task = ownTask(caller, request);
	const hasFailed = task.status === "failed" && task.resumable;
	if (!hasFailed && !["needsInput", "paused"].includes(task.status)) {
		fail("invalidPayload", `a task that is ${task.status} cannot be resumed`);
	}
	const instruction = [task.instruction, request.note].filter(Boolean).join("\n");
	const budgets = request.budgets ?? task.budgets;
	return changeTask(task, { status: "running", instruction, budgets, ...namesWith(task, request) });
}

export function cancel(caller, request) {
	const task = ownTask(caller, request);
	if (task === unfinishedTask(caller)) cancelTaskOf(caller);
	return task;
}
