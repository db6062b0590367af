console_test_sources = tests/console/console.c tests/console/console.h
EXTRA_DIST += tests/console/screens

check_PROGRAMS += tests/console/cloud
tests_console_cloud_SOURCES = tests/console/cloud.c $(console_test_sources)
tests_console_cloud_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/properties
tests_console_properties_SOURCES = tests/console/properties.c
tests_console_properties_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/shells
tests_console_shells_SOURCES = tests/console/shells.c
tests_console_shells_LDADD = $(screen_libs)

if COMPUTER
check_PROGRAMS += tests/console/commands
tests_console_commands_SOURCES = tests/console/commands.c $(console_test_sources)
tests_console_commands_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/editing
tests_console_editing_SOURCES = tests/console/editing.c $(console_test_sources)
tests_console_editing_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/leaving
tests_console_leaving_SOURCES = tests/console/leaving.c $(console_test_sources)
tests_console_leaving_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/panes
tests_console_panes_SOURCES = tests/console/panes.c $(console_test_sources)
tests_console_panes_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/pointing
tests_console_pointing_SOURCES = tests/console/pointing.c $(console_test_sources)
tests_console_pointing_LDADD = $(screen_libs)

check_PROGRAMS += tests/console/running
tests_console_running_SOURCES = tests/console/running.c $(console_test_sources)
tests_console_running_LDADD = $(screen_libs)
endif
