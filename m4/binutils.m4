# Find libbfd, libopcodes and libiberty, and check that they work together.

# GPROF2_BINUTILS
# Handle --with-bfd and --with-libiberty, and substitute:
#   BFD_CPPFLAGS, LIBIBERTY_CPPFLAGS   where the headers are
#   BFD_ONLY_LIBS    libopcodes, libbfd and libsframe
#   BFD_BASE_LIBS    libiberty and the system libraries that those need
#   BFD_HAS_AOUT     yes or no, for the a.out test
# With the conditional OBJALLOC_COMPAT, bfd-shim/objalloc-compat.c must be
# linked between the two.
AC_DEFUN([GPROF2_BINUTILS],
[_GPROF2_PREFIX_OPTION([bfd],
   [take libbfd and libopcodes from PREFIX/include and PREFIX/lib])
_GPROF2_PREFIX_OPTION([libiberty],
   [take libiberty from PREFIX @<:@that of libbfd if it has one,
    else the system's@:>@])

gprof2_saved_CPPFLAGS=$CPPFLAGS
gprof2_saved_LIBS=$LIBS
_GPROF2_COMPRESSION
_GPROF2_REQUIRE([elfutils/libdw.h], [dw], [dwarf_cfi_addrframe], [libdw-dev])
_GPROF2_REQUIRE([libelf.h], [elf], [elf_begin], [libelf-dev])
_GPROF2_LIBIBERTY
_GPROF2_LIBBFD
_GPROF2_AOUT
_GPROF2_LIBIBERTY_MATCHES
CPPFLAGS=$gprof2_saved_CPPFLAGS
LIBS=$gprof2_saved_LIBS

AC_SUBST([BFD_CPPFLAGS])
AC_SUBST([LIBIBERTY_CPPFLAGS])
AC_SUBST([BFD_ONLY_LIBS])
AC_SUBST([BFD_BASE_LIBS])])

# _GPROF2_PREFIX_OPTION(NAME, HELP)
# Leave an absolute directory in $with_NAME, or nothing.
AC_DEFUN([_GPROF2_PREFIX_OPTION],
[AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1=PREFIX], [$2])])
AS_CASE([$with_$1],
  ['' | yes], [with_$1=],
  [no], [AC_MSG_ERROR([gprof2 cannot be built without $1])],
  [test -d "$with_$1" || AC_MSG_ERROR([--with-$1: $with_$1 is not a directory])
   with_$1=`CDPATH= cd "$with_$1" && pwd`])])

# _GPROF2_MISSING(WHAT, PACKAGE)
AC_DEFUN([_GPROF2_MISSING],
[AC_MSG_ERROR([$1.
On Debian or Ubuntu, install the package $2.])])

# _GPROF2_FIND_LIBDIR(VARIABLE, PREFIX, FILE)
# Set VARIABLE to the library directory of PREFIX that holds FILE, or empty.
AC_DEFUN([_GPROF2_FIND_LIBDIR],
[$1=
for gprof2_dir in "lib/`$CC -print-multiarch 2>/dev/null`" lib lib64; do
  gprof2_dir=$2/${gprof2_dir%/}
  AS_IF([test -f "$gprof2_dir/$3"], [$1=$gprof2_dir; break])
done])

# _GPROF2_REQUIRE(HEADER, LIBRARY, FUNCTION, PACKAGE)
AC_DEFUN([_GPROF2_REQUIRE],
[AC_CHECK_HEADER([$1], [], [_GPROF2_MISSING([$1 was not found], [$4])])
AC_CHECK_LIB([$2], [$3], [BFD_BASE_LIBS="$BFD_BASE_LIBS -l$2"],
  [_GPROF2_MISSING([lib$2 was not found], [$4])])])

# zlib is for libbfd; the others unpack debug data.
AC_DEFUN([_GPROF2_COMPRESSION],
[BFD_BASE_LIBS=
_GPROF2_REQUIRE([zlib.h], [z], [inflate], [zlib1g-dev])
_GPROF2_REQUIRE([zstd.h], [zstd], [ZSTD_decompress], [libzstd-dev])
_GPROF2_REQUIRE([libdeflate.h], [deflate], [libdeflate_zlib_decompress_ex],
  [libdeflate-dev])
_GPROF2_REQUIRE([lzma.h], [lzma], [lzma_stream_decoder], [liblzma-dev])])

