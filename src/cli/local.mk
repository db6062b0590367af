bin_PROGRAMS += reins
dist_man_MANS += man/reins.1 man/reins-settings.5
reins_SOURCES = \
	src/cli/check.c \
	src/cli/command.c src/cli/command.h \
	src/cli/console.c src/cli/console.h \
	src/cli/doctor.c \
	src/cli/exec.c \
	src/cli/export.c \
	src/cli/keys.c \
	src/cli/lease.c \
	src/cli/machines.c \
	src/cli/main.c \
	src/cli/mcp.c \
	src/cli/present.c \
	src/cli/recording.c src/cli/recording.h \
	src/cli/recordings.c \
	src/cli/show.c \
	src/cli/stop.c \
	src/cli/target.c src/cli/target.h \
	src/cli/unattended.c src/cli/unattended.h \
	src/cli/usage.c src/cli/usage.h \
	src/cli/view.c \
	src/cli/watch.c
reins_LDADD = $(ui_libs) libmcp.a libcheck.a $(session_libs) $(control_libs) $(picture_libs) $(base_libs)
