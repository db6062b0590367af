#include "block/sightings.h"

#include <string.h>

#include "block/refs.h"
#include "block/secrets.h"
#include "block/typings.h"
#include "simulang/outline.h"

/* The places in a survey of what has the focus: in the latest snapshot, and at this moment. */
#define FOCUSED ""
#define KEYBOARD "?keyboard"
/* With a hash of its source, as two versions of reins may share a lease. */
#define SURVEYOR REINS_OWN_VARIABLE_PREFIX "_survey_"

struct ReinsSightings {
	GHashTable *glimpsed;    /* each ref that a block has shown, to its role and label */
	cJSON *surveyed;         /* the places for the next block, or NULL */
	char *subject;           /* the code for the Page or App that was last looked at */
	char *focus;             /* the target that blocks have left it in, or NULL */
	gboolean keyboard_asked; /* by the survey that is on its way */
};

ReinsSightings *
reins_sightings_new(void)
{
	ReinsSightings *sightings = g_new0(ReinsSightings, 1);

	sightings->glimpsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						    (GDestroyNotify)cJSON_Delete);
	return sightings;
}

void
reins_sightings_free(ReinsSightings *sightings)
{
	g_hash_table_unref(sightings->glimpsed);
	cJSON_Delete(sightings->surveyed);
	g_free(sightings->subject);
	g_free(sightings->focus);
	g_free(sightings);
}

/* Sai's snapshots are not known to mark password fields, so their labels must do. */
static void
glimpse(ReinsSightings *sightings, const char *ref, const char *role, const char *label,
	gboolean password)
{
	cJSON *place = cJSON_CreateObject();

	cJSON_AddStringToObject(place, "role", role);
	cJSON_AddStringToObject(place, "label", label);
	if (password || reins_speaks_of_password(label))
		cJSON_AddTrueToObject(place, "password");
	g_hash_table_replace(sightings->glimpsed, g_strdup(ref), place);
}

static void
glimpse_lines(ReinsSightings *sightings, const char *text)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line != NULL; line++) {
		g_autoptr(ReinsMention) mention = reins_mention_parse(*line);
		if (mention != NULL)
			glimpse(sightings, mention->ref, mention->role, mention->label,
				mention->password);
	}
}

/* An object with a role is a Match, or else one of a snapshot's refs. */
static void
glimpse_all(ReinsSightings *sightings, const cJSON *value)
{
	const char *role = reins_json_string(value, "role", NULL);
	const char *ref = role != NULL ? reins_json_string(value, "ref", value->string) : NULL;
	const cJSON *child;

	if (ref != NULL)
		glimpse(sightings, ref, role, reins_json_string(value, "name", ""),
			reins_json_is_true(value, "password"));
	if (cJSON_IsString(value) && strstr(value->valuestring, "ref=") != NULL)
		glimpse_lines(sightings, value->valuestring);
	cJSON_ArrayForEach (child, value)
		glimpse_all(sightings, child);
}

static void
note_looks(ReinsSightings *sightings, const ReinsReading *reading)
{
	for (int i = 2; i < (int)reading->tokens->len; i++) {
		const gboolean snapshot = reins_reading_is(reading, i, "snapshot");

		if ((!snapshot && !reins_reading_is(reading, i, "waitFor")) ||
		    !reins_reading_is(reading, i + 1, "(") ||
		    reins_reading_token(reading, i)->kind != REINS_TOKEN_PROPERTY)
			continue;
		g_free(sightings->subject);
		sightings->subject =
			reins_reading_text(reading, (int)reading->meanings[i].first, i - 2);
		/* Code with a call in it would not give the same thing again. */
		if (strchr(sightings->subject, '(') != NULL)
			g_clear_pointer(&sightings->subject, g_free);
		if (snapshot)
			g_hash_table_remove_all(sightings->glimpsed);
	}
}

