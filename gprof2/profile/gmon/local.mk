gprof2_libgprof2_a_SOURCES += \
  %D%/formats.h \
  %D%/geometry.c %D%/geometry.h \
  %D%/profile.c %D%/profile.h \
  %D%/read.c \
  %D%/write.c
