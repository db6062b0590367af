/* The one description of Simulang: for the REPL, its checks, completion and the manual. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_VALUE_STRING,
	REINS_VALUE_NUMBER,
	REINS_VALUE_AMOUNT, /* a number that is not negative */
	REINS_VALUE_BOOLEAN,
	REINS_VALUE_STRINGS,          /* an array of them */
	REINS_VALUE_STRING_MAP,       /* an object whose members are strings */
	REINS_VALUE_STRING_OR_NUMBER, /* a title or a pid */
	REINS_VALUE_REF,              /* from a snapshot */
	REINS_VALUE_PATTERN,          /* a RegExp, or its source */
	REINS_VALUE_FUNCTION,         /* a function, or its source */
	REINS_VALUE_OBJECT,           /* with .members */
	REINS_VALUE_OBJECTS,          /* an array of them */
	REINS_VALUE_ONE_OR_MORE,      /* the same, or one alone */
	REINS_VALUE_HANDLE,           /* of .handle_type */
	REINS_VALUE_HANDLES,          /* an array of them */
} ReinsValueType;

/* How far a name can be trusted to work on a Sai computer. The first three work locally. */
typedef enum {
	REINS_STANDING_DOCUMENTED,
	REINS_STANDING_UNCONFIRMED, /* in Simular's types, but not documented for direct control */
	REINS_STANDING_LOCAL,
	REINS_STANDING_PRAGMA, /* works there alone */
} ReinsStanding;

typedef struct ReinsParameter ReinsParameter;
struct ReinsParameter {
	const char *name;
	ReinsValueType type;
	const char *help;
	gboolean required;
	gboolean positional;  /* these come first; the rest are members of one last argument */
	const char *fallback; /* the default, as JSON */
	const char *choices;  /* "up|down" */
	const char *handle_type;
	const ReinsParameter *members;
	ReinsStanding standing;
};

typedef enum {
	REINS_MEMBER_ASYNC,    /* a function that returns a promise */
	REINS_MEMBER_BLOCKING, /* a function that returns its value */
	REINS_MEMBER_GETTER,   /* a property that the computer is asked for */
	REINS_MEMBER_FIELD,    /* a property that the REPL holds */
	REINS_MEMBER_OBJECT,   /* one of the owners, such as machine.browser */
} ReinsMemberKind;

typedef enum {
	REINS_MODEL_NEVER,
	REINS_MODEL_FALLBACK, /* a model is billed only if nothing simpler works */
	REINS_MODEL_ALWAYS,
} ReinsModelUse;

typedef struct {
	const char *name;
	const char *summary;
	const ReinsParameter *parameters; /* ends with a NULL name; NULL if there are none */
	const char *returns; /* an owner's name where it is one, such as "Page"; NULL for nothing */
	ReinsMemberKind kind;
	ReinsModelUse model;
	ReinsStanding standing;
	const char *on_sai; /* for a name that Sai lacks, what to write there instead; or NULL */
} ReinsMember;

/* The globals (named ""), an object such as "machine.browser", or a type such as "Page". */
typedef struct ReinsOwner ReinsOwner;
struct ReinsOwner {
	const char *name;
	const char *summary;
	gboolean is_type;
	const ReinsMember *members; /* ends with a NULL name */
	const ReinsOwner *more; /* whose members are this one's too, and whose name is a heading */
};

/* A global that people reach for and direct control lacks. */
typedef struct {
	const char *name;
	const char *advice;
} ReinsAbsentName;

extern const ReinsOwner *const reins_owners[];     /* ends with NULL */
extern const ReinsAbsentName reins_absent_names[]; /* ends with a NULL name */

/* Each is NULL if there is none. */
const ReinsOwner *reins_owner_find(const char *name);
const ReinsMember *reins_member_find(const ReinsOwner *owner, const char *name);

/* The caller frees these: "Page.goto", and "Page.goto({ url, timeout? })". */
char *reins_member_full_name(const ReinsOwner *owner, const ReinsMember *member);
char *reins_member_signature(const ReinsOwner *owner, const ReinsMember *member);
/* What to write on Sai in place of @member, for the caller to free; or NULL if it works there. */
char *reins_member_advice_on_sai(const ReinsMember *member);
/* The same, for the global that the @message of a ReferenceError misses. */
char *reins_error_advice_on_sai(const char *message);
/* What @parameter takes, in words: "a number", "'up' or 'down'". The caller frees it. */
char *reins_parameter_expectation(const ReinsParameter *parameter);
