noinst_LIBRARIES += libblock.a
libblock_a_SOURCES = \
	src/block/block.c src/block/block.h \
	src/block/literals.c src/block/literals.h \
	src/block/mask.c src/block/mask.h \
	src/block/refs.c src/block/refs.h \
	src/block/secrets.c src/block/secrets.h \
	src/block/sightings.c src/block/sightings.h \
	src/block/snippet.c src/block/snippet.h \
	src/block/typings.c src/block/typings.h

block_scripts = src/block/refs.js src/block/survey.js
nodist_libblock_a_SOURCES = block-scripts.c
block-scripts.c: $(block_scripts) Makefile
	$(call embed,$(block_scripts))
EXTRA_DIST += $(block_scripts)
CLEANFILES += block-scripts.c
