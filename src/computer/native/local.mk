reins_computer_SOURCES += \
	src/computer/native/actions.c src/computer/native/actions.h \
	src/computer/native/app.c src/computer/native/app.h \
	src/computer/native/bus.c src/computer/native/bus.h \
	src/computer/native/frames.c src/computer/native/frames.h \
	src/computer/native/node.c src/computer/native/node.h \
	src/computer/native/selector.c src/computer/native/selector.h \
	src/computer/native/target.c src/computer/native/target.h \
	src/computer/native/walk.c src/computer/native/walk.h
