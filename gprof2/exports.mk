# The reports that other programs read, and the HTML report.

gprof2_libgprof2_a_SOURCES += \
  gprof2/analysis/flame.c gprof2/analysis/flame.h \
  gprof2/analysis/pruning.c gprof2/analysis/pruning.h \
  gprof2/report/export/callgrind.c \
  gprof2/report/export/counters.c gprof2/report/export/counters.h \
  gprof2/report/export/dot.c \
  gprof2/report/export/escapes.c gprof2/report/export/escapes.h \
  gprof2/report/export/gzip.c gprof2/report/export/gzip.h \
  gprof2/report/export/json.c \
  gprof2/report/export/json_writer.c gprof2/report/export/json_writer.h \
  gprof2/report/export/pprof.c \
  gprof2/report/export/protobuf.c gprof2/report/export/protobuf.h
