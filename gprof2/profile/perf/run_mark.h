/* What --save adds to the format of perf.data.  Each run starts with a
   RECORD_FINISHED_ROUND that has a body, which other readers pass over:

     u64  RUN_MARK_MAGIC
     u64  the run's CPU time, in nanoseconds
     u64  its wall time
          caveats, each ended by a zero byte, up to an empty one  */

#ifndef GPROF2_PROFILE_PERF_RUN_MARK_H
#define GPROF2_PROFILE_PERF_RUN_MARK_H

#include "gprof2/profile/perf/tasks.h"

/* "GPROF2R1"; the digit at the end is the version.  */
#define RUN_MARK_MAGIC UINT64_C (0x315232464f525047)

bool run_mark_is (const struct perf_record *record);

/* Have TASKS begin the run that the mark RECORD describes.  Return false if
   that is cut short.  */
bool run_mark_apply (struct tasks *tasks, const struct perf_record *record);

#endif
