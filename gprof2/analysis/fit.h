/* Does a profile belong to a program?  */

#ifndef GPROF2_ANALYSIS_FIT_H
#define GPROF2_ANALYSIS_FIT_H

#include "gprof2/profile/profile.h"
#include "gprof2/view/code.h"

/* Loaders move an image by multiples of this.  */
#define PAGE_BYTES 4096

static inline uint64_t
fit_nearest_pages (uint64_t distance)
{
  return (distance + PAGE_BYTES / 2) / PAGE_BYTES * PAGE_BYTES;
}

/* Whether two addresses differ by no more than writers round them.  */
bool fit_is_near (uint64_t a, uint64_t b);

/* Whether any address from LOW up to HIGH is in code or in a function.  */
bool fit_touches_code (const struct code *code, uint64_t low, uint64_t high);

/* Count HISTOGRAM's samples that are outside CODE once BIAS is taken off,
   until there are more than MOST.  */
uint64_t fit_count_strays (const struct code *code,
                           const struct histogram *histogram, uint64_t bias,
                           uint64_t most);

/* Whether a real run could record ADDRESS as a callee: it follows the call to
   mcount, or starts a function, as in the sums that GNU gprof writes.  */
bool fit_is_callee_address (struct code_reader *reader, uint64_t address);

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

/* Whether PROFILE is surely the sum of real runs of different builds.  */
bool fit_mixes_builds (const struct code *code, const struct profile *profile);

/* Whether PROFILE has samples or calls, but none in code with a line.  */
bool fit_lacks_lines (const struct code *code, const struct profile *profile);

#endif
