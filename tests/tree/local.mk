if COMPUTER
check_PROGRAMS += tests/tree/tree
tests_tree_tree_SOURCES = tests/tree/tree.c $(tree_sources)
tests_tree_tree_LDADD = $(test_libs)
endif
