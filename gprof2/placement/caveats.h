/* What a gmon.out lacks, and why.  */

#ifndef GPROF2_PLACEMENT_CAVEATS_H
#define GPROF2_PLACEMENT_CAVEATS_H

#include "gprof2/placement/checks.h"
#include "gprof2/placement/hazards.h"

struct caveat_request
{
  bool uses_samples;  /* Otherwise only the calls are wanted.  */
  bool is_mismatched; /* The program's code tells nothing of the run.  */
  bool is_run;        /* Under --run, a child starts with no counts.  */
  struct hazards hazards;
};

/* Note what is amiss with the profile.  What bears on all of its figures goes
   to WARNINGS instead, in whole sentences.  */
void caveats_find (struct checks checks, struct caveat_request request,
                   struct notes *warnings);

#endif
