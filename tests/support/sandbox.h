/* A private home for one test, and the built programs run inside it. */
#pragma once

#include <gio/gio.h>

/* Call instead of g_test_init(). */
void sandbox_init(int *argc, char ***argv);

/*
 * Points HOME and the XDG folders at a new temporary folder, for the programs that the test
 * starts, and hides the user's key, display and tmux. A test that hangs is ended by an alarm.
 * Freeing closes the local computer, if one is running, and removes the folder.
 */
typedef struct Sandbox Sandbox;
Sandbox *sandbox_new(void);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* Paths are borrowed from @sandbox. Its folders are home, config, state and run. */
const char *sandbox_path(Sandbox *sandbox, const char *name);
const char *sandbox_write(Sandbox *sandbox, const char *name, const char *contents);
void sandbox_settings(Sandbox *sandbox, const char *contents);

typedef struct {
	int status; /* 128 plus the signal, if one ended it */
	char *out;
	gsize out_length;
	char *err;
} Outcome;
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* The build folder is first on PATH, so "reins" is the one just built. */
GSubprocess *program_start(const char *const *argv);
Outcome *program_finish(GSubprocess *process, const char *input);
Outcome *program_run(const char *const *argv);
#define START(...) program_start((const char *const[]){ __VA_ARGS__, NULL })
#define RUN(...) program_run((const char *const[]){ __VA_ARGS__, NULL })

/* Returns once process @pid, which need not be a child, has ended. */
void wait_for_exit(int pid);
/* Returns once @path exists. Its folder must exist already. */
void wait_for_file(const char *path);

/* Returns the free port that it took. */
guint16 listen_on_loopback(GSocketListener *listener);

void assert_contains_at(const char *file, int line, const char *text, const char *part,
			gboolean wanted);
#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part, TRUE)
#define assert_lacks(text, part) assert_contains_at(__FILE__, __LINE__, text, part, FALSE)
