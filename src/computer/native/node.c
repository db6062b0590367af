#include "computer/native/node.h"

#include <stdlib.h>

/* A toolkit puts what it has not drawn at the least number that it can. */
#define FARTHEST_PIXELS 10000000

static const char *const aria_roles[ATSPI_ROLE_COUNT] = {
	[ATSPI_ROLE_ALERT] = "alertdialog",
	[ATSPI_ROLE_ANIMATION] = "img",
	[ATSPI_ROLE_CALENDAR] = "grid",
	[ATSPI_ROLE_CAPTION] = "text",
	[ATSPI_ROLE_CHECK_BOX] = "checkbox",
	[ATSPI_ROLE_CHECK_MENU_ITEM] = "menuitemcheckbox",
	[ATSPI_ROLE_COLOR_CHOOSER] = "dialog",
	[ATSPI_ROLE_COLUMN_HEADER] = "columnheader",
	[ATSPI_ROLE_COMBO_BOX] = "combobox",
	[ATSPI_ROLE_DIAL] = "slider",
	[ATSPI_ROLE_DIALOG] = "dialog",
	[ATSPI_ROLE_DOCUMENT_FRAME] = "document",
	[ATSPI_ROLE_DOCUMENT_TEXT] = "document",
	[ATSPI_ROLE_DOCUMENT_WEB] = "document",
	[ATSPI_ROLE_ENTRY] = "textbox",
	[ATSPI_ROLE_FILE_CHOOSER] = "dialog",
	[ATSPI_ROLE_FONT_CHOOSER] = "dialog",
	[ATSPI_ROLE_FORM] = "form",
	[ATSPI_ROLE_FRAME] = "window",
	[ATSPI_ROLE_HEADING] = "heading",
	[ATSPI_ROLE_ICON] = "img",
	[ATSPI_ROLE_IMAGE] = "img",
	[ATSPI_ROLE_INFO_BAR] = "status",
	[ATSPI_ROLE_LABEL] = "text",
	[ATSPI_ROLE_LEVEL_BAR] = "meter",
	[ATSPI_ROLE_LINK] = "link",
	[ATSPI_ROLE_LIST] = "list",
	[ATSPI_ROLE_LIST_BOX] = "listbox",
	[ATSPI_ROLE_LIST_ITEM] = "option",
	[ATSPI_ROLE_MENU] = "menuitem",
	[ATSPI_ROLE_MENU_BAR] = "menubar",
	[ATSPI_ROLE_MENU_ITEM] = "menuitem",
	[ATSPI_ROLE_NOTIFICATION] = "alert",
	[ATSPI_ROLE_PAGE_TAB] = "tab",
	[ATSPI_ROLE_PAGE_TAB_LIST] = "tablist",
	[ATSPI_ROLE_PARAGRAPH] = "paragraph",
	[ATSPI_ROLE_PASSWORD_TEXT] = "textbox",
	[ATSPI_ROLE_POPUP_MENU] = "menu",
	[ATSPI_ROLE_PROGRESS_BAR] = "progressbar",
	[ATSPI_ROLE_PUSH_BUTTON] = "button",
	[ATSPI_ROLE_RADIO_BUTTON] = "radio",
	[ATSPI_ROLE_RADIO_MENU_ITEM] = "menuitemradio",
	[ATSPI_ROLE_ROW_HEADER] = "rowheader",
	[ATSPI_ROLE_SLIDER] = "slider",
	[ATSPI_ROLE_SPIN_BUTTON] = "spinbutton",
	[ATSPI_ROLE_STATIC] = "text",
	[ATSPI_ROLE_STATUS_BAR] = "status",
	[ATSPI_ROLE_TABLE] = "table",
	[ATSPI_ROLE_TABLE_CELL] = "cell",
	[ATSPI_ROLE_TABLE_COLUMN_HEADER] = "columnheader",
	[ATSPI_ROLE_TABLE_ROW] = "row",
	[ATSPI_ROLE_TABLE_ROW_HEADER] = "rowheader",
	[ATSPI_ROLE_TERMINAL] = "textbox",
	[ATSPI_ROLE_TEXT] = "textbox",
	[ATSPI_ROLE_TOGGLE_BUTTON] = "button",
	[ATSPI_ROLE_TOOL_BAR] = "toolbar",
	[ATSPI_ROLE_TOOL_TIP] = "tooltip",
	[ATSPI_ROLE_TREE] = "tree",
	[ATSPI_ROLE_TREE_ITEM] = "treeitem",
	[ATSPI_ROLE_TREE_TABLE] = "treegrid",
};

