/* Does a profile belong to a program, and at which addresses?  */

#ifndef GPROF2_ANALYSIS_FIT_H
#define GPROF2_ANALYSIS_FIT_H

#include "gprof2/profile/profile.h"
#include "gprof2/view/code.h"

/* Set *BIAS to what was added to PROFILE's addresses, and return true, if
   they are shifted against CODE and exactly one shift fits.  */
bool fit_find_bias (const struct code *code, const struct profile *profile,
                    uint64_t *bias);

/* Whether PROFILE has samples or calls, but none in a function or in code.  */
bool fit_matches_nothing (const struct code *code,
                          const struct profile *profile);

/* For a PROFILE that matches nothing: whether that is because another
   program wrote it, so that no shift could help.  */
bool fit_is_of_other_program (const struct code *code,
                              const struct profile *profile);

/* Why PROFILE seems to come from another build, or NULL if it does not.  */
const char *fit_sign_of_other_build (const struct code *code,
                                     const struct profile *profile);

#endif
