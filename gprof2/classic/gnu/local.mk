gprof2_libgprof2_a_SOURCES += \
  %D%/gnu_answers.c %D%/gnu_answers.h \
  %D%/gnu_bins.c %D%/gnu_bins.h \
  %D%/gnu_calls.c %D%/gnu_calls.h \
  %D%/gnu_elf_names.c %D%/gnu_elf_names.h \
  %D%/gnu_locator.c %D%/gnu_locator.h \
  %D%/gnu_nodes.c %D%/gnu_nodes.h \
  %D%/gnu_notes.c %D%/gnu_notes.h \
  %D%/gnu_symbols.c %D%/gnu_symbols.h \
  %D%/gnu_thinning.c %D%/gnu_thinning.h \
  %D%/gnu_touches.c %D%/gnu_touches.h \
  %D%/gnu_trie.c %D%/gnu_trie.h \
  %D%/gnu_units.c %D%/gnu_units.h \
  %D%/gnu_view.c %D%/gnu_view.h \
  %D%/misplacement.c %D%/misplacement.h
