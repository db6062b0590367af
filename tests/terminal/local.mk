check_LIBRARIES += libterminaltest.a
libterminaltest_a_SOURCES = \
	tests/terminal/card.c tests/terminal/card.h \
	tests/terminal/puppet.c tests/terminal/puppet.h \
	tests/terminal/studio.c tests/terminal/studio.h \
	tests/terminal/viewing.c tests/terminal/viewing.h
terminal_test_libs = libterminaltest.a $(picture_test_libs) $(screen_libs)

check_PROGRAMS += tests/terminal/frames tests/terminal/photographs tests/terminal/replies \
	tests/terminal/threads
tests_terminal_frames_SOURCES = tests/terminal/frames.c
tests_terminal_frames_LDADD = $(terminal_test_libs)
tests_terminal_replies_SOURCES = tests/terminal/replies.c
tests_terminal_replies_LDADD = $(terminal_test_libs)
tests_terminal_photographs_SOURCES = tests/terminal/photographs.c
tests_terminal_photographs_LDADD = $(terminal_test_libs)
tests_terminal_threads_SOURCES = tests/terminal/threads.c
tests_terminal_threads_LDADD = $(terminal_test_libs)

if COMPUTER
check_PROGRAMS += tests/terminal/desktop
tests_terminal_desktop_SOURCES = tests/terminal/desktop.c
tests_terminal_desktop_LDADD = $(terminal_test_libs)
endif
