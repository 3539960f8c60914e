/* What a profiled run did that -pg cannot follow.  */

#ifndef GPROF2_PLACEMENT_HAZARDS_H
#define GPROF2_PLACEMENT_HAZARDS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

enum hazard_kind
{
  HAZARD_THREADS,
  HAZARD_FORK,
  HAZARD_SIGNALS, /* Looked for only if there are no samples.  */
  HAZARD_KINDS
};

/* A function that ran holds a call to CALLEE.  */
struct hazard
{
  const char *caller; /* As a message can name it.  */
  const char *callee; /* NULL if there is no such call.  */
};

struct hazards
{
  struct hazard of[HAZARD_KINDS];
};

/* The result borrows CODE.  This reads all of the code but none of its lines,
   so another thread may decode those meanwhile.  */
struct hazards hazards_find (const struct code *code,
                             const struct profile *profile);

#endif