void
reins_accessible_ask_states(ReinsBus *bus, ReinsAccessible *node)
{
	reins_bus_ask(bus, node->object, "Accessible.GetState", NULL, "au", &node->states);
}

void
reins_accessible_ask_identity(ReinsBus *bus, ReinsAccessible *node)
{
	reins_bus_ask(bus, node->object, "Accessible.GetRole", NULL, "u", &node->role);
	reins_bus_ask_property(bus, node->object, "Accessible.Name", "s", &node->name);
	reins_bus_ask(bus, node->object, "Component.GetExtents",
		      g_variant_new("(u)", ATSPI_COORD_TYPE_SCREEN), "(iiii)", &node->extents);
}

ReinsAccessible
reins_accessible_fetch(ReinsBus *bus, ReinsObject object)
{
	ReinsAccessible node = { .object = object };

	reins_accessible_ask_states(bus, &node);
	reins_accessible_ask_identity(bus, &node);
	reins_bus_wait(bus);
	return node;
}

gboolean
reins_accessible_has(const ReinsAccessible *node, AtspiStateType state)
{
	gsize count = 0;
	const guint32 *words =
		node->states != NULL
			? g_variant_get_fixed_array(node->states, &count, sizeof(guint32))
			: NULL;

	return state / 32 < count && (words[state / 32] >> state % 32 & 1) != 0;
}

AtspiRole
reins_accessible_role(const ReinsAccessible *node)
{
	const guint32 role = node->role != NULL ? g_variant_get_uint32(node->role) : 0;
	return role < ATSPI_ROLE_COUNT ? role : ATSPI_ROLE_UNKNOWN;
}

const char *
reins_accessible_name(const ReinsAccessible *node)
{
	return node->name != NULL ? g_variant_get_string(node->name, NULL) : "";
}

ReinsRect
reins_accessible_bounds(const ReinsAccessible *node)
{
	ReinsRect rect = { 0 };

	if (node->extents != NULL)
		g_variant_get(node->extents, "(iiii)", &rect.x, &rect.y, &rect.width, &rect.height);
	const gboolean is_sane = llabs(rect.x) + llabs(rect.y) < FARTHEST_PIXELS &&
				 rect.width > 0 && rect.height > 0 &&
				 (gint64)rect.width + rect.height < FARTHEST_PIXELS;
	return is_sane ? rect : (ReinsRect){ 0 };
}

gboolean
reins_accessible_lists(const ReinsAccessible *node)
{
	const AtspiRole role = reins_accessible_role(node);

	return role == ATSPI_ROLE_TABLE || role == ATSPI_ROLE_TREE_TABLE ||
	       role == ATSPI_ROLE_TREE || role == ATSPI_ROLE_LIST || role == ATSPI_ROLE_LIST_BOX;
}

gboolean
reins_accessible_clips(const ReinsAccessible *node)
{
	const AtspiRole role = reins_accessible_role(node);

	return reins_accessible_bounds(node).width > 0 &&
	       (role == ATSPI_ROLE_SCROLL_PANE || role == ATSPI_ROLE_FILLER ||
		role == ATSPI_ROLE_PANEL || reins_accessible_lists(node));
}

