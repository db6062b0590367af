/* The questions that the computer asks, and Pragma's task. */
#include <string.h>

#include "block/secrets.h"
#include "control/protocol.h"
#include "ui/commands/table.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/picker.h"
#include "ui/dialogs/prompt.h"

/* So that the words which say what to press stay in view. */
#define MOST_CONFIRMED_CHARACTERS 200

static void
on_reply(ReinsReply *reply, gpointer console)
{
	if (reply->error != NULL)
		reins_console_complain(console, reply->error);
}

static gboolean
confirm(ReinsConsole *console, const char *text)
{
	g_autofree char *line = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n", ' ');
	if (g_utf8_strlen(line, -1) <= MOST_CONFIRMED_CHARACTERS)
		return reins_confirm(console, line);

	g_autofree char *start = g_utf8_substring(line, 0, MOST_CONFIRMED_CHARACTERS);
	g_autofree char *shortened = g_strconcat(start, "… (the logs have the rest)", NULL);
	reins_console_note(console, text);
	return reins_confirm(console, shortened);
}

static char *
choose(ReinsConsole *console, const char *preface, const char *label, const cJSON *options)
{
	g_autoptr(ReinsListing) listing = reins_listing_new();
	const cJSON *option;

	cJSON_ArrayForEach (option, options) {
		if (!cJSON_IsString(option))
			continue;
		reins_listing_start_clipped(listing, option->valuestring);
		reins_listing_add(listing, REINS_ROLE_TEXT, option->valuestring);
	}
	return g_strdup(reins_pick(
		console, &(ReinsPicker){ .title = label, .heading = preface, .listing = listing }));
}

/* The last line of a question's text names the value. */
static char *
read_value(ReinsConsole *console, const cJSON *question)
{
	const cJSON *options = reins_json_member(question, "options");
	const char *text = reins_json_string(question, "text", "");
	const char *last_break = strrchr(text, '\n');
	const char *name = last_break != NULL ? last_break + 1 : text;
	g_autofree char *preface = last_break != NULL ? g_strndup(text, last_break - text) : NULL;
	g_autofree char *label = g_strconcat(name, ": ", NULL);
	const gboolean hidden = g_str_equal(reins_json_string(question, "kind", ""), "secret");

	if (options != NULL)
		return choose(console, preface, name, options);

	char *value = reins_prompt(
		console, &(ReinsPrompt){ .label = label, .preface = preface, .hidden = hidden });
	/* An app may show it again, in what a later block inspects. */
	if (hidden && value != NULL && *value != '\0')
		reins_secrets_adopt(value, name);
	return value;
}

static void
answer(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsNews *news = &console->news;
	g_autoptr(cJSON) question = cJSON_Duplicate(reins_news_question(news), TRUE);
	const gboolean is_confirm = g_str_equal(reins_json_string(question, "kind", ""), "confirm");
	const guint id = reins_news_question_id(news);
	g_autofree char *value = NULL;

	if (question == NULL) {
		reins_console_say(console, REINS_ROLE_TEXT, "The computer is asking nothing.");
		return;
	}
	news->asking = news->offered = id;
	news->asked_at = g_get_monotonic_time() + 1;
	if (!is_confirm)
		value = read_value(console, question);
	else if (confirm(console, reins_json_string(question, "text", "")))
		value = g_strdup("yes");
	news->asking = 0;

	if (id != reins_news_question_id(news))
		reins_console_say(console, REINS_ROLE_WARNING, "The question was withdrawn.");
	else if (value != NULL || is_confirm)
		reins_client_answer(console->client, id, value, on_reply, console);
}

static void
cancel(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;

	if (reins_news_has_task(&console->news))
		reins_client_call(console->client, REINS_ROUTE_CANCEL_TASK, REINS_LOCAL_MACHINE_ID,
				  on_reply, console);
	else
		reins_console_say(console, REINS_ROLE_TEXT, "No task is known to be unfinished.");
}

static const ReinsCommand commands[] = {
	{ "answer", NULL, "Answer the question that the computer is asking", .run = answer },
	{ "cancel", NULL, "Cancel Pragma's unfinished task", .run = cancel },
	{ 0 },
};

const ReinsCommandGroup reins_asking_commands = {
	.title = "Questions and tasks",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
