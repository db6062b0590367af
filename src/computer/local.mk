if COMPUTER

# A driver's local.mk adds its C files to reins_computer_SOURCES, its libraries to
# reins_computer_LDADD and its JavaScript files to scripts.
scripts =
reins_computer_SOURCES = \
	src/computer/backend.c src/computer/backend.h \
	src/computer/backends/backends.h \
	src/computer/backends/linux.c \
	src/computer/backends/pragma.c \
	src/computer/call.h \
	src/computer/computer.c src/computer/computer.h \
	src/computer/daemon/daemon.c src/computer/daemon/daemon.h \
	src/computer/daemon/guard.c src/computer/daemon/guard.h \
	src/computer/daemon/main.c \
	src/computer/daemon/relay.c src/computer/daemon/relay.h \
	src/computer/failure.c src/computer/failure.h \
	src/computer/geometry.c src/computer/geometry.h \
	src/computer/liaison.c src/computer/liaison.h \
	src/computer/repl/calls.c src/computer/repl/calls.h \
	src/computer/repl/channel.c src/computer/repl/channel.h \
	src/computer/repl/engine.c src/computer/repl/engine.h \
	src/computer/repl/output.c src/computer/repl/output.h \
	src/computer/repl/repl.c src/computer/repl/repl.h \
	src/computer/script.c src/computer/script.h \
	src/computer/server/errand.c src/computer/server/errand.h \
	src/computer/server/hangups.c src/computer/server/hangups.h \
	src/computer/server/lease.c src/computer/server/lease.h \
	src/computer/server/loop.c src/computer/server/loop.h \
	src/computer/server/news.c src/computer/server/news.h \
	src/computer/server/reply.c src/computer/server/reply.h \
	src/computer/server/routes.c src/computer/server/routes.h \
	src/computer/server/server.c src/computer/server/server.h \
	src/computer/shell/command.c src/computer/shell/command.h \
	src/computer/shell/files.c src/computer/shell/files.h \
	src/computer/waiting.c src/computer/waiting.h
reins_computer_LDADD = libsimulang.a $(SOUP_LIBS) $(base_libs)
bin_PROGRAMS += reins-computer
dist_man_MANS += man/reins-computer.1

include src/computer/browser/local.mk
include src/computer/desktop/local.mk
include src/computer/engine/local.mk
include src/computer/native/local.mk
include src/computer/pragma/local.mk
include src/computer/pro/local.mk
include src/computer/sight/local.mk
include src/computer/tree/local.mk
include src/computer/vocabulary/local.mk

nodist_reins_computer_SOURCES = scripts.c
scripts.c: $(scripts) Makefile
	$(AM_V_GEN)printf '<gresources><gresource>%s</gresource></gresources>' \
		'$(scripts:%=<file>%</file>)' >scripts.xml && \
	$(GLIB_COMPILE_RESOURCES) --generate-source --sourcedir=$(srcdir) --target=$@ scripts.xml
EXTRA_DIST += $(scripts)
CLEANFILES += scripts.c scripts.xml

endif
