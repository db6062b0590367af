check_LIBRARIES += libpicturetest.a
libpicturetest_a_SOURCES = \
	tests/picture/likeness.c tests/picture/likeness.h \
	tests/picture/playback.c tests/picture/playback.h \
	tests/picture/samples.c tests/picture/samples.h
picture_test_libs = libpicturetest.a libtestsupport.a $(picture_libs)

check_PROGRAMS += tests/picture/blocks tests/picture/painter tests/picture/pixels \
	tests/picture/plain tests/picture/show
tests_picture_blocks_SOURCES = tests/picture/blocks.c
tests_picture_blocks_LDADD = $(picture_test_libs) -lvterm
tests_picture_painter_SOURCES = tests/picture/painter.c
tests_picture_painter_LDADD = $(picture_test_libs)
tests_picture_pixels_SOURCES = tests/picture/pixels.c
tests_picture_pixels_LDADD = $(picture_test_libs)
tests_picture_show_SOURCES = tests/picture/show.c
tests_picture_show_LDADD = $(picture_test_libs)

tests_picture_plain_SOURCES = tests/picture/plain.c $(libpicture_a_SOURCES)
tests_picture_plain_CFLAGS = $(libpicture_a_CFLAGS) -DREINS_PLAIN
tests_picture_plain_LDADD = libpicturetest.a libtestsupport.a $(PICTURE_LIBS) $(base_libs)
