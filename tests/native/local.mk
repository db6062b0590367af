if COMPUTER
check_PROGRAMS += tests/native/apps
tests_native_apps_SOURCES = tests/native/apps.c
tests_native_apps_LDADD = $(test_libs)
endif
EXTRA_DIST += tests/native/apps.js
