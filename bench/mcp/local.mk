# make bench-mcp
EXTRA_DIST += bench/mcp/run.mjs

if COMPUTER
BENCHMARKS += bench-mcp
bench-mcp: all bench/browser/peers/installed
	@node $(srcdir)/bench/mcp/run.mjs $(abs_builddir)
endif
