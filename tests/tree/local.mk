if COMPUTER
check_PROGRAMS += tests/tree/tree
tests_tree_tree_SOURCES = tests/tree/tree.c $(tree_sources) src/computer/geometry.c
tests_tree_tree_LDADD = libsimulang.a $(test_libs)
endif
