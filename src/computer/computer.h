/* What the drivers of one lease share. Any thread may call these. */
#pragma once

#include <gio/gio.h>

#include "base/settings.h"

typedef struct {
	const struct ReinsBackend *backend;
	const ReinsSettings *settings;
	int screen_width; /* of a private desktop */
	int screen_height;
	const char *display;   /* an X display to drive instead of a private one, or NULL */
	const char *model_key; /* or NULL */
	const struct ReinsGateway *gateway; /* for Pragma's backend alone */
} ReinsComputerOptions;

typedef struct ReinsComputer ReinsComputer;

/* @options is borrowed. The lease's own folder is made inside @parent_folder. */
ReinsComputer *reins_computer_new(const ReinsComputerOptions *options, const char *parent_folder,
				  GError **error);
/* Frees the parts, the newest first, and removes the folder. */
void reins_computer_free(ReinsComputer *computer);

const ReinsComputerOptions *reins_computer_options(const ReinsComputer *computer);
/* A private folder that lasts as long as the lease. */
const char *reins_computer_folder(const ReinsComputer *computer);

/*
 * The environment for programs that the lease runs; the caller's to free. It holds no secrets,
 * and names no display until the desktop puts its own there. A NULL @value unsets.
 */
char **reins_computer_environment(ReinsComputer *computer);
void reins_computer_setenv(ReinsComputer *computer, const char *name, const char *value);

/*
 * A driver's state, such as the desktop, made when first needed. @make may ask for other parts,
 * and is tried again after a failure. @free runs when the lease ends, once every call has returned
 * and every handle is freed. Whatever processes are left after that are ended for it.
 */
typedef struct {
	gpointer (*make)(ReinsComputer *computer, GCancellable *cancellable, GError **error);
	GDestroyNotify free;
} ReinsComputerPart;

/* Borrowed until the lease ends. @part is a static constant: its address is the key. */
gpointer reins_computer_part(ReinsComputer *computer, const ReinsComputerPart *part,
			     GCancellable *cancellable, GError **error);
/* NULL unless it has been made. */
gpointer reins_computer_peek(ReinsComputer *computer, const ReinsComputerPart *part);

/* Removes @path and all that it holds, following no link and entering no other file system. */
void reins_remove_folder(const char *path);
