/** What host.c gives the scripts of this folder, which main.c joins into one scope. */

type MemberKind = "async" | "blocking" | "getter" | "field" | "object";
type Failure = { code: string; hint?: string; retryable?: boolean; details?: object };
type Answer = { value?: any; handles?: number; error?: string; failure?: Failure };
type Compiled =
	| { run: (helpers: object) => Promise<unknown>; source: string }
	| { mistake: string; before: string };

interface Uint8ArrayConstructor {
	fromBase64(text: string): Uint8Array;
}

declare const host: {
	readonly CALL: number;
	readonly CANCEL: number;
	readonly RELEASE: number;
	readonly DONE: number;
	readonly STOPPED: number;
	readonly RESULT_MAX_BYTES: number;
	readonly LOG_MAX_UNITS: number;
	readonly owners: Record<string, { isType: boolean; members: Record<string, MemberKind> }>;
	/** Advice, by the name of a global that direct control lacks. */
	readonly absent: Record<string, string>;

	mustStop(): boolean;
	send(kind: number, id: number, json: string): void;
	log(line: string): void;
	/** Blocks. Undefined if a stop comes first. */
	awaitAnswer(id: number): Answer | undefined;
	setAlarm(id: number, milliseconds: number): void;
	/** Tells the garbage collector that a new handle holds memory elsewhere. */
	weighHandle(): void;
	/** The length of the longest start of `text` that fits in so many bytes of UTF-8. */
	unitsWithin(text: string, bytes: number): number;
	/** `before` is the code up to the mistake; `url` is what stacks will call the block. */
	compile(code: string, url: string): Compiled;
};
