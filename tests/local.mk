# Every test program speaks TAP through GLib's test framework.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TESTS += $(check_PROGRAMS)

check_LIBRARIES += libtestsupport.a
libtestsupport_a_SOURCES = \
	tests/support/sandbox.c tests/support/sandbox.h \
	tests/support/screen.c tests/support/screen.h \
	tests/support/emulator.h tests/support/looking.c tests/support/typing.c \
	tests/support/service.c tests/support/service.h \
	tests/support/sshd.c tests/support/sshd.h \
	tests/support/scripted.c tests/support/scripted.h
test_libs = libtestsupport.a $(base_libs)
# configure does not look for libvterm, which may be installed after the first build.
screen_libs = libtestsupport.a libui.a $(base_libs) -lvterm
EXTRA_DIST += tests/support/scripted.js

include tests/base/local.mk
include tests/picture/local.mk
include tests/simulang/local.mk
include tests/computer/local.mk
include tests/control/local.mk
include tests/mcp/local.mk
include tests/console/local.mk
include tests/terminal/local.mk
include tests/desktop/local.mk
include tests/tree/local.mk
include tests/browser/local.mk
include tests/native/local.mk
include tests/recording/local.mk
include tests/sight/local.mk
include tests/pragma/local.mk
include tests/pro/local.mk
include tests/manual/local.mk
include tests/faults/local.mk
