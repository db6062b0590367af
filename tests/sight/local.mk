if COMPUTER
check_PROGRAMS += tests/sight/alone tests/sight/model
tests_sight_alone_SOURCES = tests/sight/alone.c
tests_sight_alone_LDADD = $(test_libs)
tests_sight_model_SOURCES = tests/sight/model.c tests/sight/stand_in.c tests/sight/stand_in.h
tests_sight_model_LDADD = $(test_libs) $(SOUP_LIBS)
endif
EXTRA_DIST += tests/sight/alone.js tests/sight/model.js
