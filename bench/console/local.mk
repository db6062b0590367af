# make bench-console [ONLY=words of a row]
if COMPUTER
EXTRA_PROGRAMS += bench/console/run
bench_console_run_SOURCES = bench/console/run.c
bench_console_run_LDADD = $(terminal_test_libs)

BENCHMARKS += bench-console
bench-console: all bench/console/run$(EXEEXT)
	@bench/console/run '$(ONLY)'
endif
