# One make for the whole tree: each folder's local.mk adds its part to these lists.
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
check_LIBRARIES =
dist_man_MANS =
man_MANS =
TESTS =
CLEANFILES =
EXTRA_DIST = LICENSE debian packages.txt quickstart

dist_doc_DATA = NEWS README.md
guidesdir = $(docdir)/docs
dist_guides_DATA = $(wildcard $(srcdir)/docs/*)

library_cflags = $(BASE_CFLAGS) $(CURL_CFLAGS) $(PICTURE_CFLAGS) $(UI_CFLAGS) \
	$(ENGINE_CFLAGS) $(SOUP_CFLAGS) $(DESKTOP_CFLAGS)
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir) \
	-DSOURCE_TREE='"$(abs_srcdir)"' -DBINDIR='"$(bindir)"' -DPKGDATADIR='"$(pkgdatadir)"' \
	$(patsubst -I%,-isystem %,$(library_cflags))
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2 $(WERROR)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr

# A recipe. Each file of $(1) becomes a string in the program: refs.js is reins_refs_js.
embed = $(AM_V_GEN)for file in $(1); do \
		echo "const char reins_$$(basename $$file | tr . _)[] = \"\"" && \
		od -An -v -to1 $(srcdir)/$$file | sed 's/ /\\/g; s/.*/"&"/' && echo ';' || exit; \
	done >$@.new && mv $@.new $@

include src/base/local.mk
include src/picture/local.mk
include src/simulang/local.mk
include src/computer/local.mk
include src/control/local.mk
include src/block/local.mk
include src/recording/local.mk
include src/session/local.mk
include src/check/local.mk
include src/mcp/local.mk
include ui/local.mk
include src/cli/local.mk
include completion/local.mk
include tests/local.mk
include bench/local.mk
include tests/fuzz/local.mk

# "make tidy" checks every C file; "make ui/layout.c.tidy" checks one.
c_files = $(shell cd $(srcdir) && find src ui tests bench -name node_modules -prune -o -name '*.c' -print)
tidy: $(c_files:=.tidy)
%.c.tidy:
	$(AM_V_GEN)clang-tidy --quiet $(srcdir)/$*.c -- -fno-caret-diagnostics $(DEFS) $(AM_CPPFLAGS) $(AM_CFLAGS)
.PHONY: tidy
