noinst_LIBRARIES += libbase.a
libbase_a_SOURCES = \
	src/base/credential.c src/base/credential.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/geometry.h \
	src/base/json.c src/base/json.h \
	src/base/paths.c src/base/paths.h \
	src/base/settings.c src/base/settings.h \
	src/base/text.c src/base/text.h
base_libs = libbase.a $(BASE_LIBS) -lm
