/* Find what a load address added to a profile's addresses.  */

#ifndef GPROF2_PLACEMENT_BIAS_H
#define GPROF2_PLACEMENT_BIAS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

/* Set *BIAS and return true if PROFILE is shifted against CODE, and exactly
   one shift fits.  */
bool bias_find (const struct code *code, const struct profile *profile,
                uint64_t *bias);

#endif
