# Each folder adds its bench-* target to BENCHMARKS, and its helper programs to EXTRA_PROGRAMS.
BENCHMARKS =
EXTRA_PROGRAMS =
CLEANFILES += $(EXTRA_PROGRAMS) bench/ratios.tsv
EXTRA_DIST += bench/ratios.awk bench/ratios.mjs

include bench/pictures/local.mk
include bench/console/local.mk
include bench/browser/local.mk
include bench/mcp/local.mk
include bench/recordings/local.mk
include bench/soak/local.mk

# In turn, even under -j, so that none disturbs another's timings.
bench:
	@$(MKDIR_P) bench && : >bench/ratios.tsv
	@for target in $(BENCHMARKS); do \
		RATIOS='$(abs_builddir)/bench/ratios.tsv' $(MAKE) $(AM_MAKEFLAGS) -s $$target || exit; \
		echo; \
	done
	@$(AWK) -f $(srcdir)/bench/ratios.awk bench/ratios.tsv
.PHONY: bench $(BENCHMARKS)
