gprof2_libgprof2_a_SOURCES += \
  %D%/format.h \
  %D%/perf.h \
  %D%/run_mark.h
