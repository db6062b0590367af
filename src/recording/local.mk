# The session writes recordings and a check runs a session, so the two share a library.
libsession_a_SOURCES += \
	src/recording/check.c src/recording/check.h \
	src/recording/export/export.c src/recording/export/export.h \
	src/recording/export/markdown.c \
	src/recording/export/needs.c src/recording/export/needs.h \
	src/recording/export/page.c \
	src/recording/export/script.c \
	src/recording/format.h \
	src/recording/index.c src/recording/index.h \
	src/recording/live.c src/recording/live.h \
	src/recording/pins.c src/recording/pins.h \
	src/recording/reader.c src/recording/reader.h \
	src/recording/report.c src/recording/report.h \
	src/recording/slides.c src/recording/slides.h \
	src/recording/values.c src/recording/values.h \
	src/recording/writer.c src/recording/writer.h

# Each of these becomes a string in the program: refs.js is reins_refs_js.
embedded = src/session/refs.js src/session/survey.js src/recording/export/page.html \
	src/recording/export/page.css src/recording/export/page.js
nodist_libsession_a_SOURCES = embedded.c
embedded.c: $(embedded) Makefile
	$(AM_V_GEN)for file in $(embedded); do \
		echo "const char reins_$$(basename $$file | tr . _)[] = \"\"" && \
		od -An -v -to1 $(srcdir)/$$file | sed 's/ /\\/g; s/.*/"&"/' && echo ';' || exit; \
	done >$@.new && mv $@.new $@
EXTRA_DIST += $(embedded)
dist_man_MANS += man/reins-recording.5
CLEANFILES += embedded.c

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = examples/tour.js
