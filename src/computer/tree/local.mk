tree_sources = \
	src/computer/tree/lines.c src/computer/tree/lines.h \
	src/computer/tree/match.c src/computer/tree/match.h \
	src/computer/tree/print.c src/computer/tree/print.h \
	src/computer/tree/refs.c src/computer/tree/refs.h \
	src/computer/tree/rows.c src/computer/tree/rows.h \
	src/computer/tree/tree.c src/computer/tree/tree.h \
	src/computer/tree/words.c src/computer/tree/words.h
reins_computer_SOURCES += $(tree_sources)
