noinst_LIBRARIES += libcheck.a
libcheck_a_SOURCES = \
	src/check/check.c src/check/check.h \
	src/check/report.c src/check/report.h
