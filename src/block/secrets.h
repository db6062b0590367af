/*
 * The values behind secret("NAME"). They belong to the process, so that no session of it can show
 * what another was told, and they are never written down.
 */
#pragma once

#include "block/block.h"

#define REINS_SECRET_VARIABLE_PREFIX "REINS_SECRET_"

/* Takes them out of the environment, so that no program started later has them. */
void reins_secrets_take_environment(void);

/* Asks a person for the value of @name, unseen. The caller frees it. NULL if they give none. */
typedef char *(*ReinsAskFunc)(const char *name, gpointer data);
/* Makes sure of a value for each secret that @code names. @ask may be NULL. */
gboolean reins_secrets_gather(const char *code, ReinsAskFunc ask, gpointer data, GError **error);
/* Asks for another value for @name; the old one stays masked. FALSE if it had none. */
gboolean reins_secrets_ask_again(const char *name, ReinsAskFunc ask, gpointer data);
/* Makes @value a secret, if it is none yet, with a name made from @label. Returns its name. */
const char *reins_secrets_adopt(const char *value, const char *label);
/* The name that suits a field with @label, such as PASSWORD. The caller frees it. */
char *reins_secret_name_for(const char *label);

/*
 * A lease outlives the process, and so may a variable that holds a secret. So the REPL keeps those
 * that it was sent, out of its list of variables, for whoever takes the lease up to mask.
 */
#define REINS_SECRETS_VARIABLE REINS_OWN_VARIABLE_PREFIX "_secrets"
#define REINS_SECRETS_RECALL "globalThis." REINS_SECRETS_VARIABLE
/* The block that does so for those that @code names, for the caller to free; or NULL. */
char *reins_secrets_entrust(const char *code);
/* @pairs is the value of REINS_SECRETS_RECALL. */
void reins_secrets_recall(const cJSON *pairs);

/* Each result is the caller's. */

/* @code as it is sent: with the values in place of the names. */
char *reins_secrets_reveal(const char *code);
/* @code as it is kept: it does the same, with names in place of any values. */
char *reins_secrets_conceal(const char *code);
/* @text with "<secret NAME>" wherever it has a value. */
char *reins_secrets_mask(const char *text);
/* The same, in place, for everything inside @container. */
void reins_secrets_mask_json(cJSON *container);
/* The same for the body of a response, less its screenshot, and its result unless @result_too. */
void reins_secrets_mask_response(cJSON *body, gboolean result_too);
/* The same for the note, refs and pins of @block. */
void reins_secrets_mask_annotations(ReinsBlock *block);
