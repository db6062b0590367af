check_PROGRAMS += tests/control/commands
tests_control_commands_SOURCES = tests/control/commands.c
tests_control_commands_LDADD = $(test_libs)

check_PROGRAMS += tests/control/faults
tests_control_faults_SOURCES = tests/control/faults.c
tests_control_faults_LDADD = libcontrol.a $(test_libs)

check_PROGRAMS += tests/control/refusals
tests_control_refusals_SOURCES = tests/control/refusals.c
tests_control_refusals_LDADD = $(test_libs)

if COMPUTER
check_PROGRAMS += tests/control/errands
tests_control_errands_SOURCES = tests/control/errands.c
tests_control_errands_LDADD = $(session_libs) $(control_libs) $(test_libs)

check_PROGRAMS += tests/control/ssh
tests_control_ssh_SOURCES = tests/control/ssh.c tests/browser/site.c tests/browser/site.h
tests_control_ssh_LDADD = $(test_libs) $(SOUP_LIBS)
endif
