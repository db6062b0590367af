noinst_LIBRARIES += libmcp.a
libmcp_a_SOURCES = \
	src/mcp/fleet.c src/mcp/fleet.h \
	src/mcp/request.c src/mcp/request.h \
	src/mcp/result.c src/mcp/result.h \
	src/mcp/seat.c src/mcp/seat.h \
	src/mcp/server.c src/mcp/server.h \
	src/mcp/stop.c src/mcp/stop.h \
	src/mcp/tools.c src/mcp/tools.h \
	src/mcp/transport.c src/mcp/transport.h
