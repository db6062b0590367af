// The tables of pages, and a stand-in for Google Sheets.
/* global test, same, visit, inFront, throws */

function values(cells) {
	return Object.values(cells).map((cell) => GetCellValue({ cell }));
}

test("labels allow for spans, and for tables that lay a page out", () => {
	visit(`<table><tr><td>Menu<td><table>
		<tr><th><th>Name ▲<th>Feed
		<tr><td rowspan=2>Barn<td><a href=#>Ace</a><td><input value=Hay>
		<tr><td>Bay<td>Oats
		<tr><td colspan=2>Total<td>2</table></table>`);
	const feed = GetTableColumn({ header: "feed" });
	same(
		[Object.keys(feed), values(feed)],
		[
			["C2", "C3", "C4"],
			["Hay", "Oats", "2"],
		],
	);
	same(values(GetTableColumn({ header: "Name" })), ["Ace", "Bay"]);
	same(values(GetTableColumn({ index: "B1" })), ["Ace", "Bay"]);
	same(GetCellIndices({ cellValues: ["Bay", "2", "barn"] }), ["B3", "C4", "A2"]);
	same(GetCellLabel({ cell: GetElements({ elementRoles: ["link"] })[0] }), "B2");

	const [row] = GetElements({ elementOverallDescription: "Ace row" });
	same(values(GetCells({ row })), ["Barn", "Ace", "Hay"]);
	same(values(GetCells({ row: feed.C3 })), ["Bay", "Oats"]);
	same(values(GetCells({ column: feed.C3 })), ["Feed", "Hay", "Oats", "2"]);

	throws(() => GetTableColumn({ header: "Age" }), 'there is no header "Age": the headers are');
	throws(() => GetTableColumn({ index: "3" }), "is no cell's label");
	throws(() => GetCellIndices({ cellValues: ["Oat cake"] }), 'no cell holds "Oat cake"');
	throws(() => GetCells({}), "row or column is required");
});

test("a wide grid of ARIA roles", () => {
	const cells = (role) =>
		Array.from({ length: 28 }, (_, i) => `<span role=${role}>${role}${i}</span>`).join("");
	visit(`<div role=grid><div role=row>${cells("columnheader")}</div>
		<div role=row aria-rowindex=70>${cells("gridcell")}</div></div>`);
	same(Object.keys(GetTableColumn({ header: "columnheader27" })), ["AB70"]);
});

/** Its grid is not in the page, and it has no row past 99. */
var SHEET = `<input id=t-name-box value=A1>
	<div id=t-formula-bar-input><div contenteditable=true style="white-space:pre-wrap;min-height:20px"></div></div>
	<canvas tabindex=0></canvas>
	<script>
	var cells = { A1: "Horse", C1: "Age", C2: "7" }, at = "A1";
	const [box, bar, grid] = document.querySelectorAll("input, [contenteditable], canvas");
	function go(cell) {
		if (/^[A-Z]\\d\\d?$/.test(cell)) at = cell;
		[box.value, bar.innerText] = [at, cells[at] ?? ""];
		grid.focus();
	}
	box.onkeydown = ({ key }) => { if (key === "Enter") go(box.value) };
	bar.onkeydown = (event) => {
		if (event.key !== "Enter") return;
		event.preventDefault();
		if (event.altKey) return document.execCommand("insertLineBreak");
		cells[at] = bar.innerText.replace(/\\n$/, "");
		go(at[0] + (+at.slice(1) + 1));
	};
	</script>`;

test("a sheet is worked through its name box and formula bar", async () => {
	visit(SHEET);
	same(GetGoogleSheetColumns({ headers: ["age", "Horse"] }), ["C", "A"]);
	same(
		[GetGoogleSheetCellValue({ cell: "C2" }), GetGoogleSheetCellValue({ cell: "B9" })],
		["7", ""],
	);
	SetGoogleSheetCellValue({ cell: "C2", value: 8 });
	SetGoogleSheetCellValue({ cell: "A2", value: "Éclair\nII" });
	SetGoogleSheetCellValue({ cell: "A1", value: "" });
	throws(() => SetGoogleSheetCellValue({ cell: "A500", value: "x" }), "did not go to A500");
	throws(() => GetGoogleSheetCellValue({ cell: "A1:B2" }), "is no cell's label");
	same(await inFront("() => cells"), { A1: "", C1: "Age", C2: "8", A2: "Éclair\nII" });

	visit("No sheet");
	throws(() => GetGoogleSheetCellValue({ cell: "A1" }), "the page has no name box");
});
