/* Which functions certainly never ran: they would have counted their calls,
   and the profile shows no sign of them.  */

#ifndef GPROF2_PLACEMENT_ACTIVITY_H
#define GPROF2_PLACEMENT_ACTIVITY_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

/* Set the first three; the rest starts zeroed.  */
struct activity
{
  const struct code *code;
  const struct profile *profile;
  const arc_vector *calls; /* The profile's, with FROM in the caller.  */

  uint8_t *verdicts;            /* By function; NULL until one is needed.  */
  struct id_map profiler_calls; /* The ways in which mcount is called.  */
  struct code_reader reader;
};

bool activity_never_ran (struct activity *activity, uint32_t function);

void activity_close (struct activity *activity);

#endif
