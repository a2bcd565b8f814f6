AC_INIT([grokscope], [1.0])
AC_CONFIG_SRCDIR([src/core/learner.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

dnl The scan's loops are only vectorised at -O3.
: ${CFLAGS="-O3 -g"}
AC_PROG_CC
AC_PROG_AWK
: ${ARFLAGS=cr}
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB

LIBS="-lm $LIBS"
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.72])
PKG_CHECK_MODULES([CMARK], [libcmark])

AC_ARG_WITH([cairo], [AS_HELP_STRING([--without-cairo], [leave out PNG, SVG and PDF export])])
have_cairo=no
AS_IF([test "x$with_cairo" != xno], [PKG_CHECK_MODULES([CAIRO], [cairo], [have_cairo=yes], [:])])
AS_CASE([$have_cairo:$with_cairo],
  [yes:*], [AC_DEFINE([HAVE_CAIRO])],
  [no:yes], [AC_MSG_ERROR([--with-cairo was given, but pkg-config does not find cairo])])

dnl Only the tests use M4RI, for ranks that owe nothing to our own elimination.
AC_CHECK_LIB([m4ri], [mzd_init], [have_m4ri=yes], [have_m4ri=no])
AM_CONDITIONAL([HAVE_M4RI], [test $have_m4ri = yes])

AC_ARG_VAR([CURSES_CFLAGS], [compiler flags for wide-character curses])
AC_ARG_VAR([CURSES_LIBS], [linker flags for wide-character curses])
AC_MSG_CHECKING([for wide-character curses])
: ${CURSES_CFLAGS=`$PKG_CONFIG --cflags-only-I ncursesw 2>/dev/null`}
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS found_curses=no
CPPFLAGS="$CPPFLAGS $CURSES_CFLAGS -D_XOPEN_SOURCE_EXTENDED"
for libs in "$CURSES_LIBS" "`$PKG_CONFIG --libs ncursesw 2>/dev/null`" -lncursesw -lncurses; do
  test -n "$libs" || continue
  LIBS="$libs $saved_LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <curses.h>]], [[wint_t key; return get_wch(&key);]])],
    [found_curses=$libs; break])
done
CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS CURSES_LIBS=$found_curses
AC_MSG_RESULT([$found_curses])
AS_IF([test "$found_curses" = no],
  [AC_MSG_ERROR([ncursesw is missing: install it, or set CURSES_CFLAGS and CURSES_LIBS])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
