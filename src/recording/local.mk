# The session writes recordings and a check runs a session, so the two share a library.
libsession_a_SOURCES += \
	src/recording/format.h \
	src/recording/index.c src/recording/index.h \
	src/recording/reader.c src/recording/reader.h \
	src/recording/writer.c src/recording/writer.h

# Each of these becomes a string in the program: refs.js is reins_refs_js.
embedded = src/session/refs.js src/session/survey.js
nodist_libsession_a_SOURCES = embedded.c
embedded.c: $(embedded) Makefile
	$(AM_V_GEN)for file in $(embedded); do \
		echo "const char reins_$$(basename $$file | tr . _)[] = \"\"" && \
		od -An -v -to1 $(srcdir)/$$file | sed 's/ /\\/g; s/.*/"&"/' && echo ';' || exit; \
	done >$@.new && mv $@.new $@
EXTRA_DIST += $(embedded)
CLEANFILES += embedded.c
