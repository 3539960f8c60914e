gprof2_libgprof2_a_SOURCES += \
  %D%/amount.h \
  %D%/estimate.c %D%/estimate.h \
  %D%/folding.c %D%/folding.h \
  %D%/measure.c %D%/measure.h \
  %D%/model.h \
  %D%/model_build.c %D%/model_build.h \
  %D%/places.c %D%/places.h \
  %D%/stacks.c %D%/stacks.h \
  %D%/totals.c %D%/totals.h
