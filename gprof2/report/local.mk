gprof2_libgprof2_a_SOURCES += \
  %D%/captions.c %D%/captions.h \
  %D%/comparison.c %D%/comparison.h \
  %D%/document.h \
  %D%/settings.h
