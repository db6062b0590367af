if COMPUTER
check_LIBRARIES += libtestclient.a
libtestclient_a_SOURCES = tests/computer/client.c tests/computer/client.h
computer_test_libs = libtestclient.a libsimulang.a $(test_libs)

check_PROGRAMS += tests/computer/bindings
tests_computer_bindings_SOURCES = tests/computer/bindings.c
tests_computer_bindings_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/lifetime
tests_computer_lifetime_SOURCES = tests/computer/lifetime.c
tests_computer_lifetime_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/news
tests_computer_news_SOURCES = tests/computer/news.c
tests_computer_news_LDADD = libtestclient.a $(screen_libs)

check_PROGRAMS += tests/computer/protocol
tests_computer_protocol_SOURCES = tests/computer/protocol.c
tests_computer_protocol_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/repl
tests_computer_repl_SOURCES = tests/computer/repl.c
tests_computer_repl_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/rewriting
tests_computer_rewriting_SOURCES = tests/computer/rewriting.c \
	src/computer/engine/extents.c src/computer/engine/rewrite.c
tests_computer_rewriting_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/shell
tests_computer_shell_SOURCES = tests/computer/shell.c
tests_computer_shell_LDADD = $(computer_test_libs)

check_PROGRAMS += tests/computer/stopping
tests_computer_stopping_SOURCES = tests/computer/stopping.c
tests_computer_stopping_LDADD = $(computer_test_libs)
endif
