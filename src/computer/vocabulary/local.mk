reins_computer_SOURCES += \
	src/computer/vocabulary/app.c src/computer/vocabulary/app.h \
	src/computer/vocabulary/browser.c src/computer/vocabulary/browser.h \
	src/computer/vocabulary/finding.c src/computer/vocabulary/finding.h \
	src/computer/vocabulary/globals.c \
	src/computer/vocabulary/input.c src/computer/vocabulary/input.h \
	src/computer/vocabulary/page.c \
	src/computer/vocabulary/screen.c \
	src/computer/vocabulary/shell.c \
	src/computer/vocabulary/sight.c src/computer/vocabulary/sight.h \
	src/computer/vocabulary/snapshot.c src/computer/vocabulary/snapshot.h \
	src/computer/vocabulary/vocabulary.h \
	src/computer/vocabulary/windows.c src/computer/vocabulary/windows.h
