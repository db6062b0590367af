EXTRA_DIST += tests/manual/prelude.sh tests/manual/site.html

if COMPUTER
check_PROGRAMS += tests/manual/manual
tests_manual_manual_SOURCES = tests/manual/manual.c \
	tests/manual/examples.c tests/manual/examples.h \
	tests/manual/stage.c tests/manual/stage.h \
	tests/browser/site.c
tests_manual_manual_LDADD = libtestpragma.a $(screen_libs) $(SOUP_LIBS)
endif
