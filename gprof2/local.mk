# All but main is a library, which the tests link too.  Each folder lists its
# own files.
noinst_LIBRARIES += gprof2/libgprof2.a
gprof2_libgprof2_a_SOURCES =

include gprof2/analysis/local.mk
include gprof2/classic/gnu/local.mk
include gprof2/classic/graph/local.mk
include gprof2/classic/print/local.mk
include gprof2/classic/view/local.mk
include gprof2/cli/local.mk
include gprof2/model/local.mk
include gprof2/placement/local.mk
include gprof2/profile/local.mk
include gprof2/profile/gmon/local.mk
include gprof2/profile/perf/local.mk
include gprof2/program/local.mk
include gprof2/record/local.mk
include gprof2/report/local.mk
include gprof2/report/export/local.mk
include gprof2/report/html/local.mk
include gprof2/report/terminal/local.mk
include gprof2/text/local.mk

# What a program that uses gprof2's code links, and is rebuilt for.
GPROF2_ARCHIVES = gprof2/libgprof2.a bfd-shim/libshim.a lib/libbase.a
GPROF2_LIBS = $(GPROF2_ARCHIVES) $(BFD_LIBS) -lm

bin_PROGRAMS += gprof2/gprof2
gprof2_gprof2_SOURCES = gprof2/cli/main.c
gprof2_gprof2_LDADD = $(GPROF2_LIBS)
gprof2_gprof2_DEPENDENCIES = $(GPROF2_ARCHIVES) $(compat_library)
