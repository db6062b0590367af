// What refs.js and survey.js use of Simulang.
declare function wait(options: { waitTime: number; unit?: "s" | "ms" }): Promise<void>;
declare const $lastAccessibilityObservation: { outline(): string } | undefined;
