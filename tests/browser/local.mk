if COMPUTER
check_PROGRAMS += tests/browser/pages
tests_browser_pages_SOURCES = tests/browser/pages.c tests/browser/site.c tests/browser/site.h
tests_browser_pages_LDADD = $(test_libs) $(SOUP_LIBS)

check_PROGRAMS += tests/browser/starting
tests_browser_starting_SOURCES = tests/browser/starting.c tests/browser/site.c tests/browser/site.h
tests_browser_starting_LDADD = $(test_libs) $(SOUP_LIBS)

check_PROGRAMS += tests/browser/agreement
tests_browser_agreement_SOURCES = tests/browser/agreement.c src/computer/browser/cdp.c \
	src/computer/desktop/program.c
tests_browser_agreement_LDADD = $(test_libs)
endif
EXTRA_DIST += tests/browser/acting.js tests/browser/reading.js tests/browser/site.js \
	tests/browser/tabs.js
