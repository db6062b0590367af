reins_computer_SOURCES += \
	src/computer/desktop/apps.c src/computer/desktop/apps.h \
	src/computer/desktop/capture.c src/computer/desktop/capture.h \
	src/computer/desktop/chooser.c src/computer/desktop/chooser.h \
	src/computer/desktop/clipboard.c src/computer/desktop/clipboard.h \
	src/computer/desktop/desktop.c src/computer/desktop/desktop.h \
	src/computer/desktop/internal.h \
	src/computer/desktop/keyboard.c src/computer/desktop/keyboard.h \
	src/computer/desktop/keys.c src/computer/desktop/keys.h \
	src/computer/desktop/pointer.c src/computer/desktop/pointer.h \
	src/computer/desktop/private.c src/computer/desktop/private.h \
	src/computer/desktop/program.c src/computer/desktop/program.h \
	src/computer/desktop/windows.c src/computer/desktop/windows.h \
	src/computer/desktop/x11.c src/computer/desktop/x11.h
reins_computer_LDADD += $(DESKTOP_LIBS)
scripts += src/computer/desktop/openbox.xml
