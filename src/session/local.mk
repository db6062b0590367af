noinst_LIBRARIES += libsession.a
libsession_a_SOURCES = \
	src/session/block.c src/session/block.h \
	src/session/errand.c src/session/errand.h \
	src/session/file_commands.c src/session/file_commands.h \
	src/session/lease.c src/session/lease.h \
	src/session/literals.c src/session/literals.h \
	src/session/mask.c src/session/mask.h \
	src/session/recorder.c src/session/recorder.h \
	src/session/refs.c src/session/refs.h \
	src/session/secrets.c src/session/secrets.h \
	src/session/session.c src/session/session.h \
	src/session/sightings.c src/session/sightings.h \
	src/session/snippet.c src/session/snippet.h
