gprof2_libgprof2_a_SOURCES += \
  %D%/matches.c %D%/matches.h \
  %D%/model_view.c %D%/model_view.h \
  %D%/precise_view.c %D%/precise_view.h \
  %D%/selection.c %D%/selection.h \
  %D%/view.c %D%/view.h
