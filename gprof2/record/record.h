/* Run a program under the sampler.  docs/run.md says how that works.  */

#ifndef GPROF2_RECORD_RECORD_H
#define GPROF2_RECORD_RECORD_H

#include "gprof2/profile/stack_copy.h"

struct record_plan
{
  const char *const *command; /* Ends in NULL.  */
  unsigned runs;
  bool ignores_file_limit; /* gprof2 was started with SIGXFSZ ignored.  */
  struct unwinding unwinding;
};

/* Starts zeroed; free it even after a failure.  */
struct record_outcome
{
  int status; /* Of the last run, as a shell gives it.  */
  /* The first program that was built with -pg, or NULL; and the gmon.out of
     each of its processes, in a folder that goes with this.  */
  const char *counted_program;
  text_vector count_paths;
  const char *counts_folder;
  struct arena strings;
};

/* Add the runs of PLAN to RECORDING.  A run that fails or is interrupted is
   the last, and is no error.  No other thread may take signals meanwhile.  */
bool record_program (struct recording *recording,
                     const struct record_plan *plan,
                     struct record_outcome *outcome, struct notes *notes,
                     struct error *error);

void record_outcome_free (struct record_outcome *outcome);

#endif
