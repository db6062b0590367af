check_PROGRAMS += tests/base/credential tests/base/json tests/base/text
tests_base_credential_SOURCES = tests/base/credential.c
tests_base_credential_LDADD = $(test_libs)
tests_base_json_SOURCES = tests/base/json.c
tests_base_json_LDADD = $(test_libs)
tests_base_text_SOURCES = tests/base/text.c
tests_base_text_LDADD = $(test_libs)
