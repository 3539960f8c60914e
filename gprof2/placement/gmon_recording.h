/* From gmon.out to a recording, by way of placement.  */

#ifndef GPROF2_PLACEMENT_GMON_RECORDING_H
#define GPROF2_PLACEMENT_GMON_RECORDING_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/profile/recording.h"
#include "gprof2/program/modules.h"

/* Add PROFILE, which belongs to PROGRAM, to the empty RECORDING.  Each sample
   is a stack of one location, and each dimension an event.  RUNS, unless it
   is NULL, has each of PROFILE's files by itself, and each run then keeps its
   own samples.  */
void gmon_record (struct recording *recording, const struct module *program,
                  const struct profile *profile, const struct profile *runs,
                  struct notes *notes);

/* Add only its counted calls, to a RECORDING that has better samples.  */
void gmon_join_calls (struct recording *recording,
                      const struct module *program,
                      const struct profile *profile);

#endif
