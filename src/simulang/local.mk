noinst_LIBRARIES += libsimulang.a
libsimulang_a_SOURCES = \
	src/simulang/arguments.c src/simulang/arguments.h \
	src/simulang/description.c src/simulang/description.h \
	src/simulang/guide.c src/simulang/guide.h \
	src/simulang/outline.c src/simulang/outline.h \
	src/simulang/owners/app.c \
	src/simulang/owners/browser.c \
	src/simulang/owners/globals.c \
	src/simulang/owners/machine.c \
	src/simulang/owners/owners.h \
	src/simulang/owners/pragma.c \
	src/simulang/owners/pro.c \
	src/simulang/owners/snapshot.c \
	src/simulang/reading.c src/simulang/reading.h \
	src/simulang/reference.c src/simulang/reference.h \
	src/simulang/scanner.c src/simulang/scanner.h \
	src/simulang/tokenizer.c src/simulang/tokenizer.h

noinst_PROGRAMS += src/simulang/manual
src_simulang_manual_SOURCES = src/simulang/manual.c
src_simulang_manual_LDADD = libsimulang.a $(base_libs)

man_MANS += man/simulang.7
man/simulang.7: src/simulang/manual$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) man && src/simulang/manual >$@.new && mv $@.new $@
CLEANFILES += man/simulang.7
