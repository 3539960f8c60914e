/* Stands in for record.c where the sampler is not built.  */

#include "gprof2/record/record.h"

bool
record_program (struct recording *recording, const struct record_plan *plan,
                struct record_outcome *outcome, struct notes *notes,
                struct error *error)
{
  (void)recording;
  (void)outcome;
  (void)notes;
  return error_set (error,
                    "%s: this gprof2 was built without the sampler, which "
                    "needs Linux and glibc on x86-64 or AArch64; build the "
                    "program with -pg, or use perf record",
                    plan->command[0]);
}

void
record_outcome_free (struct record_outcome *outcome)
{
  (void)outcome;
}
