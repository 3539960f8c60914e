/* Compare the totals of the code that a symspec chooses.  */

#ifndef GPROF2_ANALYSIS_DIFF_CHOICE_H
#define GPROF2_ANALYSIS_DIFF_CHOICE_H

#include "gprof2/analysis/diff.h"

/* Add to DIFF the total of all that SPEC matches, which must outlive it, with
   its callees.  Fail if neither side has any of it.  */
bool diff_choose (struct diff *diff, const char *spec, struct error *error);

#endif
