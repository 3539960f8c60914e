/* A profile with its writer's rounding undone: samples at the instructions
   that could have caused them, and calls at their call instructions.  */

#ifndef GPROF2_PLACEMENT_PLACEMENT_H
#define GPROF2_PLACEMENT_PLACEMENT_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

/* Bins up to this wide are as fine as writers make them.  */
#define FINE_BIN_BYTES 8

struct placed_sample
{
  uint64_t address;
  double count;       /* A share of a bin's.  */
  uint32_t histogram; /* In the profile.  */
};

/* Every sample and every call of the profile is in here once.  */
struct placement
{
  VECTOR (struct placed_sample) samples; /* Sorted by address.  */
  arc_vector calls;         /* Sorted by FROM, which is in the call.  */
  uint64_t blurred_samples; /* In wide bins that several functions share...  */
  uint64_t blurred_bin_bytes; /* ...and the widest of those...  */
  const char *blurred_path;   /* ...and a file that has one.  */
};

/* Fill PLACEMENT, with addresses that are right as far as GRAIN can tell.
   FINDS_STATIC_CALLS adds the calls that were never made.  */
void placement_build (struct placement *placement, const struct code *code,
                      const struct profile *profile, enum grain grain,
                      bool finds_static_calls);

/* Add a note if bins are too wide to tell functions apart.  */
void placement_note_blur (const struct placement *placement,
                          const struct profile *profile, struct notes *notes);

/* Decode the lines that placing PROFILE will need.  This uses no BFD, so it
   may be done beside other work.  */
void placement_warm_lines (const struct code *code,
                           const struct profile *profile);

void placement_free (struct placement *placement);

#endif
