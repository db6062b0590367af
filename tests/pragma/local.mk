if COMPUTER
check_LIBRARIES += libtestpragma.a
libtestpragma_a_SOURCES = tests/pragma/stand_in.c tests/pragma/stand_in.h
pragma_test_libs = libtestpragma.a libsimulang.a $(test_libs)

check_PROGRAMS += tests/pragma/computer
tests_pragma_computer_SOURCES = tests/pragma/computer.c
tests_pragma_computer_LDADD = $(pragma_test_libs)

check_PROGRAMS += tests/pragma/console
tests_pragma_console_SOURCES = tests/pragma/console.c
tests_pragma_console_LDADD = libtestpragma.a $(screen_libs)

check_PROGRAMS += tests/pragma/machine
tests_pragma_machine_SOURCES = tests/pragma/machine.c
tests_pragma_machine_LDADD = $(pragma_test_libs)

check_PROGRAMS += tests/pragma/reaching
tests_pragma_reaching_SOURCES = tests/pragma/reaching.c
tests_pragma_reaching_LDADD = $(pragma_test_libs)

check_PROGRAMS += tests/pragma/recording
tests_pragma_recording_SOURCES = tests/pragma/recording.c
tests_pragma_recording_LDADD = $(pragma_test_libs)

check_PROGRAMS += tests/pragma/tasks
tests_pragma_tasks_SOURCES = tests/pragma/tasks.c
tests_pragma_tasks_LDADD = $(pragma_test_libs)
endif
EXTRA_DIST += tests/pragma/gateway
