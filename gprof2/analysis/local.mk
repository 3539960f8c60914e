gprof2_libgprof2_a_SOURCES += \
  %D%/breakdown.c %D%/breakdown.h \
  %D%/call_tree.c %D%/call_tree.h \
  %D%/diff.c %D%/diff.h \
  %D%/flame.c %D%/flame.h \
  %D%/folded_calls.c %D%/folded_calls.h \
  %D%/heat.c %D%/heat.h \
  %D%/line_details.c %D%/line_details.h \
  %D%/line_matching.c \
  %D%/listing.c %D%/listing.h \
  %D%/matching.c %D%/matching.h \
  %D%/pruning.c %D%/pruning.h \
  %D%/summary.c %D%/summary.h \
  %D%/warnings.c %D%/warnings.h
