gprof2_libgprof2_a_SOURCES += \
  %D%/address_space.c %D%/address_space.h \
  %D%/filter.c %D%/filter.h \
  %D%/input.c %D%/input.h \
  %D%/recording.c %D%/recording.h \
  %D%/stack_copy.h
