reins_computer_SOURCES += \
	src/computer/pro/act.c \
	src/computer/pro/asking.c \
	src/computer/pro/bindings.h \
	src/computer/pro/content.c \
	src/computer/pro/element.c src/computer/pro/element.h \
	src/computer/pro/files.c \
	src/computer/pro/finding.c src/computer/pro/finding.h \
	src/computer/pro/input.c \
	src/computer/pro/labels.c src/computer/pro/labels.h \
	src/computer/pro/query.c src/computer/pro/query.h \
	src/computer/pro/ranks.c src/computer/pro/ranks.h \
	src/computer/pro/relations.c src/computer/pro/relations.h \
	src/computer/pro/scene.c src/computer/pro/scene.h \
	src/computer/pro/searching.c \
	src/computer/pro/sheets.c \
	src/computer/pro/steps.c src/computer/pro/steps.h \
	src/computer/pro/tables.c \
	src/computer/pro/text.c src/computer/pro/text.h
