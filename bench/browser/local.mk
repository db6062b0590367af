# make bench-browser
EXTRA_DIST += bench/browser/mcp.mjs bench/browser/pages.mjs bench/browser/run.mjs bench/browser/tools.mjs

browser_peers = @playwright/mcp@0.0.88 agent-browser@0.41.2
bench/browser/peers/installed: $(srcdir)/bench/browser/local.mk
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	npm install --prefix $(@D) --silent --no-audit --no-fund --ignore-scripts $(browser_peers) && \
	chmod +x $(@D)/node_modules/agent-browser/bin/* && touch $@

if COMPUTER
BENCHMARKS += bench-browser
bench-browser: all bench/browser/peers/installed
	@node $(srcdir)/bench/browser/run.mjs $(abs_builddir)
endif
