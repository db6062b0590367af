/* The description has all of direct control's language, and the reference all of the description.
 */
#include "simulang/description.h"

#include "simulang/reference.h"
#include "tests/support/sandbox.h"

/* From Simular's documentation and published types: an owner, a call, and then its arguments. */
static const char *const published[] = {
	" wait waitTime unit",
	" callLLM prompt context",
	" showMessageToUser message",
	" $lastVisualObservation",
	" $lastAccessibilityObservation",
	" $lastExec",
	"machine exec command cwd timeout env",
	"machine readFile path",
	"machine writeToFile text path overwrite",
	"machine pageContent",
	"machine ground concept app",
	"machine stateSatisfies condition",
	"machine click x y concept mode clickType withCommand",
	"machine move x y concept mode",
	"machine drag fromX fromY toX toY",
	"machine type text withReturn",
	"machine press key ctrl shift option alt cmd",
	"machine shortCut key ctrl shift option cmd waitTime",
	"machine scroll direction distance",
	"machine copyToClipboard text",
	"machine getFromClipboard",
	"machine open app url",
	"machine launch name",
	"machine getAppWindow title",
	"machine getWindow title",
	"machine listWindows",
	"machine focusedWindow",
	"machine listApps",
	"machine listAppWindows",
	"machine ConceptsExist concepts",
	"machine.browser newtab url",
	"machine.browser listTabs",
	"machine.browser getTab tabId",
	"machine.browser closeTab tabId",
	"machine.browser disconnect",
	"machine.browser close",
	"Page goto url timeout",
	"Page back",
	"Page reload",
	"Page forward",
	"Page url",
	"Page snapshot interactive compact maxDepth maxChars",
	"Page screenshot fullPage type",
	"Page click ref doubleClick button",
	"Page type ref text submit clear",
	"Page press key",
	"Page fill fields",
	"Page select ref values",
	"Page scroll direction distance ref",
	"Page wait text waitTime textGone selector",
	"Page evaluate fn ref",
	"Page find query",
	"Page waitFor query timeout",
	"Page hover ref",
	"Page drag from to",
	"Page selector ref",
	"Page close",
	"App snapshot",
	"App screenshot",
	"App click ref doubleClick",
	"App type ref text submit",
	"App press key",
	"App scroll ref",
	"App find query",
	"App waitFor query timeout",
	"App check ref",
	"App select ref",
	"App focus ref",
	"App drag from to",
	"App selector ref",
	"App title",
	"App windowId",
	"Window close",
	"Snapshot outline",
	"Snapshot grep pattern context max",
	"Snapshot read line end context",
	"Snapshot find query top",
	"Snapshot lineCount",

	/* Simular Pro's. */
	" Act task maxSteps",
	" Open app url waitForLoadComplete waitTime",
	" Type text withReturn waitTime waitForLoadComplete",
	" Shortcut key cmd ctrl option shift waitTime",
	" Click at mode clickType withCommand element spatialRelation anchorConcept prior position",
	" Click includeInvisible waitForLoadComplete waitTime",
	" Move to mode element spatialRelation anchorConcept prior includeInvisible",
	" Move waitForLoadComplete waitTime",
	" Drag to element destinationApp",
	" Scroll direction distance",
	" ConceptsExist concepts",
	" pageContent",
	" ask prompt context",
	" Wait waitTime unit",
	" WaitForConcepts concepts",
	" Respond message requireConfirm",
	" CopyToClipboard text",
	" GetFromClipboard",
	" SaveScreenshot element fileName directory",
	" ScreenshotToClipboard element",
	" ReadFile path",
	" WriteToFile text path overwrite",
	" GetGoogleSheetCellValue cell",
	" SetGoogleSheetCellValue cell value",
	" GetGoogleSheetColumns headers",
	" GetElements elementRoles elementOverallDescription threshold root spatialRelation",
	" GetElements anchorRole anchorOverallDescription anchorElements horizontalRank",
	" GetElements verticalRank sortBy useNeighborForMissingDescription returnType",
	" GetAttributeOfElement elementRole elementOverallDescription attribute threshold root",
	" GetAttributeOfElement spatialRelation anchorRole anchorOverallDescription",
	" GetAttributeOfElement anchorElements horizontalRank verticalRank",
	" GetContent inConcept inElement format",
	" GetCells row column",
	" GetCellValue cell",
	" GetCellLabel cell",
	" GetCellIndices cellValues",
	" GetTableColumn header index",
	" GetStructuredDescription fromElements",
};

static gboolean
takes(const ReinsMember *member, const char *name)
{
	for (const ReinsParameter *each = member->parameters; each != NULL && each->name != NULL;
	     each++) {
		if (g_str_equal(each->name, name))
			return TRUE;
	}
	return FALSE;
}

static void
test_published_calls_are_described(void)
{
	for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
		g_auto(GStrv) words = g_strsplit(published[i], " ", -1);
		const ReinsMember *member = reins_member_find(reins_owner_find(words[0]), words[1]);
		if (member == NULL)
			g_error("%s is not described", published[i]);
		for (char **argument = words + 2; *argument != NULL; argument++) {
			if (!takes(member, *argument))
				g_error("%s lacks %s", published[i], *argument);
		}
	}
}

static void
test_reference_lists_every_call(void)
{
	g_autofree char *markdown = reins_reference_markdown();
	g_autofree char *manual = reins_reference_manual();

	for (const ReinsOwner *const *owner = reins_owners; *owner != NULL; owner++) {
		for (const ReinsMember *member = (*owner)->members; member->name != NULL;
		     member++) {
			g_autofree char *signature = reins_member_signature(*owner, member);
			assert_contains(markdown, signature);
			assert_contains(manual, signature);
		}
	}
	assert_contains(markdown, "`GetTableColumn({ header?, index? })` [local only]");
	assert_contains(markdown, "`Page.tabId` [local only]");
	assert_contains(markdown, "- `timeout` (a number from 0 up; default 30): seconds");
	assert_contains(manual, "\\fBawait callLLM({ prompt, context? })\\fR [model]");
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/description/published-calls-are-described",
			test_published_calls_are_described);
	g_test_add_func("/description/reference-lists-every-call", test_reference_lists_every_call);
	return g_test_run();
}
