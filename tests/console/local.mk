console_test_sources = tests/console/console.c tests/console/console.h
EXTRA_DIST += tests/console/screens

if COMPUTER
check_PROGRAMS += tests/console/running
tests_console_running_SOURCES = tests/console/running.c $(console_test_sources)
tests_console_running_LDADD = $(screen_libs)
endif
