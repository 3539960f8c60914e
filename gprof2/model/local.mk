gprof2_libgprof2_a_SOURCES += \
  %D%/folding.c %D%/folding.h \
  %D%/model.c %D%/model.h \
  %D%/model_sums.c
