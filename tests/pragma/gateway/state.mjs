// What the host knows, its clock, and the events that tell of changes.
import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";

export const state = {
	enabled: true,
	desktopConnected: true,
	stopped: false,
	access: "allow",
	helper: { state: "ready", pid: 700 },
	lastSeq: 0,
	skewMs: 0,
	sessions: new Map(),
	approvals: new Map(),
	tasks: new Map(),
};

export const activity = new EventEmitter().setMaxListeners(0);

export const now = () => Date.now() + state.skewMs;
export const newId = (prefix) => `${prefix}_${randomBytes(16).toString("hex")}`;
export const ownerKey = (caller) => (caller.kind === "agentTab" ? `tab:${caller.tabId}` : "sdk");

export function emit(type, fields) {
	activity.emit("delta", { seq: ++state.lastSeq, at: now(), type, ...fields });
}

export function status() {
	const { enabled, desktopConnected, stopped, helper, lastSeq } = state;
	const list = (name) => [name, [...state[name].values()]];
	const lists = Object.fromEntries(["sessions", "approvals", "tasks"].map(list));
	return { enabled, desktopConnected, stopped, helper, lastSeq, ...lists };
}
