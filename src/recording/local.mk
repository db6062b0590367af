noinst_LIBRARIES += librecording.a
librecording_a_SOURCES = \
	src/recording/export/export.c src/recording/export/export.h \
	src/recording/export/markdown.c \
	src/recording/export/needs.c src/recording/export/needs.h \
	src/recording/export/page.c \
	src/recording/export/script.c \
	src/recording/format.h \
	src/recording/index.c src/recording/index.h \
	src/recording/live.c src/recording/live.h \
	src/recording/pins.c src/recording/pins.h \
	src/recording/reader.c src/recording/reader.h \
	src/recording/slides.c src/recording/slides.h \
	src/recording/values.c src/recording/values.h \
	src/recording/writer.c src/recording/writer.h

export_page = src/recording/export/page.html src/recording/export/page.css \
	src/recording/export/page.js
nodist_librecording_a_SOURCES = export-page.c
export-page.c: $(export_page) Makefile
	$(call embed,$(export_page))
EXTRA_DIST += $(export_page)
CLEANFILES += export-page.c
dist_man_MANS += man/reins-recording.5

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = examples/tour.js
