gprof2_libgprof2_a_SOURCES += \
  %D%/costs.c %D%/costs.h \
  %D%/cycles.c \
  %D%/graph.c %D%/graph.h \
  %D%/numbering.c \
  %D%/ordering.c %D%/ordering.h \
  %D%/propagate.c \
  %D%/table_order.c %D%/table_order.h
