check_PROGRAMS += tests/simulang/tokenizer
tests_simulang_tokenizer_SOURCES = tests/simulang/tokenizer.c
tests_simulang_tokenizer_LDADD = libsimulang.a $(test_libs)

check_PROGRAMS += tests/simulang/outline
tests_simulang_outline_LDADD = libsimulang.a $(test_libs)

check_PROGRAMS += tests/simulang/description
tests_simulang_description_SOURCES = tests/simulang/description.c
tests_simulang_description_LDADD = libsimulang.a $(test_libs)