/* A variable that holds a Match stands for its element, as in box.ref. */
static void
glimpse_variables(ReinsSightings *sightings, const cJSON *variables)
{
	const cJSON *variable;

	cJSON_ArrayForEach (variable, variables) {
		const char *preview = reins_json_string(variable, "preview", "");
		g_autofree char *target =
			g_strconcat(reins_json_string(variable, "name", ""), ".ref", NULL);

		if (strstr(preview, "ref") != NULL && reins_speaks_of_password(preview))
			glimpse(sightings, target, "", "", TRUE);
		else
			g_hash_table_remove(sightings->glimpsed, target);
	}
}

void
reins_sightings_learn(ReinsSightings *sightings, const ReinsBlock *block)
{
	g_clear_pointer(&sightings->surveyed, cJSON_Delete);
	if (block->response == NULL)
		return;

	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	reins_focus_follow(reading, 0, (int)reading->tokens->len, &sightings->focus);
	note_looks(sightings, reading);
	glimpse_variables(sightings, block->response->variables);
	glimpse_all(sightings, block->response->logs);
	glimpse_all(sightings, block->response->result);
}

/* It stays in the REPL, since compiling it anew would add half to the time of a click. */
static char *
define_surveyor(const char *name, const cJSON *variables)
{
	const cJSON *variable;

	cJSON_ArrayForEach (variable, variables) {
		if (g_str_equal(reins_json_string(variable, "name", ""), name))
			return g_strdup("");
	}
	return g_strdup_printf("var %s = (() => {\n%s%s\nreturn survey;\n})();\n", name,
			       reins_refs_js, reins_survey_js);
}

char *
reins_sightings_survey(ReinsSightings *sightings, const char *code, gboolean keyboard_too,
		       const cJSON *variables)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_autoptr(GArray) typings = reins_typings_find(reading);
	g_autoptr(GString) wanted = g_string_new(NULL);
	gboolean unaimed = FALSE;

	for (guint i = 0; i < typings->len; i++) {
		const ReinsTyping *typing = &g_array_index(typings, ReinsTyping, i);
		const char *target = typing->target;
		g_autofree char *name = target != NULL ? reins_json_quote(target) : NULL;

		unaimed |= target == NULL && !typing->secret;
		if (target != NULL && g_regex_match_simple("^[a-z_$][\\w$.]*\\z", target,
							   G_REGEX_CASELESS | G_REGEX_RAW, 0))
			g_string_append_printf(wanted, "%s: () => %s, ", name, target);
	}
	/* These come last, so that they take the place of any above that are no variables. */
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		g_autofree char *ref = reins_ref_at(reading, i);
		g_autofree char *name = ref != NULL ? reins_json_quote(ref) : NULL;

		if (name != NULL)
			g_string_append_printf(wanted, "%s: () => %s, ", name, name);
	}
	sightings->keyboard_asked = keyboard_too && unaimed;
	if (wanted->len == 0 && !unaimed)
		return NULL;

	g_autofree char *surveyor = g_strdup_printf(
		SURVEYOR "%x", g_str_hash(reins_refs_js) ^ g_str_hash(reins_survey_js));
	g_autofree char *definition = define_surveyor(surveyor, variables);
	return g_strdup_printf("%s({ ...%s({ %s})%s })", definition, surveyor, wanted->str,
			       sightings->keyboard_asked
				       ? ", \"" KEYBOARD "\": { ...await machine.focusedElement() }"
				       : "");
}

void
reins_sightings_take_survey(ReinsSightings *sightings, const cJSON *result)
{
	cJSON_Delete(sightings->surveyed);
	sightings->surveyed =
		cJSON_IsObject(result) ? cJSON_Duplicate(result, TRUE) : cJSON_CreateObject();
	/* A page that is too busy to tell may well be checking a login. */
	if (sightings->keyboard_asked && result == NULL)
		cJSON_AddTrueToObject(cJSON_AddObjectToObject(sightings->surveyed, KEYBOARD),
				      "password");
	sightings->keyboard_asked = FALSE;
}

static const cJSON *
place_of(const ReinsSightings *sightings, const char *target)
{
	const cJSON *place = reins_json_member(sightings->surveyed, target);
	return cJSON_IsObject(place) ? place : g_hash_table_lookup(sightings->glimpsed, target);
}

