/* Say what a recording lacks: samples, callers, or its end.  */

#ifndef GPROF2_PROFILE_PERF_LOSSES_H
#define GPROF2_PROFILE_PERF_LOSSES_H

#include "gprof2/profile/perf/samples.h"

/* Starts zeroed.  */
struct losses
{
  uint64_t records, samples; /* That the kernel had no room for.  */
  uint64_t throttles;
};

/* Count RECORD, if it tells of a loss.  */
void losses_add (struct losses *losses, const struct perf_record *record);

/* Note the losses of the recording called NAME.  Those that can change its
   figures are caveats of the recording too.  */
void losses_note (const struct losses *losses, const struct samples *samples,
                  const char *name, struct notes *notes);

#endif