AC_DEFUN([_GPROF2_LIBIBERTY],
[AC_MSG_CHECKING([for libiberty])
gprof2_prefix=${with_libiberty:-$with_bfd}
gprof2_libdir=
AS_IF([test -n "$gprof2_prefix"],
  [_GPROF2_FIND_LIBDIR([gprof2_libdir], [$gprof2_prefix], [libiberty.a])])
AS_IF([test -n "$gprof2_libdir"],
  [gprof2_libiberty=$gprof2_libdir/libiberty.a
   gprof2_roots=$gprof2_prefix],
  [test -n "$with_libiberty"],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([there is no libiberty.a in $with_libiberty/lib.
Binutils installs it when configured with --enable-install-libiberty.])],
  [gprof2_libiberty=-liberty
   gprof2_roots='/usr/local /usr'])

LIBS="$gprof2_libiberty $gprof2_saved_LIBS"
gprof2_found=no
for gprof2_root in $gprof2_roots; do
  LIBIBERTY_CPPFLAGS="-isystem $gprof2_root/include/libiberty"
  CPPFLAGS="$LIBIBERTY_CPPFLAGS $gprof2_saved_CPPFLAGS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <libiberty.h>
                       #include <demangle.h>]],
                     [[return !cplus_demangle (lbasename (""), 0);]])],
    [gprof2_found=$gprof2_libiberty; break])
done
AC_MSG_RESULT([$gprof2_found])
AS_IF([test "$gprof2_found" = no],
  [_GPROF2_MISSING([libiberty or its headers were not found],
                   [libiberty-dev])])
BFD_BASE_LIBS="$gprof2_libiberty $BFD_BASE_LIBS"])

# A program that needs all of libbfd and libopcodes.  It fails to open a
# file, then opens and closes one, whose format libbfd need not know.
m4_define([_GPROF2_BFD_PROGRAM],
[AC_LANG_PROGRAM([[#include <bfd.h>
                   #include <dis-asm.h>
                   $1]],
  [[disassemble_info info;
    bfd *file;
    bfd_init ();
    init_disassemble_info (&info, 0, 0, 0);
    disassembler (bfd_arch_unknown, 0, 0, 0);
    if (bfd_openr ("conftest.absent", 0))
      return 1;
    file = bfd_openr ("conftest$ac_exeext", 0);
    if (!file)
      return 1;
    bfd_check_format (file, bfd_object);
    return !bfd_close (file);]])])

