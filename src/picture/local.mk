noinst_LIBRARIES += libpicture.a
libpicture_a_SOURCES = \
	src/picture/blocks.c src/picture/blocks.h \
	src/picture/canvas.c src/picture/canvas.h \
	src/picture/changes.c src/picture/changes.h \
	src/picture/colour.h \
	src/picture/decode.h src/picture/decode-jpeg.c src/picture/decode-png.c \
	src/picture/decode-png-fast.c \
	src/picture/detail.c src/picture/detail.h \
	src/picture/image.c src/picture/image.h \
	src/picture/kitty.c src/picture/kitty.h \
	src/picture/layers.c src/picture/layers.h \
	src/picture/mapping.c src/picture/mapping.h \
	src/picture/memory.c src/picture/memory.h \
	src/picture/painter.c src/picture/painter.h \
	src/picture/palette.c src/picture/palette.h \
	src/picture/parallel.c src/picture/parallel.h \
	src/picture/quantize.c src/picture/quantize.h \
	src/picture/scale.c src/picture/scale.h \
	src/picture/scale-kernels.c src/picture/scale-kernels.h \
	src/picture/sixel.c src/picture/sixel.h \
	src/picture/view.c src/picture/view.h
libpicture_a_CFLAGS = $(AM_CFLAGS) -ftree-vectorize -fno-trapping-math
picture_libs = libpicture.a $(PICTURE_LIBS) $(base_libs)
