# make fuzz [FUZZ_SECONDS=600] [FUZZ_TARGETS='input mcp'], after ./quickstart packages fuzz
FUZZ_SECONDS = 600
FUZZ_TARGETS = input code recording response mcp outline
EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/seeds.txt
EXTRA_PROGRAMS += tests/fuzz/input tests/fuzz/code tests/fuzz/recording tests/fuzz/response \
	tests/fuzz/mcp tests/fuzz/outline

fuzz_sources = tests/fuzz/fuzz.c tests/fuzz/fuzz.h
fuzz_libs = libmcp.a $(session_libs) $(control_libs) $(picture_libs)
tests_fuzz_input_SOURCES = tests/fuzz/input.c $(fuzz_sources) \
	ui/terminal/input.c ui/terminal/key.c ui/terminal/probe.c
tests_fuzz_input_LDADD = $(fuzz_libs)
tests_fuzz_code_SOURCES = tests/fuzz/code.c $(fuzz_sources) \
	src/computer/engine/extents.c src/computer/engine/rewrite.c \
	ui/editor/completion.c ui/draw/highlight.c ui/editor/hints.c ui/editor/knowledge.c
tests_fuzz_code_LDADD = $(fuzz_libs)
tests_fuzz_recording_SOURCES = tests/fuzz/recording.c $(fuzz_sources)
tests_fuzz_recording_LDADD = $(fuzz_libs)
tests_fuzz_response_SOURCES = tests/fuzz/response.c $(fuzz_sources)
tests_fuzz_response_LDADD = $(fuzz_libs)
tests_fuzz_mcp_SOURCES = tests/fuzz/mcp.c $(fuzz_sources) tests/support/sandbox.c \
	tests/support/service.c
tests_fuzz_mcp_LDADD = $(fuzz_libs)
tests_fuzz_outline_SOURCES = tests/fuzz/outline.c $(fuzz_sources) \
	src/computer/tree/print.c src/computer/tree/tree.c src/computer/tree/words.c
tests_fuzz_outline_LDADD = $(fuzz_libs)

fuzz_cflags = -g -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-Wno-unused-variable
fuzzing/Makefile:
	$(MKDIR_P) fuzzing && cd fuzzing && "$(abs_srcdir)/configure" --quiet --disable-computer \
		CC=clang CFLAGS='$(fuzz_cflags)'
fuzz: fuzzing/Makefile
	$(MAKE) -C fuzzing AM_LDFLAGS=-fsanitize=fuzzer $(FUZZ_TARGETS:%=tests/fuzz/%)
	cd fuzzing && "$(abs_srcdir)/tests/fuzz/run.sh" $(FUZZ_SECONDS) $(FUZZ_TARGETS)
.PHONY: fuzz
