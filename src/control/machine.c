#include "control/machine.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "control/protocol.h"

#define COLUMNS 4

static ReinsMachine *
machine_new(const char *id, const char *name, const char *os, const char *state)
{
	ReinsMachine *machine = g_new(ReinsMachine, 1);
	*machine = (ReinsMachine){ g_strdup(id), g_strdup(name), g_strdup(os), g_strdup(state) };
	return machine;
}

void
reins_machine_free(ReinsMachine *machine)
{
	g_free(machine->id);
	g_free(machine->name);
	g_free(machine->os);
	g_free(machine->state);
	g_free(machine);
}

static ReinsMachine *
machine_copy(const ReinsMachine *machine)
{
	return machine_new(machine->id, machine->name, machine->os, machine->state);
}

ReinsMachine *
reins_machine_of_endpoint(const ReinsEndpoint *endpoint)
{
	if (endpoint->kind == REINS_ENDPOINT_SAI)
		return NULL;
	if (endpoint->kind == REINS_ENDPOINT_PRAGMA)
		return machine_new(REINS_LOCAL_MACHINE_ID, "pragma", "-", "online");
	return machine_new(REINS_LOCAL_MACHINE_ID,
			   endpoint->host != NULL ? endpoint->host : REINS_LOCAL_MACHINE_ID,
			   "linux", "online");
}

gboolean
reins_machine_is_disposable(const ReinsMachine *machine)
{
	return g_str_has_prefix(machine->id, "free-");
}

GPtrArray *
reins_machines_parse(const cJSON *body)
{
	GPtrArray *machines = g_ptr_array_new_with_free_func((GDestroyNotify)reins_machine_free);
	const cJSON *rows = reins_json_member(body, "machines");
	const cJSON *row;

	cJSON_ArrayForEach (row, rows) {
		const char *id = reins_json_string(row, "machineId", NULL);
		const char *presence = reins_json_is_true(row, "online") ? "online" : "offline";
		if (id == NULL)
			continue;
		g_ptr_array_add(
			machines,
			machine_new(id, reins_json_string(row, "name", id),
				    reins_json_string(row, "os", "-"),
				    reins_json_string(row, "state",
						      reins_json_string(row, "status", presence))));
	}
	return machines;
}

static gboolean
same_but_for_case(const char *one, const char *other)
{
	g_autofree char *folded = reins_text_fold(one);
	g_autofree char *other_folded = reins_text_fold(other);

	return strcmp(folded, other_folded) == 0;
}

ReinsMachine *
reins_machines_choose(const GPtrArray *machines, const char *wanted, GError **error)
{
	const ReinsMachine *match = NULL;
	guint matches = 0;

	for (guint i = 0; i < machines->len; i++) {
		const ReinsMachine *machine = machines->pdata[i];
		if (g_strcmp0(machine->id, wanted) == 0)
			return machine_copy(machine);
		if (wanted == NULL || same_but_for_case(machine->name, wanted)) {
			match = machine;
			matches++;
		}
	}
	if (matches == 1)
		return machine_copy(match);
	if (machines->len == 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_REFUSED,
			    "This account has no computers. Add one in the Sai portal, or use "
			    "--local.");
		return NULL;
	}

	g_auto(GStrv) lines = reins_machines_tabulate(machines);
	g_autofree char *table = g_strjoinv("\n", lines);
	if (wanted == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "You have several computers. Choose one with -m:\n%s", table);
	else
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s called \"%s\". Give -m one of these ids:\n%s",
			    matches == 0 ? "No computer is" : "Several computers are", wanted,
			    table);
	return NULL;
}

gboolean
reins_machines_check_desktop(const cJSON *body, const ReinsEndpoint *endpoint, GError **error)
{
	const cJSON *row = cJSON_GetArrayItem(reins_json_member(body, "machines"), 0);
	const char *display = reins_json_string(row, "display", NULL);
	const char *option = display != NULL ? "--display" : "--screen";
	const char *value = display != NULL ? display : reins_json_string(row, "screen", "");

	for (char **word = endpoint->options; *word != NULL; word++) {
		if ((g_str_equal(*word, "--screen") || g_str_equal(*word, "--display")) &&
		    (!g_str_equal(*word, option) || g_ascii_strcasecmp(word[1], value) != 0)) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_REFUSED,
				    "The computer is already running with %s %s. Leave out %s, or "
				    "end it first with \"reins close\".",
				    option, value, *word);
			return FALSE;
		}
	}
	return TRUE;
}

GStrv
reins_machines_tabulate(const GPtrArray *machines)
{
	static const ReinsMachine heading = { "ID", "NAME", "OS", "STATE" };
	g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
	int widths[COLUMNS] = { 0 };

	for (guint row = 0; row <= machines->len; row++) {
		const ReinsMachine *machine = row == 0 ? &heading : machines->pdata[row - 1];
		const char *const texts[COLUMNS] = { machine->name, machine->id, machine->os,
						     machine->state };
		for (int column = 0; column < COLUMNS; column++) {
			char *cell = reins_text_visible_line(texts[column]);
			widths[column] = MAX(widths[column], reins_text_width(cell));
			g_ptr_array_add(cells, cell);
		}
	}

	GStrv lines = g_new0(char *, machines->len + 2);
	for (guint row = 0; row <= machines->len; row++) {
		GString *line = g_string_new(NULL);
		for (int column = 0; column < COLUMNS; column++) {
			const char *cell = cells->pdata[row * COLUMNS + column];
			g_string_append_printf(line, "%s%*s", cell,
					       widths[column] - reins_text_width(cell) + 2, "");
		}
		lines[row] = g_strchomp(g_string_free(line, FALSE));
	}
	return lines;
}
