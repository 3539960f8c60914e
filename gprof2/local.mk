# All but main is a library, which the tests link too.
noinst_LIBRARIES += gprof2/libgprof2.a
gprof2_libgprof2_a_SOURCES = \
  gprof2/analysis/bias.c gprof2/analysis/bias.h \
  gprof2/analysis/costs.c gprof2/analysis/costs.h \
  gprof2/analysis/cycles.c \
  gprof2/analysis/fit.c gprof2/analysis/fit.h \
  gprof2/analysis/graph.c gprof2/analysis/graph.h \
  gprof2/analysis/misplacement.c gprof2/analysis/misplacement.h \
  gprof2/analysis/model.c gprof2/analysis/model.h \
  gprof2/analysis/model_sums.c \
  gprof2/analysis/numbering.c \
  gprof2/analysis/ordering.c gprof2/analysis/ordering.h \
  gprof2/analysis/propagate.c \
  gprof2/analysis/rows.c gprof2/analysis/rows.h \
  gprof2/checks.c gprof2/checks.h \
  gprof2/classic.c \
  gprof2/cli/apply.c gprof2/cli/apply.h \
  gprof2/cli/option_table.c gprof2/cli/option_table.h \
  gprof2/cli/options.c gprof2/cli/options.h \
  gprof2/cli/progress.c gprof2/cli/progress.h \
  gprof2/cli/words.c gprof2/cli/words.h \
  gprof2/gnu_notes.c gprof2/gnu_notes.h \
  gprof2/inputs.c gprof2/inputs.h \
  gprof2/profile/formats.h \
  gprof2/profile/geometry.c gprof2/profile/geometry.h \
  gprof2/profile/profile.c gprof2/profile/profile.h \
  gprof2/profile/read.c \
  gprof2/profile/write.c \
  gprof2/report/annotated.c \
  gprof2/report/batches.c \
  gprof2/report/call_graph.c \
  gprof2/report/counts.c \
  gprof2/report/document.h \
  gprof2/report/explanations.c gprof2/report/explanations.h \
  gprof2/report/file_info.c \
  gprof2/report/flat.c \
  gprof2/report/index.c \
  gprof2/report/labels.c gprof2/report/labels.h \
  gprof2/report/link_order.c \
  gprof2/report/page.c gprof2/report/page.h \
  gprof2/report/sources.c gprof2/report/sources.h \
  gprof2/reports.c \
  gprof2/run.c gprof2/run.h \
  gprof2/view/call_sites.c gprof2/view/call_sites.h \
  gprof2/view/code.c gprof2/view/code.h \
  gprof2/view/functions.c gprof2/view/functions.h \
  gprof2/view/gnu_answers.c gprof2/view/gnu_answers.h \
  gprof2/view/gnu_bins.c gprof2/view/gnu_bins.h \
  gprof2/view/gnu_calls.c gprof2/view/gnu_calls.h \
  gprof2/view/gnu_elf_names.c gprof2/view/gnu_elf_names.h \
  gprof2/view/gnu_locator.c gprof2/view/gnu_locator.h \
  gprof2/view/gnu_symbols.c gprof2/view/gnu_symbols.h \
  gprof2/view/gnu_trie.c gprof2/view/gnu_trie.h \
  gprof2/view/gnu_units.c gprof2/view/gnu_units.h \
  gprof2/view/gnu_view.c gprof2/view/gnu_view.h \
  gprof2/view/matches.c gprof2/view/matches.h \
  gprof2/view/nm_files.c gprof2/view/nm_files.h \
  gprof2/view/placement.c gprof2/view/placement.h \
  gprof2/view/precise_view.c gprof2/view/precise_view.h \
  gprof2/view/selection.c gprof2/view/selection.h \
  gprof2/view/symspec.c gprof2/view/symspec.h \
  gprof2/view/view.c gprof2/view/view.h

# What a program that uses gprof2's code links, and is rebuilt for.
GPROF2_ARCHIVES = gprof2/libgprof2.a bfd-shim/libshim.a lib/libbase.a
GPROF2_LIBS = $(GPROF2_ARCHIVES) $(BFD_LIBS) -lm

bin_PROGRAMS += gprof2/gprof2
gprof2_gprof2_SOURCES = gprof2/main.c
gprof2_gprof2_LDADD = $(GPROF2_LIBS)
gprof2_gprof2_DEPENDENCIES = $(GPROF2_ARCHIVES) $(compat_library)
