noinst_LIBRARIES += libsession.a
libsession_a_SOURCES = \
	src/session/errand.c src/session/errand.h \
	src/session/escort.c src/session/escort.h \
	src/session/file_commands.c src/session/file_commands.h \
	src/session/lease.c src/session/lease.h \
	src/session/recorder.c src/session/recorder.h \
	src/session/session.c src/session/session.h
session_libs = libsession.a librecording.a libblock.a libsimulang.a
