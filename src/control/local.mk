noinst_LIBRARIES += libcontrol.a
libcontrol_a_SOURCES = \
	src/control/client.c src/control/client.h \
	src/control/curl.c src/control/curl.h \
	src/control/endpoint.c src/control/endpoint.h \
	src/control/http.c src/control/http.h \
	src/control/link.c src/control/link.h \
	src/control/machine.c src/control/machine.h \
	src/control/protocol.h \
	src/control/refusal.c src/control/refusal.h \
	src/control/response.c src/control/response.h
control_libs = libcontrol.a
