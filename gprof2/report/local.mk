gprof2_libgprof2_a_SOURCES += \
  %D%/document.h \
  %D%/settings.h
