reins_computer_SOURCES += \
	src/computer/browser/action.c src/computer/browser/action.h \
	src/computer/browser/browser.c src/computer/browser/browser.h \
	src/computer/browser/cdp.c src/computer/browser/cdp.h \
	src/computer/browser/document.c src/computer/browser/document.h \
	src/computer/browser/evaluate.c \
	src/computer/browser/events.c \
	src/computer/browser/front.c src/computer/browser/front.h \
	src/computer/browser/internal.h \
	src/computer/browser/launch.c src/computer/browser/launch.h \
	src/computer/browser/mouse.c \
	src/computer/browser/navigation.c \
	src/computer/browser/page.h \
	src/computer/browser/picture.c src/computer/browser/picture.h \
	src/computer/browser/reading.c \
	src/computer/browser/tab.c \
	src/computer/browser/typing.c \
	src/computer/browser/upload.c
scripts += \
	src/computer/browser/page/agent.js \
	src/computer/browser/page/aiming.js \
	src/computer/browser/page/elements.js \
	src/computer/browser/page/fields.js \
	src/computer/browser/page/identity.js \
	src/computer/browser/page/measuring.js \
	src/computer/browser/page/members.js \
	src/computer/browser/page/names.js \
	src/computer/browser/page/properties.js \
	src/computer/browser/page/reading.js \
	src/computer/browser/page/roles.js \
	src/computer/browser/page/selectors.js \
	src/computer/browser/preferences.json
