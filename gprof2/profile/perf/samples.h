/* Weigh each sample, and add up those with equal stacks.  */

#ifndef GPROF2_PROFILE_PERF_SAMPLES_H
#define GPROF2_PROFILE_PERF_SAMPLES_H

#include "gprof2/profile/perf/chains.h"

/* Samples in the kernel whose user frames have yet to come.  */
struct deferred_samples
{
  uint64_t cookie;
  VECTOR (struct sample) list; /* Their stacks are the kernel's part.  */
};

/* Set CHAINS and ATTRS; the rest starts zeroed.  */
struct samples
{
  struct chains chains;
  struct attrs *attrs;
  uint64_t count;
  uint64_t orphans; /* Their id is no event's.  */

  /* Events are named only at the end, so these are by attr until then.  */
  struct recording by_attr;
  VECTOR (struct deferred_samples) deferred; /* By thread.  */
  VECTOR (uint64_t) counters;                /* Their latest values.  */
  struct id_map counter_ids;
};

/* These two return false if RECORD is cut short.  */
bool samples_add (struct samples *samples, const struct perf_record *record);

bool samples_add_deferred (struct samples *samples,
                           const struct perf_record *record);

/* Add the events and the samples to the recording.  */
void samples_finish (struct samples *samples);

void samples_free (struct samples *samples);

#endif
