reins_computer_SOURCES += \
	src/computer/sight/ground.c src/computer/sight/ground.h \
	src/computer/sight/judge.c src/computer/sight/judge.h \
	src/computer/sight/model.c src/computer/sight/model.h \
	src/computer/sight/ocr.c src/computer/sight/ocr.h
