# GPROF2_C11
# Stop unless the compiler builds C11 with atomics and POSIX threads, given
# the options that Makefile.am passes.
AC_DEFUN([GPROF2_C11],
[AC_MSG_CHECKING([whether $CC builds C11 with threads])
gprof2_saved_CFLAGS=$CFLAGS
CFLAGS="-std=c11 -pthread -ffp-contract=off $CFLAGS"
AC_LINK_IFELSE(
  [AC_LANG_PROGRAM([[#include <pthread.h>
                     #include <stdatomic.h>
                     static atomic_int count;]],
                   [[pthread_join (pthread_self (), 0);
                     return atomic_fetch_add (&count, 1);]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([gprof2 needs GCC or Clang, and POSIX threads.
On Debian or Ubuntu, install the packages gcc and libc6-dev.])])
CFLAGS=$gprof2_saved_CFLAGS])
