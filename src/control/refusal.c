#include "control/refusal.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define MOST_QUOTED_CHARACTERS 500

typedef struct {
	long status;
	const char *code; /* NULL for any other with this status */
	const char *cause;
	const char *advice; /* NULL where it is to wait */
	guint usual_wait;
} Meaning;

static const Meaning meanings[] = {
	{ 400, "invalid_machine", "That is not a valid computer id",
	  "Run \"reins machines\" to see yours.", 0 },
	{ 400, "machine_not_supported",
	  "That computer runs its own Sai agent and cannot be controlled directly",
	  "Choose another from \"reins machines\".", 0 },
	{ 400, "invalid_body", "The block was rejected as malformed",
	  "Check its length and its time-out.", 0 },
	{ 401, NULL, "The key was not accepted",
	  "Check SAI_API_KEY: it may be mistyped, revoked or expired.", 0 },
	{ 402, NULL, "The account is out of credits", "Add credits in the Sai portal.", 0 },
	{ 403, "forbidden", "That computer does not admit this account",
	  "Ask its owner, or choose another.", 0 },
	{ 403, "own_computer_access_off", "Direct control of your own computers is turned off",
	  "The signed-in owner can turn it on under API keys in the Sai portal.", 0 },
	{ 403, "phone_verification_required", "The free plan needs a verified phone number",
	  "Verify one in the Sai portal.", 0 },
	{ 403, "phone_allowance_in_use", "Another account uses this phone number's free allowance",
	  "Use that account, or a paid plan.", 0 },
	{ 403, "spend_cap_reached", "The monthly spending cap is reached",
	  "Raise the cap, or wait until it resets.", 0 },
	{ 404, "machine_not_found", "You have no such computer",
	  "Run \"reins machines\" to see yours.", 0 },
	{ 404, "control_not_open",
	  "This key holds no lease on the computer; the owner may have taken it over",
	  "Open a new one.", 0 },
	{ 404, "learn_not_found", "You have no learned code with that id",
	  "Check the id in the Sai portal.", 0 },
	{ 409, "machine_busy", "The computer is busy with a Sai task or another lease", NULL, 15 },
	{ 409, "machine_not_running", "The computer is not running", "Open a lease to wake it.",
	  0 },
	{ 409, "not_free_tier", "The free computer is only for accounts on the free plan",
	  "Choose another from \"reins machines\".", 0 },
	{ 409, "question_gone", "The answer came too late", "Nothing was done with it.", 0 },
	{ 409, "task_not_cancelled", "No task was cancelled", "computer.status() lists them.", 0 },
	{ 410, NULL, "The lease has ended", "Its variables are gone; open a new one.", 0 },
	{ 424, "pragma_unavailable", "Pragma refused, or cannot be reached",
	  "See PRAGMA in \"man reins-computer\".", 0 },
	{ 429, "budget_exhausted", "Today's free computer time is used up",
	  "It comes back at 00:00 UTC.", 0 },
	{ 429, NULL, "An hourly limit is reached (30 opens, 3,000 blocks or 120 live links)", NULL,
	  60 },
	{ 500, NULL, "The service failed", NULL, 1 },
	{ 502, "live_unavailable", "The live view is unavailable", NULL, 2 },
	{ 502, NULL, "The service cannot reach the computer", NULL, 2 },
	{ 503, "machine_unavailable", "The computer did not come up in time", NULL, 10 },
	{ 503, "no_capacity", "The service has no room for the computer just now", NULL, 10 },
	{ 503, NULL, "The service is unavailable", NULL, 10 },
};

static const Meaning redirected = {
	0, NULL, "The service answered with a redirect, which reins never follows with your key",
	"Check SAI_API_URL.", 0
};
static const Meaning broken = { 0, NULL, "The service, or a proxy before it, failed",
				"Try again later.", 0 };
static const Meaning unforeseen = { 0, NULL, "The request was refused",
				    "\"reins doctor\" checks the set-up.", 0 };

static const char *const endings[][2] = {
	{ "closed", "it was closed with this key" },
	{ "idle_timeout", "no block ran for too long" },
	{ "lock_lost", "a Sai task claimed the computer while it was quiet" },
	{ "unresponsive", "the computer stopped answering" },
	{ "shutdown", "the service behind it stopped or restarted" },
	{ "closed_by_owner", "the account's owner closed it" },
};

static const Meaning *
find_meaning(long status, const char *code)
{
	for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++) {
		if (meanings[i].status == status &&
		    (meanings[i].code == NULL || g_strcmp0(meanings[i].code, code) == 0))
			return &meanings[i];
	}
	if (status / 100 == 3)
		return &redirected;
	return status / 100 == 5 ? &broken : &unforeseen;
}

