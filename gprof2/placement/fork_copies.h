/* Find profile files that repeat another's data.

   A child of fork starts with a copy of its parent's samples and calls.  It
   goes on counting calls, but has no timer, so none of its bins can exceed
   the parent's, and those of code that has finished are exactly equal.  */

#ifndef GPROF2_PLACEMENT_FORK_COPIES_H
#define GPROF2_PLACEMENT_FORK_COPIES_H

#include "gprof2/profile/gmon/profile.h"

struct fork_copies
{
  size_t count;                              /* Of files that repeat.  */
  const struct profile_file *child, *parent; /* The first such pair.  */
};

/* Less likeness will do if the program is known to call fork: FORKS.  */
struct fork_copies fork_copies_find (const struct profile *profile,
                                     bool forks);

#endif
