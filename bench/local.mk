# Each folder adds its bench-* target to BENCHMARKS, and its helper programs to EXTRA_PROGRAMS.
BENCHMARKS =
EXTRA_PROGRAMS =
CLEANFILES += $(EXTRA_PROGRAMS)

include bench/pictures/local.mk
include bench/console/local.mk
include bench/browser/local.mk
include bench/mcp/local.mk
include bench/recordings/local.mk
include bench/soak/local.mk

# In turn, even under -j, so that none disturbs another's timings.
bench:
	@for target in $(BENCHMARKS); do $(MAKE) $(AM_MAKEFLAGS) -s $$target || exit; echo; done
.PHONY: bench $(BENCHMARKS)