gboolean
reins_accessible_pops_up(const ReinsAccessible *node)
{
	const AtspiRole role = reins_accessible_role(node);

	return role == ATSPI_ROLE_MENU || role == ATSPI_ROLE_POPUP_MENU ||
	       role == ATSPI_ROLE_MENU_ITEM || role == ATSPI_ROLE_COMBO_BOX;
}

static ReinsStates
translate_states(const ReinsAccessible *node, gboolean is_control)
{
	static const struct {
		AtspiStateType theirs;
		ReinsStates ours;
	} alike[] = {
		{ ATSPI_STATE_INDETERMINATE, REINS_STATE_MIXED },
		{ ATSPI_STATE_SELECTED, REINS_STATE_SELECTED },
		{ ATSPI_STATE_PRESSED, REINS_STATE_PRESSED },
		{ ATSPI_STATE_EXPANDED, REINS_STATE_EXPANDED },
		{ ATSPI_STATE_REQUIRED, REINS_STATE_REQUIRED },
		{ ATSPI_STATE_INVALID_ENTRY, REINS_STATE_INVALID },
		{ ATSPI_STATE_FOCUSED, REINS_STATE_FOCUSED },
	};
	const AtspiRole role = reins_accessible_role(node);
	ReinsStates states = role == ATSPI_ROLE_PASSWORD_TEXT ? REINS_STATE_PASSWORD : 0;

	for (gsize i = 0; i < G_N_ELEMENTS(alike); i++)
		states |= reins_accessible_has(node, alike[i].theirs) ? alike[i].ours : 0;
	if (reins_accessible_has(node, ATSPI_STATE_CHECKED))
		states |= role == ATSPI_ROLE_TOGGLE_BUTTON ? REINS_STATE_PRESSED
							   : REINS_STATE_CHECKED;
	if (reins_accessible_has(node, ATSPI_STATE_EXPANDABLE) && !(states & REINS_STATE_EXPANDED))
		states |= REINS_STATE_COLLAPSED;
	/* GTK never says that a tab is sensitive. */
	if (is_control && role != ATSPI_ROLE_PAGE_TAB &&
	    !reins_accessible_has(node, ATSPI_STATE_SENSITIVE))
		states |= REINS_STATE_DISABLED;
	if ((role == ATSPI_ROLE_TEXT || role == ATSPI_ROLE_ENTRY) &&
	    (!reins_accessible_has(node, ATSPI_STATE_EDITABLE) ||
	     reins_accessible_has(node, ATSPI_STATE_READ_ONLY)))
		states |= REINS_STATE_READONLY;
	if (!is_control && reins_accessible_has(node, ATSPI_STATE_SELECTABLE))
		states |= REINS_STATE_CLICKABLE;
	return states;
}

ReinsElement
reins_accessible_describe(const ReinsAccessible *node)
{
	const char *role = aria_roles[reins_accessible_role(node)];
	ReinsElement element = { .role = role != NULL ? role : "group",
				 .name = reins_accessible_name(node) };

	element.states = translate_states(node, reins_element_is_control(&element));
	return element;
}

char *
reins_accessible_key(const ReinsAccessible *node)
{
	return g_strdup_printf("%s %s %d %s", node->object.application, node->object.path,
			       reins_accessible_role(node), reins_accessible_name(node));
}

ReinsAccessible
reins_accessible_revisit(ReinsBus *bus, const char *key)
{
	g_auto(GStrv) parts = g_strsplit(key, " ", 3);

	return reins_accessible_fetch(
		bus, (ReinsObject){ g_intern_string(parts[0]), g_intern_string(parts[1]) });
}

gboolean
reins_accessible_find(ReinsBus *bus, const char *key, ReinsAccessible *node)
{
	*node = reins_accessible_revisit(bus, key);
	g_autofree char *now = reins_accessible_key(node);
	return g_str_equal(now, key) && !reins_accessible_has(node, ATSPI_STATE_DEFUNCT);
}
