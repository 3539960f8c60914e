gprof2_libgprof2_a_SOURCES += \
  %D%/labels.c %D%/labels.h \
  %D%/plain_names.c %D%/plain_names.h \
  %D%/source_finder.c %D%/source_finder.h \
  %D%/source_names.c %D%/source_names.h \
  %D%/source_text.c %D%/source_text.h \
  %D%/sources.c %D%/sources.h \
  %D%/wanted_names.c %D%/wanted_names.h
