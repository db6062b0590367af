#include "simulang/outline.h"

#include <string.h>

#include "base/json.h"

#define ROLE "(?<role>[a-zA-Z]+)"
#define REF "ref=(?<ref>[\\w.:-]+)"
#define STATES "(?: \\[[a-z]+(?:=\\d+)?\\])*"
/* The raw form is tried first and from the line's start, since its label may hold anything. */
#define RAW_LINE                                                                                   \
	"^(?:\\d+[:-])? *- " ROLE "(?: (?<quoted>\"(?:[^\"\\\\]|\\\\.)*+\"))?(?: #\\S+)?"          \
	"(?<states>" STATES ") \\[" REF "\\](?!\\()"
#define OUTLINE_LINE                                                                               \
	"(?:\\b" ROLE " )?\\[(?<label>(?:[^\\[\\]\\\\]|\\\\.)*+)\\]\\(" REF "\\)(?<states>" STATES \
	")"

void
reins_mention_free(ReinsMention *mention)
{
	g_free(mention->ref);
	g_free(mention->role);
	g_free(mention->label);
	g_free(mention);
}

static char *
label_of(const GMatchInfo *match)
{
	g_autofree char *quoted = g_match_info_fetch_named(match, "quoted");
	if (quoted != NULL) {
		g_autoptr(cJSON) label = reins_json_parse(quoted, strlen(quoted), NULL);
		return g_strdup(cJSON_IsString(label) ? label->valuestring : "");
	}

	char *label = g_match_info_fetch_named(match, "label");
	char *out = label;
	for (const char *at = label; *at != '\0'; at++)
		*out++ = *at == '\\' && at[1] != '\0' ? *++at : *at;
	*out = '\0';
	return label;
}

ReinsMention *
reins_mention_parse(const char *line)
{
	static GRegex *forms[2];

	if (strstr(line, "ref=") == NULL)
		return NULL;
	if (forms[0] == NULL) {
		forms[0] = g_regex_new(RAW_LINE, G_REGEX_RAW, 0, NULL);
		forms[1] = g_regex_new(OUTLINE_LINE, G_REGEX_RAW, 0, NULL);
	}

	for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(GMatchInfo) match = NULL;
		if (!g_regex_match(forms[i], line, 0, &match))
			continue;

		g_autofree char *states = g_match_info_fetch_named(match, "states");
		const ReinsMention mention = {
			.ref = g_match_info_fetch_named(match, "ref"),
			.role = g_match_info_fetch_named(match, "role"),
			.label = label_of(match),
			.password = states != NULL && strstr(states, "[password]") != NULL,
		};
		return g_memdup2(&mention, sizeof mention);
	}
	return NULL;
}

gboolean
reins_mention_takes_text(const ReinsMention *mention)
{
	static const char *const roles[] = { "textbox", "searchbox", "spinbutton", NULL };
	return mention->password || g_strv_contains(roles, mention->role);
}
