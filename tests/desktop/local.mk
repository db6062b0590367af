if COMPUTER
check_PROGRAMS += tests/desktop/displays tests/desktop/input
tests_desktop_displays_SOURCES = tests/desktop/displays.c
tests_desktop_displays_LDADD = $(DESKTOP_LIBS) $(test_libs)
tests_desktop_input_SOURCES = tests/desktop/input.c
tests_desktop_input_LDADD = $(test_libs)
endif
EXTRA_DIST += tests/desktop/input.js
