gprof2_libgprof2_a_SOURCES += \
  %D%/callgrind.c \
  %D%/counters.c %D%/counters.h \
  %D%/dot.c \
  %D%/escapes.c %D%/escapes.h \
  %D%/folded.c \
  %D%/gzip.c %D%/gzip.h \
  %D%/json.c \
  %D%/json_diff.c %D%/json_diff.h \
  %D%/json_writer.c %D%/json_writer.h \
  %D%/pprof.c \
  %D%/protobuf.c %D%/protobuf.h
