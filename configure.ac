AC_PREREQ([2.69])
AC_INIT([gprof2], [1.1])
AC_CONFIG_SRCDIR([m4/binutils.m4])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PROG_LN_S

# Automake's default has a `u' too, about which ar warns on most systems.
AC_SUBST([ARFLAGS], [${ARFLAGS-cr}])

# Only the tests and the benchmarks use Python.
AM_PATH_PYTHON([3.8], [], [:])

GPROF2_C11
GPROF2_BINUTILS
GPROF2_NO_PIE
AC_CHECK_FUNCS([memfd_create])
AC_SEARCH_LIBS([timer_create], [rt])
GPROF2_SAMPLER

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR_CFLAGS=-Werror])
AC_SUBST([WERROR_CFLAGS])

AC_ARG_ENABLE([gprof-alias],
  [AS_HELP_STRING([--enable-gprof-alias],
                  [install gprof2 under the name gprof as well])])
AM_CONDITIONAL([GPROF_ALIAS], [test "$enable_gprof_alias" = yes])

AC_ARG_WITH([bashcompdir],
  [AS_HELP_STRING([--with-bashcompdir=DIR],
                  [install the bash completion in DIR
                   @<:@DATADIR/bash-completion/completions@:>@])])
AS_CASE([$with_bashcompdir],
  ['' | yes], [bashcompdir='${datadir}/bash-completion/completions'],
  [no], [AC_MSG_ERROR([--with-bashcompdir needs a directory])],
  [bashcompdir=$with_bashcompdir])
AC_SUBST([bashcompdir])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
