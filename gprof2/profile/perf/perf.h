/* Read the recordings of Linux's perf.  docs/formats.md gives the limits.  */

#ifndef GPROF2_PROFILE_PERF_PERF_H
#define GPROF2_PROFILE_PERF_PERF_H

#include "gprof2/profile/input.h"
#include "gprof2/profile/stack_copy.h"

/* Add INPUT to RECORDING as one run, with its events, threads, files, stacks
   and samples.  UNWINDING's function may be NULL; a stack copy then yields
   only the sampled address.  What is amiss but leaves a result goes to NOTES.
   After a failure, RECORDING is fit only to be freed.  */
bool perf_read (struct recording *recording, const struct profile_input *input,
                struct unwinding unwinding, struct notes *notes,
                struct error *error);

#endif
