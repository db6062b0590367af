/* The model that the user has configured, behind an OpenAI-compatible endpoint. */
#pragma once

#include "base/json.h"
#include "computer/computer.h"

#define REINS_MODEL_ADVICE                                                                         \
	"no model is set: give url and name under [model] in settings.ini, and any key in "        \
	"REINS_MODEL_KEY, then close the lease (see \"man reins-computer\")"

/* How each kind of picture begins. */
#define REINS_PNG_IN_BASE64 "iVBOR"
#define REINS_JPEG_IN_BASE64 "/9j/"

typedef struct {
	const char *text;
	const char *context;       /* text that the prompt is about, or NULL */
	const char *const *images; /* JPEGs or PNGs in base64, ending with NULL; or NULL */
} ReinsModelPrompt;

gboolean reins_model_is_set(const ReinsComputer *computer);

/* The caller frees each answer. */
char *reins_model_ask(const ReinsComputer *computer, const ReinsModelPrompt *prompt,
		      GCancellable *cancellable, GError **error);
/* For a prompt that asks for a JSON object with the member @name, which may be null. */
cJSON *reins_model_ask_for(const ReinsComputer *computer, const ReinsModelPrompt *prompt,
			   const char *name, GCancellable *cancellable, GError **error);
