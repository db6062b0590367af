noinst_LIBRARIES += libsimulang.a
libsimulang_a_SOURCES = \
	src/simulang/arguments.c src/simulang/arguments.h \
	src/simulang/description.c src/simulang/description.h \
	src/simulang/owners/app.c \
	src/simulang/owners/browser.c \
	src/simulang/owners/globals.c \
	src/simulang/owners/machine.c \
	src/simulang/owners/owners.h \
	src/simulang/owners/snapshot.c \
	src/simulang/scanner.c src/simulang/scanner.h \
	src/simulang/tokenizer.c src/simulang/tokenizer.h
