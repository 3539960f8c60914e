# The summary, source and diff reports, and their analysis.
gprof2_libgprof2_a_SOURCES += \
  gprof2/analysis/diff.c gprof2/analysis/diff.h \
  gprof2/analysis/folding.c gprof2/analysis/folding.h \
  gprof2/analysis/line_matching.c \
  gprof2/analysis/listing.c gprof2/analysis/listing.h \
  gprof2/analysis/matching.c gprof2/analysis/matching.h \
  gprof2/analysis/repeats.c gprof2/analysis/repeats.h \
  gprof2/analysis/summary.c gprof2/analysis/summary.h \
  gprof2/analysis/warnings.c gprof2/analysis/warnings.h \
  gprof2/report/source_text.c gprof2/report/source_text.h \
  gprof2/report/terminal/assembly.c gprof2/report/terminal/assembly.h \
  gprof2/report/terminal/choice.c gprof2/report/terminal/choice.h \
  gprof2/report/terminal/diff_report.c \
  gprof2/report/terminal/excerpts.c gprof2/report/terminal/excerpts.h \
  gprof2/report/terminal/figures.c gprof2/report/terminal/figures.h \
  gprof2/report/terminal/names.c gprof2/report/terminal/names.h \
  gprof2/report/terminal/rankings.c gprof2/report/terminal/rankings.h \
  gprof2/report/terminal/screen.c gprof2/report/terminal/screen.h \
  gprof2/report/terminal/source_report.c \
  gprof2/report/terminal/summary_report.c \
  gprof2/report/terminal/table.c gprof2/report/terminal/table.h
