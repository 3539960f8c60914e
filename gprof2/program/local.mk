gprof2_libgprof2_a_SOURCES += \
  %D%/code.c %D%/code.h \
  %D%/functions.c %D%/functions.h \
  %D%/nm_files.c %D%/nm_files.h \
  %D%/symspec.c %D%/symspec.h
