noinst_LIBRARIES += lib/libbase.a
lib_libbase_a_SOURCES = \
  lib/arena.c lib/arena.h \
  lib/base.h \
  lib/components.c lib/components.h \
  lib/cursor.h \
  lib/diagnostics.c lib/diagnostics.h \
  lib/draft.c lib/draft.h \
  lib/file.c lib/file.h \
  lib/id_lists.c lib/id_lists.h \
  lib/id_map.c lib/id_map.h \
  lib/intervals.c lib/intervals.h \
  lib/numbers.c \
  lib/parallel.c lib/parallel.h \
  lib/path.c lib/path.h \
  lib/sort.c lib/sort.h \
  lib/string_pool.c lib/string_pool.h \
  lib/text.c lib/text.h \
  lib/vector.c lib/vector.h \
  lib/writer.c lib/writer.h
