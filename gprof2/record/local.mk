gprof2_libgprof2_a_SOURCES += \
  %D%/build_id_cache.c %D%/build_id_cache.h \
  %D%/elf_head.c %D%/elf_head.h \
  %D%/record.h \
  %D%/save.c %D%/save.h

if SAMPLER
gprof2_libgprof2_a_SOURCES += \
  %D%/collector.c %D%/collector.h \
  %D%/inbox.c %D%/inbox.h \
  %D%/launch.c %D%/launch.h \
  %D%/obstacles.c %D%/obstacles.h \
  %D%/processes.c %D%/processes.h \
  %D%/record.c \
  %D%/sampler_file.c %D%/sampler_file.h \
  %D%/standard_input.c %D%/standard_input.h
else
gprof2_libgprof2_a_SOURCES += %D%/no_sampler.c
endif

AM_CPPFLAGS += -DBINDIR='"$(bindir)"' -DSAMPLERDIR='"$(pkglibdir)"'
