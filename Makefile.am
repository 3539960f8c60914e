# One makefile for the whole tree; each folder lists its own files.

AM_CPPFLAGS = -I$(top_srcdir) $(BFD_CPPFLAGS) $(LIBIBERTY_CPPFLAGS)
# The classic reports depend on the rounding of each floating-point step.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -Wall -Wextra \
  -Wmissing-prototypes -Wstrict-prototypes -Wshadow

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
EXTRA_DIST =

include lib/local.mk
include bfd-shim/local.mk
include gprof2/local.mk
include testsuite/local.mk
