/* Pair the functions and lines of two builds.  */

#ifndef GPROF2_ANALYSIS_MATCHING_H
#define GPROF2_ANALYSIS_MATCHING_H

#include "gprof2/model/folding.h"

/* For each function of AFTER, its partner in BEFORE, or NO_ID.  The caller
   frees the array.  */
uint32_t *match_functions (const struct folding *before,
                           const struct folding *after);

/* The same for each line, given the FUNCTIONS that match_functions paired.  */
uint32_t *match_lines (const struct folding *before,
                       const struct folding *after, const uint32_t *functions);

#endif
