# GPROF2_NO_PIE
# Handle --enable-pie, and substitute NO_PIE_LDFLAGS.
#
# The tables of a static libopcodes hold thousands of pointers.  In a
# position-independent executable the loader must patch them all at each
# start, which doubles the page faults of a small report and makes it slower
# than GNU gprof's.
AC_DEFUN([GPROF2_NO_PIE],
[AC_ARG_ENABLE([pie],
  [AS_HELP_STRING([--enable-pie],
                  [let the compiler make a position-independent executable,
                   which starts more slowly])])
AS_IF([test "$enable_pie" != yes],
  [AC_MSG_CHECKING([whether $CC accepts -no-pie])
   gprof2_saved_LDFLAGS=$LDFLAGS
   LDFLAGS="-no-pie $LDFLAGS"
   AC_LINK_IFELSE([AC_LANG_PROGRAM],
     [AC_MSG_RESULT([yes]); NO_PIE_LDFLAGS=-no-pie],
     [AC_MSG_RESULT([no])])
   LDFLAGS=$gprof2_saved_LDFLAGS])
AC_SUBST([NO_PIE_LDFLAGS])])
