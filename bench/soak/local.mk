# make bench-soak [SOAK_BLOCKS=10000], and make bench-scaling [ONLY=words of a row]
SOAK_BLOCKS = 10000
EXTRA_DIST += bench/soak/scaling.mjs

if COMPUTER
EXTRA_PROGRAMS += bench/soak/run
bench_soak_run_SOURCES = bench/soak/run.c tests/faults/family.c
bench_soak_run_LDADD = $(screen_libs)

BENCHMARKS += bench-scaling bench-soak
bench-scaling: all
	@node $(srcdir)/bench/soak/scaling.mjs $(abs_builddir) '$(ONLY)'
bench-soak: all bench/soak/run$(EXEEXT)
	@bench/soak/run $(SOAK_BLOCKS)
endif