gboolean
reins_sightings_place_refs(const ReinsSightings *sightings, ReinsBlock *block)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	gboolean all = TRUE;

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		g_autofree char *ref = reins_ref_at(reading, i);
		if (ref == NULL || reins_json_member(block->refs, ref) != NULL)
			continue;

		cJSON *place = cJSON_Duplicate(place_of(sightings, ref), TRUE);
		all &= place != NULL;
		if (place == NULL)
			continue;
		cJSON_DeleteItemFromObjectCaseSensitive(place, "password");
		if (sightings->subject != NULL)
			cJSON_AddStringToObject(place, "in", sightings->subject);
		if (block->refs == NULL)
			block->refs = cJSON_CreateObject();
		cJSON_AddItemToObject(block->refs, ref, place);
	}
	return all;
}

/* Keeps in @passwords the variables that hold what was found by a query for a password field. */
static void
follow_passwords(const ReinsReading *reading, int start, int end, GHashTable *passwords)
{
	for (int i = start; i < end; i++) {
		if (!reins_reading_is(reading, i + 1, "="))
			continue;

		/* As in: box = await tab . find ( "query" */
		g_autofree char *query = reins_literal_text(reading, i + 7);
		g_autofree char *variable = reins_reading_text(reading, i, i);
		if (query != NULL && reins_speaks_of_password(query))
			g_hash_table_add(passwords, g_steal_pointer(&variable));
		else
			g_hash_table_remove(passwords, variable);
	}
}

/* Where text that names no element goes, if its block has not moved the focus. */
static const char *
focus_before(const ReinsSightings *sightings, const ReinsTyping *typing)
{
	const cJSON *keyboard = place_of(sightings, KEYBOARD);

	return keyboard != NULL && (typing->by_keyboard || reins_json_is_true(keyboard, "password"))
		       ? KEYBOARD
		       : sightings->focus;
}

/* The label of the password field that @typing goes into, or NULL if it goes into none. */
static const char *
password_label(const ReinsSightings *sightings, const ReinsTyping *typing, const char *moved_to,
	       GHashTable *passwords)
{
	const char *focus = moved_to != NULL ? moved_to : focus_before(sightings, typing);
	const char *target = typing->target != NULL ? typing->target : focus;
	const cJSON *place = target != NULL ? place_of(sightings, target) : NULL;

	if (place == NULL && typing->target == NULL)
		place = place_of(sightings, FOCUSED);
	if (reins_json_is_true(place, "password"))
		return reins_json_string(place, "label", reins_json_string(place, "name", ""));
	if (typing->secret)
		return "";

	g_autofree char *variable = target != NULL ? g_strndup(target, strcspn(target, ".")) : NULL;
	return variable != NULL && g_hash_table_contains(passwords, variable) ? "" : NULL;
}

char *
reins_sightings_conceal(const ReinsSightings *sightings, const char *code, gboolean adopt)
{
	/* A draft passes here at every key, and may be long. */
	if (strstr(code, "ype") == NULL && strstr(code, "fill") == NULL &&
	    strstr(code, "secret") == NULL && strcasestr(code, "pass") == NULL)
		return reins_secrets_conceal(code);

	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_autoptr(GArray) typings = reins_typings_find(reading);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);
	g_autoptr(GHashTable) passwords =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autofree char *moved_to = NULL;
	int followed = 0;

	for (guint i = 0; i < typings->len; i++) {
		const ReinsTyping *typing = &g_array_index(typings, ReinsTyping, i);

		reins_focus_follow(reading, followed, typing->at, &moved_to);
		follow_passwords(reading, followed, typing->at, passwords);
		followed = typing->at;

		const char *label = password_label(sightings, typing, moved_to, passwords);
		if (label == NULL)
			continue;

		g_autofree char *value = reins_literal_text(reading, typing->literal);
		g_autofree char *name = adopt ? g_strdup(reins_secrets_adopt(value, label))
					      : reins_secret_name_for(label);
		reins_edits_replace(&edits, typing->literal, "secret(\"%s\")", name);
	}
	g_autofree char *edited = reins_edits_apply(&edits);
	return reins_secrets_conceal(edited);
}
