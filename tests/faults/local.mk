EXTRA_DIST += tests/faults/page.js

if COMPUTER
check_PROGRAMS += tests/faults/disks tests/faults/floods tests/faults/limits \
	tests/faults/network tests/faults/processes tests/faults/saved tests/faults/strangers
proxy_sources = tests/faults/proxy.c tests/faults/proxy.h

tests_faults_disks_LDADD = $(screen_libs)
tests_faults_floods_SOURCES = tests/faults/floods.c tests/faults/family.c $(proxy_sources)
tests_faults_floods_LDADD = $(pragma_test_libs)
tests_faults_limits_SOURCES = tests/faults/limits.c $(proxy_sources)
tests_faults_limits_LDADD = $(screen_libs)
tests_faults_network_SOURCES = tests/faults/network.c $(proxy_sources)
tests_faults_network_LDADD = $(recording_test_libs) $(screen_libs)
tests_faults_processes_SOURCES = tests/faults/processes.c tests/faults/family.c \
	tests/faults/family.h $(console_test_sources)
tests_faults_processes_LDADD = $(recording_test_libs) $(screen_libs)
tests_faults_saved_LDADD = $(screen_libs)
tests_faults_strangers_SOURCES = tests/faults/strangers.c tests/browser/site.c \
	$(console_test_sources)
tests_faults_strangers_LDADD = $(screen_libs) $(SOUP_LIBS)
endif
