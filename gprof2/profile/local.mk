gprof2_libgprof2_a_SOURCES += \
  %D%/address_space.c %D%/address_space.h \
  %D%/build_id_note.c %D%/build_id_note.h \
  %D%/filter.c %D%/filter.h \
  %D%/input.c %D%/input.h \
  %D%/recording.c %D%/recording.h \
  %D%/stack_copy.h
