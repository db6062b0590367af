reins_computer_SOURCES += \
	src/computer/pragma/activity.c \
	src/computer/pragma/discovery.c src/computer/pragma/discovery.h \
	src/computer/pragma/elements.c src/computer/pragma/elements.h \
	src/computer/pragma/gateway.c src/computer/pragma/gateway.h \
	src/computer/pragma/input.c \
	src/computer/pragma/inspections.c src/computer/pragma/inspections.h \
	src/computer/pragma/interview.c src/computer/pragma/interview.h \
	src/computer/pragma/journal.c src/computer/pragma/journal.h \
	src/computer/pragma/looking.c src/computer/pragma/looking.h \
	src/computer/pragma/operations.c \
	src/computer/pragma/pragma.c src/computer/pragma/pragma.h \
	src/computer/pragma/situation.c src/computer/pragma/situation.h \
	src/computer/pragma/vocabulary.c src/computer/pragma/vocabulary.h \
	src/computer/pragma/watcher.c src/computer/pragma/watcher.h \
	src/computer/pragma/windows.c src/computer/pragma/windows.h
