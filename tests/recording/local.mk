check_LIBRARIES += librecordingtest.a
librecordingtest_a_SOURCES = tests/recording/support.c tests/recording/support.h
recording_test_libs = librecordingtest.a libtestsupport.a $(session_libs) \
	$(control_libs) $(picture_libs) $(base_libs)
EXTRA_DIST += tests/recording/page.js tests/recording/version-1.reins

check_PROGRAMS += tests/recording/format
tests_recording_format_LDADD = $(recording_test_libs)

if COMPUTER
check_PROGRAMS += tests/recording/check tests/recording/export tests/recording/faults \
	tests/recording/refs tests/recording/secrets
tests_recording_check_LDADD = $(recording_test_libs)
tests_recording_export_LDADD = $(recording_test_libs)
tests_recording_faults_LDADD = $(recording_test_libs)
tests_recording_refs_SOURCES = tests/recording/refs.c tests/browser/site.c
tests_recording_refs_LDADD = $(recording_test_libs) $(SOUP_LIBS)
tests_recording_secrets_LDADD = $(recording_test_libs)

recording_screen_libs = $(recording_test_libs) $(screen_libs)
check_PROGRAMS += tests/recording/console tests/recording/demos tests/recording/view
tests_recording_console_SOURCES = tests/recording/console.c tests/console/console.c
tests_recording_console_LDADD = $(recording_screen_libs)
tests_recording_demos_LDADD = $(recording_screen_libs)
tests_recording_view_LDADD = $(recording_screen_libs)
endif
