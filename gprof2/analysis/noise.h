/* Tell a change from chance.  */

#ifndef GPROF2_ANALYSIS_NOISE_H
#define GPROF2_ANALYSIS_NOISE_H

#include "lib/base.h"

/* What one side measured of one thing.  */
struct measurement
{
  double cost;       /* The mean of its runs.  */
  size_t runs;       /* One, for a sum that is taken as a whole.  */
  double squares;    /* The sum of the squares of the runs' costs.  */
  double per_sample; /* The cost of a sample.  */
  bool is_clocked;   /* Samples were weighed by a clock, and not counted.  */
};

/* The difference between BEFORE and AFTER that chance exceeds about once in
   twenty times, as it does two standard deviations.  */
double noise_between (struct measurement before, struct measurement after);

#endif
