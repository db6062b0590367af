import js from "@eslint/js";
import globals from "globals";

const simulang = {
	machine: "readonly",
	wait: "readonly",
	callLLM: "readonly",
	showMessageToUser: "readonly",
	console: "readonly",
	$lastVisualObservation: "readonly",
	$lastAccessibilityObservation: "readonly",
	$lastExec: "readonly",
};

const pro = `Act Open Type Shortcut Click Move Drag Scroll ConceptsExist WaitForConcepts pageContent ask
	Wait Respond CopyToClipboard GetFromClipboard SaveScreenshot ScreenshotToClipboard ReadFile
	WriteToFile GetGoogleSheetCellValue SetGoogleSheetCellValue GetGoogleSheetColumns GetElements
	GetAttributeOfElement GetContent GetStructuredDescription GetCells GetCellValue GetCellLabel
	GetCellIndices GetTableColumn`;
for (const name of pro.split(/\s+/)) simulang[name] = "readonly";

export default [
	{ ignores: ["build/"] },
	js.configs.recommended,
	{ rules: { eqeqeq: "error", "prefer-const": "error" } },
	{ files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
	{
		files: ["src/computer/browser/page/*.js", "src/recording/export/*.js"],
		languageOptions: { globals: globals.browser },
	},
	{
		// These share one scope, across which tsc checks their names.
		files: ["src/computer/engine/*.js", "src/block/*.js"],
		languageOptions: { sourceType: "script" },
		rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
	},
	{ files: ["tests/**/*.js"], languageOptions: { sourceType: "script", globals: simulang } },
	{
		files: ["examples/*.js"],
		languageOptions: { globals: { ...simulang, findRef: "readonly", document: "readonly" } },
	},
];
