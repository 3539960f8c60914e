gprof2_libgprof2_a_SOURCES += \
  %D%/breakdown.c %D%/breakdown.h \
  %D%/call_tree.c %D%/call_tree.h \
  %D%/diff.c %D%/diff.h \
  %D%/diff_choice.c %D%/diff_choice.h \
  %D%/flame.c %D%/flame.h \
  %D%/flame_box.c %D%/flame_box.h \
  %D%/folded_calls.c %D%/folded_calls.h \
  %D%/heat.c %D%/heat.h \
  %D%/inlined_copies.c %D%/inlined_copies.h \
  %D%/inlined_functions.c %D%/inlined_functions.h \
  %D%/line_details.c %D%/line_details.h \
  %D%/line_matching.c \
  %D%/listing.c %D%/listing.h \
  %D%/matching.c %D%/matching.h \
  %D%/noise.c %D%/noise.h \
  %D%/outline.c %D%/outline.h \
  %D%/pruning.c %D%/pruning.h \
  %D%/run_spread.c %D%/run_spread.h \
  %D%/summary.c %D%/summary.h \
  %D%/thread_choices.c %D%/thread_choices.h \
  %D%/unfolding.c %D%/unfolding.h \
  %D%/warnings.c %D%/warnings.h
