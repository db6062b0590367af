// Policy, approvals, sessions and leases: what stands between a request and the desktop.
import { actions, findTarget, reads } from "./desktop.mjs";
import { Failure, fail } from "./failures.mjs";
import { checkRequest } from "./schema.mjs";
import { emit, newId, now, ownerKey, state, status } from "./state.mjs";
import * as tasks from "./tasks.mjs";

const APPROVAL_MS = 120000;
const SENSITIVE = /\b(delete|remove|send|submit|pay|buy|confirm)\b/i;

/** How to settle each open prompt, by its id. */
export const prompts = new Map();
const approvedOwners = new Set();

export async function ask(caller, op, reason, sensitive) {
	if (!state.desktopConnected) fail("notAuthorized", "nobody can be asked", { hint: "Open Pragma" });
	const times = { requestedAt: now(), expiresAt: now() + APPROVAL_MS };
	const approval = { id: newId("ap"), caller, op, reason, sensitive, ...times };
	const task = tasks.unfinishedTask(caller);

	state.approvals.set(approval.id, approval);
	const settled = new Promise((resolve) => prompts.set(approval.id, resolve));
	emit("approvalRequested", { caller, op, approval });
	if (task?.status === "running") tasks.changeTask(task, { status: "needsApproval" });

	const choice = await settled;
	state.approvals.delete(approval.id);
	prompts.delete(approval.id);
	if (choice !== "withdrawn") emit("approvalResolved", { caller, approval, description: choice });
	if (task?.status === "needsApproval") tasks.changeTask(task, { status: "running" });
	if (choice === "expired") fail("approvalRequired", "nobody answered", { hint: "Approve it" });
	if (choice === "deny" || choice === "withdrawn") fail("denied", "it was declined");
	if (choice === "session") approvedOwners.add(ownerKey(caller));
	if (choice === "always") state.access = "allow";
}

export function withdrawPrompts(caller) {
	for (const { id, caller: asker } of state.approvals.values()) {
		if (ownerKey(asker) === ownerKey(caller)) prompts.get(id)("withdrawn");
	}
}

export function emitSession(type, session, description) {
	emit(type, { sessionId: session.id, caller: session.owner, session, description });
}

export function openSession(caller) {
	if (!state.sessions.has(ownerKey(caller))) {
		const times = { startedAt: now(), lastActionAt: now() };
		const session = { id: newId("cs"), owner: caller, leases: [], actionCount: 0, paused: false };
		state.sessions.set(ownerKey(caller), Object.assign(session, times));
		emitSession("sessionStarted", session);
	}
	return state.sessions.get(ownerKey(caller));
}

export function endSession(caller, description) {
	const session = state.sessions.get(ownerKey(caller)) ?? null;

	tasks.cancelTaskOf(caller, { silently: description === "idle" });
	withdrawPrompts(caller);
	approvedOwners.delete(ownerKey(caller));
	state.sessions.delete(ownerKey(caller));
	if (session !== null) emitSession("sessionEnded", session, description);
	return { ended: session !== null, session };
}

function checkNotPaused(caller) {
	const session = state.sessions.get(ownerKey(caller));
	if (session?.pauseReason === "stopped") fail("stopped", "the session was stopped");
	if (session?.paused) fail("userTakeover", "the person has taken over");
}

function checkMayAct() {
	if (state.stopped) fail("stopped", "emergency stop", { hint: "Have the user resume" });
	if (!state.desktopConnected) fail("indicatorUnavailable", "closed", { hint: "Open Pragma" });
}

async function admit(caller, op) {
	if (!state.enabled) fail("disabled", "computer use is off", { hint: "Enable it in Settings" });
	checkNotPaused(caller);
	if (state.access === "deny") fail("notAuthorized", "this caller is denied");
	if (state.access === "ask" && !approvedOwners.has(ownerKey(caller))) {
		await ask(caller, op, `Script wants to ${op}`, false);
	}
}

function lease(session, app) {
	const holds = (each) => each.leases.some(({ appKey }) => appKey === app.id);
	const holder = [...state.sessions.values()].find(holds);

	if (holder === undefined) {
		session.leases.push({ appKey: app.id, appName: app.name, acquiredAt: now() });
	} else if (holder !== session) {
		const details = { holder: holder.owner, since: holder.startedAt, sessionId: holder.id };
		fail("appBusy", `${app.name} is in use`, { hint: "Wait", details });
	}
}

async function act(caller, op, request) {
	checkMayAct();
	await admit(caller, op);
	const target = findTarget(op, request);
	const { secure, label } = (request.element && target.element) ?? {};
	if ((op === "type" && secure && request.secret) || (op === "click" && SENSITIVE.test(label))) {
		await ask(caller, op, `${op} on ${label}`, true);
	}
	const session = openSession(caller);
	lease(session, target.app);

	const ids = { sessionId: session.id, actionId: newId("ca") };
	const description = [op, target.element?.label, "in", target.app.name].filter(Boolean).join(" ");
	const event = { ...ids, caller, op, description, target: { appName: target.app.name } };
	const outcome = { method: "ax", physicalCursor: false };
	emit("actionStarted", event);
	emit("cursorMoved", { sessionId: session.id, pointer: { to: { x: 0, y: 0 }, leadMs: 150 } });
	try {
		const more = actions[op](target, request);
		Object.assign(session, { lastActionAt: now(), actionCount: session.actionCount + 1 });
		emit("actionCompleted", { ...event, ...outcome, session });
		return { ...ids, ...outcome, elapsedMs: 1, ...more };
	} catch (thrown) {
		if (thrown instanceof Failure) emit("actionFailed", { ...event, error: thrown.failure });
		throw thrown;
	}
}

async function startWork(caller, op, request) {
	checkMayAct();
	await admit(caller, op);
	openSession(caller);
	return tasks[op](caller, request);
}

export async function perform(caller, op, request) {
	checkRequest(op, request);
	if (op in actions) return act(caller, op, request);
	if (op === "run" || op === "resume") return startWork(caller, op, request);
	if (op === "status") return status();
	if (op === "task") return tasks.readTask(request);
	if (op === "cancel") return tasks.cancel(caller, request);
	if (op === "permissions") {
		const grants = { accessibility: "granted", screenRecording: "granted" };
		return { platform: "macos", supported: true, ...grants };
	}
	if (op === "end") {
		checkNotPaused(caller);
		return endSession(caller, "ended");
	}
	await admit(caller, op);
	return reads[op](request);
}