AC_DEFUN([_GPROF2_LIBBFD],
[AS_IF([test -n "$with_bfd"],
  [# Binutils for another target installs libbfd in PREFIX/HOST/TARGET.
   for gprof2_bfd_root in "$with_bfd" "$with_bfd"/*-*/*; do
     test -f "$gprof2_bfd_root/include/bfd.h" && break
   done
   AS_IF([test ! -f "$gprof2_bfd_root/include/bfd.h"],
     [AC_MSG_ERROR([there is no bfd.h in $with_bfd/include.
Binutils installs it when configured with --enable-install-libbfd.])])
   BFD_CPPFLAGS="-isystem $gprof2_bfd_root/include"])
CPPFLAGS="$BFD_CPPFLAGS $CPPFLAGS"
AC_CHECK_HEADER([dis-asm.h], [],
  [_GPROF2_MISSING([the headers of libbfd and libopcodes were not found],
                   [binutils-dev])],
  [[#include <bfd.h>]])

AC_MSG_CHECKING([for the interface of binutils 2.39 or later])
AC_COMPILE_IFELSE([_GPROF2_BFD_PROGRAM],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([this libbfd is too old.
Build binutils 2.40 or later, and name it with --with-bfd=PREFIX.])])

AC_MSG_CHECKING([how to link libbfd])
AS_IF([test -n "$with_bfd"],
  [_GPROF2_LINK_PREFIX_LIBBFD],
  [# The shared libbfd changes its interface with every release, so Debian
   # asks programs to link the static one.
   AS_IF([test -f "`$CC $LDFLAGS -print-file-name=libbfd.a`"],
     [_GPROF2_TRY_LIBBFD([-l:libopcodes.a -l:libbfd.a], [-l:libsframe.a])],
     [_GPROF2_TRY_LIBBFD([-lopcodes -lbfd], [-lsframe])])])
AS_IF([test -z "$BFD_ONLY_LIBS"],
  [AC_MSG_RESULT([no])
   _GPROF2_EXPLAIN_LINK_FAILURE])
AC_MSG_RESULT([$BFD_ONLY_LIBS $BFD_BASE_LIBS])])

# The files are named in full: -L would also let the prefix's zlib or zstd
# replace the system's.
AC_DEFUN([_GPROF2_LINK_PREFIX_LIBBFD],
[for gprof2_ext in a so; do
  _GPROF2_FIND_LIBDIR([gprof2_libdir], [$gprof2_bfd_root],
                      [libbfd.$gprof2_ext])
  test -n "$gprof2_libdir" && break
done
AS_IF([test -z "$gprof2_libdir"],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([there is no libbfd in $gprof2_bfd_root/lib])])
gprof2_pair=$gprof2_libdir/libopcodes.$gprof2_ext
gprof2_pair="$gprof2_pair $gprof2_libdir/libbfd.$gprof2_ext"
test $gprof2_ext = so && gprof2_pair="$gprof2_pair -Wl,-rpath,$gprof2_libdir"
_GPROF2_FIND_LIBDIR([gprof2_libdir], [$with_bfd], [libsframe.a])
_GPROF2_TRY_LIBBFD([$gprof2_pair], [$gprof2_libdir/libsframe.a])])

# _GPROF2_TRY_LIBBFD(LIBOPCODES-AND-LIBBFD, LIBSFRAME)
# What libbfd needs depends on how it was configured.  Set BFD_ONLY_LIBS and
# extend BFD_BASE_LIBS with the first combination that links.
AC_DEFUN([_GPROF2_TRY_LIBBFD],
[for gprof2_libs in "$1 $2" "$1"; do
  for gprof2_more in '' ' -ldl'; do
    LIBS="$gprof2_libs $BFD_BASE_LIBS$gprof2_more $gprof2_saved_LIBS"
    AC_LINK_IFELSE([_GPROF2_BFD_PROGRAM], [BFD_ONLY_LIBS=$gprof2_libs])
    AS_IF([test -n "$BFD_ONLY_LIBS"],
      [BFD_BASE_LIBS=$BFD_BASE_LIBS$gprof2_more; break 2])
  done
done])

AC_DEFUN([_GPROF2_EXPLAIN_LINK_FAILURE],
[AC_MSG_ERROR([libbfd and libopcodes do not link; config.log says why.
On Debian or Ubuntu, install the package binutils-dev.  If libbfd is newer
than libiberty, name the matching one with --with-libiberty=PREFIX.])])

AC_DEFUN([_GPROF2_AOUT],
[AC_MSG_CHECKING([whether libbfd reads i386 a.out])
LIBS="$BFD_ONLY_LIBS $BFD_BASE_LIBS $gprof2_saved_LIBS"
AC_RUN_IFELSE(
  [AC_LANG_PROGRAM([[#include <bfd.h>]],
                   [[return !bfd_find_target ("a.out-i386-bsd", 0);]])],
  [BFD_HAS_AOUT=yes], [BFD_HAS_AOUT=no], [BFD_HAS_AOUT=no])
AC_MSG_RESULT([$BFD_HAS_AOUT])
AC_SUBST([BFD_HAS_AOUT])])

# libbfd 2.46 passes a null pointer to objalloc_free whenever it discards a
# bfd, which only a libiberty of the same age allows.  Nothing shows that
# before run time.  When cross-compiling, assume it: the remedy is harmless.
AC_DEFUN([_GPROF2_LIBIBERTY_MATCHES],
[AC_MSG_CHECKING([whether libiberty matches libbfd])
LIBS="$BFD_ONLY_LIBS $BFD_BASE_LIBS $gprof2_saved_LIBS"
AC_RUN_IFELSE([_GPROF2_BFD_PROGRAM],
  [gprof2_matches=yes], [gprof2_matches=no], [gprof2_matches=unknown])
AC_MSG_RESULT([$gprof2_matches])

AS_IF([test $gprof2_matches != yes],
  [AC_MSG_CHECKING([whether it is enough to guard objalloc_free])
   BFD_ONLY_LIBS="-Wl,--wrap=objalloc_free $BFD_ONLY_LIBS"
   LIBS="$BFD_ONLY_LIBS $BFD_BASE_LIBS $gprof2_saved_LIBS"
   AC_RUN_IFELSE(
     [_GPROF2_BFD_PROGRAM([#include "$srcdir/bfd-shim/objalloc-compat.c"])],
     [AC_MSG_RESULT([yes])],
     [AC_MSG_RESULT([no])
      AC_MSG_ERROR([libbfd cannot open a program with this libiberty.
Configure the same binutils with --enable-install-libiberty, and name it with
--with-libiberty=PREFIX.])],
     [AC_MSG_RESULT([assuming so])])])
AM_CONDITIONAL([OBJALLOC_COMPAT], [test $gprof2_matches != yes])])
