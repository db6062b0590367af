/* Which computer, and what Sai's service offers besides running blocks. */
#include "block/snippet.h"
#include "ui/commands/table.h"
#include "ui/commands/words.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/picker.h"
#include "ui/loop.h"

typedef struct {
	gboolean over;
	cJSON *body;
	GError *error;
} Answer;

static void
on_answer(ReinsReply *reply, gpointer data)
{
	*(Answer *)data = (Answer){ TRUE, g_steal_pointer(&reply->body),
				    reply->error != NULL ? g_error_copy(reply->error) : NULL };
}

/* NULL, with the reason on screen, if it failed or the user would not wait. */
static cJSON *
ask_sai(ReinsConsole *console, ReinsRoute route, const char *id)
{
	Answer answer = { 0 };

	if (!console->knowledge->on_sai) {
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"That needs Sai's service, and this computer is not one of Sai's.");
		return NULL;
	}
	reins_client_call(console->client, route, id, on_answer, &answer);
	reins_loop_await(console, "Asking Sai…", &answer.over);
	reins_client_abandon(console->client, &answer);
	if (answer.error != NULL)
		reins_console_complain(console, answer.error);
	g_clear_error(&answer.error);
	return answer.body;
}

static const ReinsMachine *
pick_machine(ReinsConsole *console, const GPtrArray *machines)
{
	g_auto(GStrv) lines = reins_machines_tabulate(machines);
	g_autoptr(ReinsListing) listing = reins_listing_new();

	for (guint i = 0; i < machines->len; i++) {
		reins_listing_start_clipped(listing, machines->pdata[i]);
		reins_listing_add(listing, REINS_ROLE_TEXT, lines[i + 1]);
	}
	return reins_pick(
		console,
		&(ReinsPicker){ .title = "Computers", .heading = lines[0], .listing = listing });
}

static gboolean
leave_machine(ReinsConsole *console)
{
	const ReinsLease *lease = reins_session_lease(console->session);

	if (lease->machine == NULL || lease->state > REINS_LEASE_OPEN)
		return TRUE;

	g_autofree char *question = g_strdup_printf("Release %s first? %s", lease->machine->name,
						    reins_machine_is_disposable(lease->machine)
							    ? "It is deleted, with its files."
							    : "Its variables go.");
	if (!reins_confirm(console, question))
		return FALSE;
	/* If it was lost meanwhile, it may be another console's by now. */
	if (lease->state > REINS_LEASE_CLOSING)
		return TRUE;
	reins_session_close(console->session);
	while (lease->state <= REINS_LEASE_CLOSING && !console->leaving)
		reins_loop_turn(console);
	return lease->state == REINS_LEASE_CLOSED;
}

static void
choose_computer(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(cJSON) body = ask_sai(console, REINS_ROUTE_MACHINES, NULL);
	if (body == NULL)
		return;

	g_autoptr(GPtrArray) machines = reins_machines_parse(body);
	const ReinsMachine *chosen = pick_machine(console, machines);
	const ReinsLease *lease = reins_session_lease(console->session);

	if (chosen == NULL && lease->state == REINS_LEASE_CHOOSING)
		reins_session_close(console->session);
	if (chosen == NULL || (lease->state == REINS_LEASE_OPEN && lease->machine != NULL &&
			       g_str_equal(lease->machine->id, chosen->id)))
		return;
	if (leave_machine(console))
		reins_session_open(console->session, chosen->id);
}

static void
reopen(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const ReinsLease *lease = reins_session_lease(console->session);

	if (lease->state > REINS_LEASE_CLOSING)
		reins_session_open(console->session, lease->wanted);
	else
		reins_console_say(console, REINS_ROLE_TEXT, "The lease has not ended.");
}

/* The link lets anyone in, so it is shown until the next key and kept nowhere. */
static void
show_link(ReinsConsole *console, const cJSON *body)
{
	const char *link = reins_json_string(body, "liveUrl", NULL);

	if (link == NULL) {
		reins_console_say(console, REINS_ROLE_WARNING,
				  "Sai offers no live page for this computer.");
		return;
	}
	reins_terminal_copy(console->terminal, link);
	reins_console_say(console, REINS_ROLE_TEXT,
			  "%s\nCopied. Anyone who has it controls the computer for 30 minutes; "
			  ":live revoke ends that.",
			  link);
}

static void
live(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const ReinsMachine *machine = reins_session_lease(console->session)->machine;
	const gboolean revoke = g_str_equal(order->argument, "revoke");

	if (machine == NULL || (!revoke && *order->argument != '\0')) {
		reins_console_say(console, REINS_ROLE_ERROR, "%s",
				  machine == NULL ? "No computer has been chosen."
						  : ":live takes \"revoke\", or nothing.");
		return;
	}

	g_autoptr(cJSON) body = ask_sai(
		console, revoke ? REINS_ROUTE_REVOKE_LINKS : REINS_ROUTE_LIVE_LINK, machine->id);
	if (body != NULL && revoke)
		reins_console_say(console, REINS_ROLE_SUCCESS,
				  "Links revoked: %g. Open pages lose the screen within a minute.",
				  reins_json_number(body, "revoked", 0));
	else if (body != NULL)
		show_link(console, body);
}

static GStrv
live_words(const char *typed G_GNUC_UNUSED)
{
	return g_strsplit("revoke", " ", -1);
}

static void
learned(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_auto(GStrv) words = reins_words_split(order->argument);
	g_autoptr(cJSON) body = ask_sai(console, REINS_ROUTE_LEARNED, words[0]);
	if (body == NULL)
		return;

	g_autoptr(GError) error = NULL;
	g_autofree char *code = reins_snippet_learned(body, (const char *const *)words + 1, &error);
	if (code != NULL)
		reins_runner_run(console, code);
	else
		reins_console_complain(console, error);
}

static const ReinsCommand commands[] = {
	{ "reopen", "F9", "Open a new lease, once this one has ended", .run = reopen },
	{ "computer", NULL, "Choose among your Sai computers", .run = choose_computer },
	{ "live", NULL, "Get Sai's link to the live screen, or revoke all", live,
	  .argument = "[revoke]", .complete = live_words },
	{ "learned", NULL, "Run code that Sai has learned", learned,
	  .argument = "ID [NAME=VALUE...]" },
	{ 0 },
};

const ReinsCommandGroup reins_computer_commands = {
	.title = "The computer",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
