# One makefile for the whole tree; each folder lists its own files.

AM_CPPFLAGS = -I$(top_srcdir) $(BFD_CPPFLAGS) $(LIBIBERTY_CPPFLAGS)
# The classic reports depend on the rounding of each floating-point step.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -Wall -Wextra \
  -Wmissing-prototypes -Wstrict-prototypes -Wshadow $(WERROR_CFLAGS)
AM_LDFLAGS = $(NO_PIE_LDFLAGS)

bin_PROGRAMS =
noinst_LIBRARIES =
noinst_HEADERS =
check_PROGRAMS =
check_LIBRARIES =
EXTRA_PROGRAMS =
dist_man_MANS =
dist_doc_DATA =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap

# What a program that uses bfd-shim links after it.
BFD_LIBS = $(BFD_ONLY_LIBS) $(compat_library) $(BFD_BASE_LIBS)
if OBJALLOC_COMPAT
compat_library = bfd-shim/libcompat.a
noinst_LIBRARIES += bfd-shim/libcompat.a
bfd_shim_libcompat_a_SOURCES = bfd-shim/objalloc-compat.c
endif

include lib/local.mk
include bfd-shim/local.mk
include gprof2/local.mk
include sampler/local.mk
include testsuite/local.mk
include testsuite/aout/local.mk
include testsuite/bench/local.mk
include testsuite/recordings/local.mk
include testsuite/run/local.mk
include testsuite/terminal/local.mk
include testsuite/coverage.mk
include testsuite/fuzz/local.mk
include testsuite/oracle/local.mk
include testsuite/unit/local.mk
include testsuite/exports/local.mk
include demo/local.mk
include docs/local.mk

if GPROF_ALIAS
installed_name = `echo gprof2 | sed '$(transform)'`
alias_name = `echo gprof | sed '$(transform)'`

install-exec-hook:
	cd '$(DESTDIR)$(bindir)' && rm -f $(alias_name)$(EXEEXT) \
	  && $(LN_S) $(installed_name)$(EXEEXT) $(alias_name)$(EXEEXT)

install-data-hook:
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man1'
	cd '$(DESTDIR)$(mandir)/man1' && rm -f $(alias_name).1 \
	  && $(LN_S) $(installed_name).1 $(alias_name).1

uninstall-hook:
	rm -f '$(DESTDIR)$(bindir)'/$(alias_name)$(EXEEXT) \
	  '$(DESTDIR)$(mandir)'/man1/$(alias_name).1
endif

AM_DISTCHECK_CONFIGURE_FLAGS = --enable-gprof-alias
