# Decide whether to build the library that --run preloads.

# GPROF2_SAMPLER
# Handle --disable-sampler.  Set the conditional SAMPLER,
# and substitute SAMPLER_FLAGS: the user's flags, less those that would bring a
# run-time library into the sampled program, or that do not suit a library.
AC_DEFUN([GPROF2_SAMPLER],
[AC_ARG_ENABLE([sampler],
  [AS_HELP_STRING([--disable-sampler],
                  [do not build the library that --run needs])])
SAMPLER_FLAGS=
for gprof2_flag in $CFLAGS $LDFLAGS; do
  AS_CASE([$gprof2_flag],
    [-fsanitize* | --coverage | -fprofile* | -ftest-coverage | -p | -pg], [],
    [-static* | -pie | -no-pie | -flto*], [],
    [SAMPLER_FLAGS="$SAMPLER_FLAGS $gprof2_flag"])
done
AC_SUBST([SAMPLER_FLAGS])

AC_MSG_CHECKING([whether to build the sampler])
gprof2_sampler=no
AS_IF([test "$enable_sampler" != no],
  [AC_COMPILE_IFELSE(
    [AC_LANG_PROGRAM([[#include <link.h>
                       #include <stdatomic.h>
                       #include <threads.h>
                       #if !defined __linux__ || !defined __GLIBC__
                       # error
                       #elif !defined __LP64__ || defined __AARCH64EB__
                       # error
                       #elif !defined __x86_64__ && !defined __aarch64__
                       # error
                       #endif]])],
    [gprof2_sampler=yes])])
AC_MSG_RESULT([$gprof2_sampler])
AS_IF([test $gprof2_sampler = no && test "$enable_sampler" = yes],
  [AC_MSG_ERROR([the sampler needs Linux and glibc 2.28, on x86-64 or AArch64])])
AM_CONDITIONAL([SAMPLER], [test $gprof2_sampler = yes])])
