#include "computer/pragma/elements.h"

#include <string.h>

#include "computer/tree/print.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z

static const char *
role_of(const cJSON *element)
{
	static const char *const roles[][2] = {
		{ "textField", "textbox" }, { "textArea", "textbox" },   { "image", "img" },
		{ "menuItem", "menuitem" }, { "scrollArea", "generic" }, { "webArea", "document" },
	};
	const char *role = reins_json_string(element, "role", "");

	for (gsize i = 0; i < G_N_ELEMENTS(roles); i++) {
		if (g_str_equal(roles[i][0], role))
			return roles[i][1];
	}
	if (reins_json_is_true(element, "editable"))
		return "textbox";
	/* A role is printed as it is, so it may not pass for more of the line. */
	return *role != '\0' && role[strspn(role, LETTERS)] == '\0' ? role : "generic";
}

static ReinsStates
states_of(const cJSON *element)
{
	return (cJSON_IsFalse(reins_json_member(element, "enabled")) ? REINS_STATE_DISABLED : 0) |
	       (cJSON_IsFalse(reins_json_member(element, "onScreen")) ? REINS_STATE_OFFSCREEN : 0) |
	       (reins_json_is_true(element, "focused") ? REINS_STATE_FOCUSED : 0) |
	       (reins_json_is_true(element, "secure") ? REINS_STATE_PASSWORD : 0);
}

static gboolean
can_be_ref(const char *id)
{
	const gsize length = strlen(id);
	return length > 0 && length < sizeof(ReinsRefName) &&
	       strspn(id, LETTERS G_CSET_DIGITS ":_.-") == length;
}

static void
add_element(ReinsTree *tree, const cJSON *given, guint depth)
{
	ReinsElement element = {
		.role = role_of(given),
		.name = reins_json_string(given, "label", ""),
		.value = reins_json_string(given, "value", NULL),
		.id = reins_json_string(given, "identifier", NULL),
		.key = reins_json_string(given, "id", ""),
		.states = states_of(given),
		.depth = MIN(depth, G_MAXUINT16),
	};

	if (reins_element_is(&element, "text") && *element.name == '\0')
		element.name = g_steal_pointer(&element.value);
	if (can_be_ref(element.key) && (reins_element_is_control(&element) ||
					cJSON_GetArraySize(reins_json_member(given, "actions")))) {
		element.ref = reins_tree_size(tree) + 1;
		element.states |= REINS_STATE_KEY_IS_REF;
	}
	reins_tree_add(tree, &element);
}

static gboolean
is_inside(const cJSON *element, const cJSON *container)
{
	const cJSON *step = cJSON_GetArrayItem(reins_json_member(element, "path"), 0);
	const cJSON *path = reins_json_member(container, "path");
	const cJSON *its_step;

	cJSON_ArrayForEach (its_step, path) {
		if (!cJSON_Compare(step, its_step, TRUE))
			return FALSE;
		step = step->next;
	}
	return step != NULL;
}

/* Pragma leaves unnamed containers out, so depth is counted among the elements that it lists. */
ReinsTree *
reins_tree_of_inspection(const cJSON *snapshot)
{
	const cJSON *elements = reins_json_member(snapshot, "elements");
	const cJSON *element;
	const char *app = reins_json_string(reins_json_member(snapshot, "app"), "name", NULL);
	g_autoptr(GQueue) containers = g_queue_new();
	ReinsTree *tree = reins_tree_new();

	reins_tree_add(tree, &(ReinsElement){ .role = "application", .name = app });
	cJSON_ArrayForEach (element, elements) {
		while (containers->length > 0 && !is_inside(element, g_queue_peek_tail(containers)))
			g_queue_pop_tail(containers);
		g_queue_push_tail(containers, (gpointer)element);
		add_element(tree, element, containers->length);
	}
	if (reins_json_is_true(snapshot, "truncated"))
		reins_tree_add(tree, &(ReinsElement){ .role = "text",
						      .name = "(cut short: narrow it with query, "
							      "role or maxDepth)" });
	return tree;
}
