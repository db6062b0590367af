AC_INIT([reins], [0.1])
AC_CONFIG_SRCDIR([src/base/json.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([werror],
	[AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([computer],
	[AS_HELP_STRING([--disable-computer], [build the client alone, without reins-computer])])
AM_CONDITIONAL([COMPUTER], [test "$enable_computer" != no])

PKG_CHECK_MODULES([BASE], [gio-unix-2.0 >= 2.74 libcjson])
PKG_CHECK_MODULES([CURL], [libcurl >= 7.85])
PKG_CHECK_MODULES([PICTURE], [libsixel libturbojpeg spng libdeflate])
PKG_CHECK_MODULES([UI], [ncursesw libedit])

AS_IF([test "$enable_computer" != no], [
	PKG_CHECK_MODULES([ENGINE], [javascriptcoregtk-4.1])
	PKG_CHECK_MODULES([SOUP], [libsoup-3.0 >= 3.2])
	PKG_CHECK_MODULES([DESKTOP], [atspi-2 xcb xcb-shm xcb-xtest xkbcommon libturbojpeg spng])
	PKG_CHECK_VAR([GLIB_COMPILE_RESOURCES], [gio-2.0], [glib_compile_resources])
])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
