/* The stack of a sample: from its call chain, its branch stack or its copy of
   the stack.  */

#ifndef GPROF2_PROFILE_PERF_CHAINS_H
#define GPROF2_PROFILE_PERF_CHAINS_H

#include "gprof2/profile/perf/fields.h"
#include "gprof2/profile/perf/tasks.h"
#include "gprof2/profile/stack_copy.h"

/* How many samples' stacks fared in each way.  */
struct chain_tally
{
  uint64_t by_pointers; /* The kernel followed the user's frame pointers.  */
  uint64_t without_callers; /* Of those: it found none.  */
  uint64_t too_deep;        /* The kernel stopped at its limit.  */
  uint64_t past_copy;       /* UNWIND_PAST_COPY.  */
  uint64_t stuck;           /* UNWIND_STUCK.  */
  uint64_t foreign;         /* A copy from a machine that is not unwound.  */
};

/* Set the first two; the rest starts zeroed.  */
struct chains
{
  struct tasks *tasks;
  struct unwinding unwinding;
  struct chain_tally tally;
  location_vector frames; /* From the innermost.  */
};

/* Put SAMPLE's frames, at least one, in CHAINS.  If its user frames will come
   in a later record, return the cookie of that; otherwise zero.  */
uint64_t chains_read (struct chains *chains,
                      const struct sample_fields *sample);

/* Append the user frames that such a record holds in ADDRESSES.  */
void chains_add_deferred (struct chains *chains, int32_t pid,
                          struct cursor addresses);

void chains_free (struct chains *chains);

#endif
