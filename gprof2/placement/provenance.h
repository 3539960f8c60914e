/* Does a profile belong to a program?  */

#ifndef GPROF2_PLACEMENT_PROVENANCE_H
#define GPROF2_PLACEMENT_PROVENANCE_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

/* Loaders move an image by multiples of this.  */
#define PAGE_BYTES 4096

static inline uint64_t
provenance_nearest_pages (uint64_t distance)
{
  return (distance + PAGE_BYTES / 2) / PAGE_BYTES * PAGE_BYTES;
}

/* Whether two addresses differ by no more than writers round them.  */
bool provenance_is_near (uint64_t a, uint64_t b);

/* Whether any address from LOW up to HIGH is in code or in a function.  */
bool provenance_touches_code (const struct code *code, uint64_t low,
                              uint64_t high);

/* Count HISTOGRAM's samples that are outside CODE once BIAS is taken off,
   until there are more than MOST.  */
uint64_t provenance_count_strays (const struct code *code,
                                  const struct histogram *histogram,
                                  uint64_t bias, uint64_t most);

/* Whether a real run could record ADDRESS as a callee: it follows the call to
   mcount, or starts a function, as in the sums that GNU gprof writes.  */
bool provenance_is_callee_address (struct code_reader *reader,
                                   uint64_t address);

/* Whether ARC, of PROFILE, leaves CODE for a shared library built with -pg. */
bool provenance_enters_library (const struct code *code,
                                const struct profile *profile, struct arc arc);

/* Whether PROFILE is that of a glibc before 2.35, which sampled from _start.
 */
bool provenance_starts_at_entry (const struct code *code,
                                 const struct profile *profile);

/* Whether a histogram has the bins, and one end, that the C library gives this
   program, but not the other end.  */
bool provenance_has_damaged_range (const struct code *code,
                                   const struct profile *profile);

/* Whether PROFILE has samples or calls, but none in a function or in code.  */
bool provenance_matches_nothing (const struct code *code,
                                 const struct profile *profile);

/* For a PROFILE that matches nothing: whether that is because another
   program wrote it, so that no shift could help.  */
bool provenance_is_of_other_program (const struct code *code,
                                     const struct profile *profile);

/* Why PROFILE seems to come from another build, or NULL if it does not.  */
const char *provenance_sign_of_other_build (const struct code *code,
                                            const struct profile *profile);

/* Whether PROFILE is surely the sum of real runs of different builds.  */
bool provenance_mixes_builds (const struct code *code,
                              const struct profile *profile);

/* Whether PROFILE has samples or calls, but none in code with a line.  */
bool provenance_lacks_lines (const struct code *code,
                             const struct profile *profile);

/* Likewise, but none in a function.  */
bool provenance_lacks_symbols (const struct code *code,
                               const struct profile *profile);

#endif
