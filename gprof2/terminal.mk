# The summary, source and diff reports, and their analysis.
gprof2_libgprof2_a_SOURCES += \
  gprof2/analysis/diff.c gprof2/analysis/diff.h \
  gprof2/analysis/folding.c gprof2/analysis/folding.h \
  gprof2/analysis/matching.c gprof2/analysis/matching.h \
  gprof2/analysis/repeats.c gprof2/analysis/repeats.h \
  gprof2/analysis/summary.c gprof2/analysis/summary.h \
  gprof2/analysis/warnings.c gprof2/analysis/warnings.h \
  gprof2/report/source_text.c gprof2/report/source_text.h
