gprof2_libgprof2_a_SOURCES += \
  %D%/activity.c %D%/activity.h \
  %D%/bias.c %D%/bias.h \
  %D%/call_search.c %D%/call_search.h \
  %D%/call_sites.c %D%/call_sites.h \
  %D%/caveats.c %D%/caveats.h \
  %D%/checks.c %D%/checks.h \
  %D%/fork_copies.c %D%/fork_copies.h \
  %D%/gmon_naming.c %D%/gmon_naming.h \
  %D%/gmon_recording.c %D%/gmon_recording.h \
  %D%/hazards.c %D%/hazards.h \
  %D%/placement.c %D%/placement.h \
  %D%/provenance.c %D%/provenance.h
