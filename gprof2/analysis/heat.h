/* How much a cost matters, and how sure it is.  */

#ifndef GPROF2_ANALYSIS_HEAT_H
#define GPROF2_ANALYSIS_HEAT_H

#include "gprof2/model/model.h"

#include <math.h>

/* One standard deviation of a sampled COST: the root of its samples.  */
static inline double
sampling_error (const struct model_dimension *dimension, double cost)
{
  return sqrt (cost * dimension->per_sample);
}

/* The index of the dimension that is time, or NO_ID.  */
uint32_t seconds_dimension (const struct model *model);

/* The largest share that COST has of any dimension, from 0 to 1.  */
double largest_share (const struct model *model, struct amount cost);

/* A key for sort_ids_by_key that falls as COST rises.  It adds the shares of
   all dimensions, so that what is hot in any of them comes early.  */
uint64_t heat_key (const struct model *model, struct amount cost);

#endif
