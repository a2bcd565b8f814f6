AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE \
	$(GLIB_CFLAGS) $(CMARK_CFLAGS) $(CAIRO_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wconversion -Wshadow

# Each layer uses only those after it.
bin_PROGRAMS = grokscope
noinst_LIBRARIES = libtui.a libapp.a libgrok.a
shared_libraries = libapp.a libgrok.a $(GLIB_LIBS) $(CMARK_LIBS) $(CAIRO_LIBS)
grokscope_LDADD = libtui.a $(shared_libraries) $(CURSES_LIBS)
libtui_a_CPPFLAGS = $(AM_CPPFLAGS) $(CURSES_CFLAGS) -D_XOPEN_SOURCE_EXTENDED

libgrok_a_SOURCES =

libapp_a_SOURCES =

libtui_a_SOURCES =

grokscope_SOURCES =

# Codes and lessons are compiled in, and installed too for use as handouts.
codesdir = $(pkgdatadir)/codes
lessonsdir = $(pkgdatadir)/lessons

dist_codes_DATA =

dist_lessons_DATA =

nodist_libapp_a_SOURCES = bundled.c
CLEANFILES = bundled.c
bundled.c: data/embed.sh $(dist_codes_DATA) $(dist_lessons_DATA) Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/data/embed.sh $(srcdir) $(dist_codes_DATA) \
		$(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

dist_man_MANS =

dist_doc_DATA =

# Tests. Every program under tests/ is built from the one source file of its name.
check_LIBRARIES = libreference.a
LDADD = libreference.a $(shared_libraries) -lm4ri

libreference_a_SOURCES =

unit_tests =

script_tests =

test_files =

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(script_tests)
TEST_EXTENSIONS = .sh
AM_TESTS_ENVIRONMENT = export GROKSCOPE='$(abs_builddir)/grokscope' \
	G_TEST_SRCDIR='$(abs_srcdir)/tests';
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash

EXTRA_DIST = data/embed.sh $(test_files)
