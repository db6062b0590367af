if COMPUTER
check_PROGRAMS += tests/pro/scripts
tests_pro_scripts_SOURCES = tests/pro/scripts.c tests/browser/site.c tests/sight/stand_in.c
tests_pro_scripts_LDADD = $(test_libs) $(SOUP_LIBS)

check_PROGRAMS += tests/pro/console
tests_pro_console_SOURCES = tests/pro/console.c tests/console/console.c
tests_pro_console_LDADD = $(screen_libs)
endif
EXTRA_DIST += tests/pro/apps.js tests/pro/elements.js tests/pro/input.js tests/pro/model.js \
	tests/pro/support.js tests/pro/tables.js
