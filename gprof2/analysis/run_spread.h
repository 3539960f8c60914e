/* The sums of squares that give the spread of a cost between runs.  */

#ifndef GPROF2_ANALYSIS_RUN_SPREAD_H
#define GPROF2_ANALYSIS_RUN_SPREAD_H

#include "gprof2/model/model.h"

/* For each group of FRAMES, the sum over runs of the square of its self cost
   in DIMENSION.  The caller frees the array.  */
double *run_spread_of_self (const struct model *model, unsigned dimension,
                            struct grouping frames);

/* The same for a total that takes PARTS[S] of the samples of each stack S, or
   with NULL all of them.  */
double run_spread_of_total (const struct model *model, unsigned dimension,
                            const double *parts);

#endif
