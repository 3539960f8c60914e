gprof2_libgprof2_a_SOURCES += \
  %D%/binding.c %D%/binding.h \
  %D%/clones.c %D%/clones.h \
  %D%/code.c %D%/code.h \
  %D%/functions.c %D%/functions.h \
  %D%/modules.c %D%/modules.h \
  %D%/nm_files.c %D%/nm_files.h \
  %D%/symspec.c %D%/symspec.h
