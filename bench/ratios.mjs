// Each benchmark adds its ratios to the file that RATIOS names, for "make bench" to sum up.
import { appendFileSync } from "node:fs";

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Less is better in both figures. The goal is the least that theirs ÷ ours should be. */
export function noteRatio(what, ours, peer, theirs, goal) {
	if (process.env.RATIOS)
		appendFileSync(process.env.RATIOS, `${[what, ours, peer, theirs, goal].join("\t")}\n`);
}
