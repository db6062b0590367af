if COMPUTER

# A driver's local.mk adds its C files to reins_computer_SOURCES, its libraries to
# reins_computer_LDADD and its JavaScript files to scripts.
scripts =
reins_computer_SOURCES = \
	src/computer/call.h \
	src/computer/computer.h \
	src/computer/script.c src/computer/script.h \
	src/computer/vocabulary/vocabulary.c src/computer/vocabulary/vocabulary.h
reins_computer_LDADD = $(SOUP_LIBS) $(base_libs)
bin_PROGRAMS += reins-computer

include src/computer/browser/local.mk
include src/computer/desktop/local.mk
include src/computer/tree/local.mk

nodist_reins_computer_SOURCES = scripts.c
scripts.c: $(scripts) Makefile
	$(AM_V_GEN)printf '<gresources><gresource>%s</gresource></gresources>' \
		'$(scripts:%=<file>%</file>)' >scripts.xml && \
	$(GLIB_COMPILE_RESOURCES) --generate-source --sourcedir=$(srcdir) --target=$@ scripts.xml
EXTRA_DIST += $(scripts)
CLEANFILES += scripts.c scripts.xml

endif
