bin_PROGRAMS += reins-engine
reins_engine_SOURCES = \
	src/computer/engine/extents.c src/computer/engine/extents.h \
	src/computer/engine/host.c src/computer/engine/host.h \
	src/computer/engine/mailbox.c src/computer/engine/mailbox.h \
	src/computer/engine/main.c \
	src/computer/engine/rewrite.c src/computer/engine/rewrite.h \
	src/computer/engine/syntax.c src/computer/engine/syntax.h \
	src/computer/engine/values.c src/computer/engine/values.h \
	src/computer/repl/channel.c \
	src/computer/script.c
nodist_reins_engine_SOURCES = scripts.c
reins_engine_LDADD = libsimulang.a $(ENGINE_LIBS) $(base_libs)

scripts += \
	src/computer/engine/abort.js \
	src/computer/engine/builtins.js \
	src/computer/engine/console.js \
	src/computer/engine/errors.js \
	src/computer/engine/inspect.js \
	src/computer/engine/pragma.js \
	src/computer/engine/result.js \
	src/computer/engine/runtime.js \
	src/computer/engine/scope.js \
	src/computer/engine/timers.js \
	src/computer/engine/vocabulary.js
EXTRA_DIST += src/computer/engine/host.d.ts
