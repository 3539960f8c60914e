AC_PREREQ([2.69])
AC_INIT([gprof2], [1.0])
AC_CONFIG_SRCDIR([COPYING])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
AC_PROG_AWK

# Only the tests and the benchmarks use Python.
AM_PATH_PYTHON([3.8], [], [:])

AC_SUBST([BFD_CPPFLAGS], [])
AC_SUBST([LIBIBERTY_CPPFLAGS], [-isystem\ /usr/include/libiberty])
AC_SUBST([BFD_LIBS],
  ['-l:libopcodes.a -l:libbfd.a -l:libsframe.a -liberty -lz -lzstd'])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
