mcp_host = tests/mcp/host.c tests/mcp/host.h

check_PROGRAMS += tests/mcp/cloud
tests_mcp_cloud_SOURCES = tests/mcp/cloud.c $(mcp_host)
tests_mcp_cloud_LDADD = $(test_libs)

check_PROGRAMS += tests/mcp/protocol
tests_mcp_protocol_SOURCES = tests/mcp/protocol.c $(mcp_host)
tests_mcp_protocol_LDADD = $(test_libs)

if COMPUTER
check_PROGRAMS += tests/mcp/local
tests_mcp_local_SOURCES = tests/mcp/local.c $(mcp_host) tests/browser/site.c tests/browser/site.h
tests_mcp_local_LDADD = libtestpragma.a $(screen_libs) $(SOUP_LIBS)
EXTRA_tests_mcp_local_DEPENDENCIES = tests/mcp/clients/installed
endif

# Node looks for packages beside a script, so the scripts are copied to where those are installed.
official_clients = tests/mcp/official/package.json tests/mcp/official/package-lock.json \
	tests/mcp/official/session.mjs tests/mcp/official/stateless.mjs
EXTRA_DIST += $(official_clients)
tests/mcp/clients/installed: $(official_clients)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cp -f $^ $(@D) && cd $(@D) && \
	npm ci --loglevel=error --prefer-offline --no-audit --no-fund --ignore-scripts && touch $(@F)

clean-local: clean-mcp-clients
clean-mcp-clients:
	rm -rf tests/mcp/clients
.PHONY: clean-mcp-clients
