gprof2_libgprof2_a_SOURCES += \
  %D%/binding.c %D%/binding.h \
  %D%/binding_notes.c %D%/binding_notes.h \
  %D%/clones.c %D%/clones.h \
  %D%/code.c %D%/code.h \
  %D%/functions.c %D%/functions.h \
  %D%/kernel.c %D%/kernel.h \
  %D%/lost_twins.c %D%/lost_twins.h \
  %D%/modules.c %D%/modules.h \
  %D%/name_lists.c %D%/name_lists.h \
  %D%/naming.c %D%/naming.h \
  %D%/nm_files.c %D%/nm_files.h \
  %D%/objects.c %D%/objects.h \
  %D%/own_vdso.c %D%/own_vdso.h \
  %D%/symspec.c %D%/symspec.h \
  %D%/system_paths.c %D%/system_paths.h \
  %D%/twins.c %D%/twins.h \
  %D%/unwind.c %D%/unwind.h
