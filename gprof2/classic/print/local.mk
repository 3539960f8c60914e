gprof2_libgprof2_a_SOURCES += \
  %D%/annotated.c \
  %D%/batches.c \
  %D%/call_graph.c \
  %D%/counts.c \
  %D%/explanations.c %D%/explanations.h \
  %D%/file_info.c \
  %D%/flat.c \
  %D%/index.c \
  %D%/link_order.c \
  %D%/page.c %D%/page.h \
  %D%/tables.c %D%/tables.h