static const char *
explain_ending(const char *ending)
{
	for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
		if (strcmp(endings[i][0], ending) == 0)
			return endings[i][1];
	}
	return ending;
}

static char *
describe_holder(const cJSON *holder)
{
	const char *type = reins_json_string(holder, "type", "another client");
	const char *last4 = reins_json_string(holder, "last4", NULL);

	if (strcmp(type, "playground") == 0)
		return g_strdup("the Sai playground");
	if (strcmp(type, "api_key") != 0)
		return g_strdup(type);
	return last4 != NULL ? g_strconcat("the API key ending in ", last4, NULL)
			     : g_strdup("another API key");
}

static char *
advise_waiting(guint seconds)
{
	return seconds < 120 ? g_strdup_printf("Try again in %u s.", seconds)
			     : g_strdup_printf("Try again in %u min.", (seconds + 59) / 60);
}

static void
append_quoted(GString *out, const char *before, const char *text)
{
	const char *end = reins_text_skip(text, MOST_QUOTED_CHARACTERS);

	g_string_append(out, before);
	g_string_append_len(out, text, end - text);
	if (*end != '\0')
		g_string_append(out, "...");
}

/* The service's own words and figures, for whoever must take the matter further. */
static void
append_evidence(GString *out, const ReinsHttpAnswer *answer, const cJSON *body)
{
	static const char *const fields[][2] = {
		{ "error", " " },
		{ "message", ": " },
		{ "reason", "; reason " },
		{ "details", "; details " },
		{ "scope", "; scope " },
		{ "resetsAt", "; resets at " },
		{ "errorId", "; quote to support the id " },
	};

	g_string_append_printf(out, " (HTTP %ld", answer->status);
	if (!cJSON_IsObject(body)) {
		g_autofree char *text =
			reins_text_from_bytes(answer->body, MIN(answer->length, 4096));
		if (*g_strstrip(text) != '\0')
			append_quoted(out, ": ", text);
	}
	for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
		const cJSON *field = reins_json_member(body, fields[i][0]);
		if (field == NULL)
			continue;
		g_autofree char *text = cJSON_IsString(field) ? g_strdup(field->valuestring)
							      : reins_json_print(field);
		if (g_str_has_suffix(text, ".") && !g_str_has_suffix(text, ".."))
			text[strlen(text) - 1] = '\0';
		append_quoted(out, fields[i][1], text);
	}
	g_string_append(out, ").");
}

static guint
choose_wait(const ReinsHttpAnswer *answer, const cJSON *body, const Meaning *meaning)
{
	const double in_body = reins_json_number(body, "retryAfterSeconds", 0);

	if (answer->retry_after > 0)
		return answer->retry_after;
	return in_body > 0 ? (guint)MIN(in_body + 0.999, G_MAXINT) : meaning->usual_wait;
}

ReinsRefusal *
reins_refusal_new(const ReinsHttpAnswer *answer)
{
	g_autoptr(cJSON) body = reins_json_parse(answer->body, answer->length, NULL);
	const char *code = reins_json_string(body, "error", NULL);
	const cJSON *holder = reins_json_member(body, "holder");
	const Meaning *meaning = find_meaning(answer->status, code);
	ReinsRefusal *refusal = g_new0(ReinsRefusal, 1);
	GString *cause = g_string_new(meaning->cause);

	refusal->code = answer->status == 410 || g_strcmp0(code, "control_not_open") == 0
				? REINS_ERROR_NO_LEASE
				: REINS_ERROR_REFUSED;
	if (answer->status == 410) {
		refusal->ending =
			g_strdup(reins_json_string(body, "reason", "no reason was given"));
		append_quoted(cause, ": ", explain_ending(refusal->ending));
	}

	if (answer->status == 409 && holder != NULL) {
		g_autofree char *who = describe_holder(holder);
		append_quoted(g_string_truncate(cause, 0), "The computer is held by ", who);
		refusal->advice = g_strdup("Close that lease, or ask the account's owner to.");
	} else if (meaning->advice != NULL) {
		refusal->advice = g_strdup(meaning->advice);
	} else {
		refusal->wait = choose_wait(answer, body, meaning);
		refusal->advice = advise_waiting(refusal->wait);
	}
	append_evidence(cause, answer, body);
	refusal->cause = g_string_free(cause, FALSE);
	return refusal;
}

void
reins_refusal_free(ReinsRefusal *refusal)
{
	g_free(refusal->cause);
	g_free(refusal->advice);
	g_free(refusal->ending);
	g_free(refusal);
}
