gprof2_libgprof2_a_SOURCES += \
  %D%/costs.c %D%/costs.h \
  %D%/cycles.c %D%/cycles.h \
  %D%/graph.h \
  %D%/graph_build.c %D%/graph_build.h \
  %D%/model_graph.c %D%/model_graph.h \
  %D%/numbering.c %D%/numbering.h \
  %D%/ordering.c %D%/ordering.h \
  %D%/propagate.c %D%/propagate.h \
  %D%/table_order.c %D%/table_order.h
