gprof2_libgprof2_a_SOURCES += \
  %D%/attrs.c %D%/attrs.h \
  %D%/chains.c %D%/chains.h \
  %D%/container.c %D%/container.h \
  %D%/facts.c %D%/facts.h \
  %D%/fields.c %D%/fields.h \
  %D%/format.h \
  %D%/losses.c %D%/losses.h \
  %D%/perf.c %D%/perf.h \
  %D%/queue.c %D%/queue.h \
  %D%/records.c %D%/records.h \
  %D%/registers.c %D%/registers.h \
  %D%/run_mark.c %D%/run_mark.h \
  %D%/samples.c %D%/samples.h \
  %D%/stream.c %D%/stream.h \
  %D%/tasks.c %D%/tasks.h
