noinst_LIBRARIES += libsession.a
libsession_a_SOURCES = \
	src/session/block.c src/session/block.h \
	src/session/errand.c src/session/errand.h \
	src/session/file_commands.c src/session/file_commands.h \
	src/session/lease.c src/session/lease.h \
	src/session/session.c src/session/session.h \
	src/session/snippet.c src/session/snippet.h
