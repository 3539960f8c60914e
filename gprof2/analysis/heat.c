/* Weigh costs against the whole.  */

#include "gprof2/analysis/heat.h"

#include "lib/sort.h"

/* Shares are rounded to this, so that equal costs tie however they were
   added up.  */
#define HEAT_STEPS 1e12

uint32_t
seconds_dimension (const struct model *model)
{
  for (uint32_t d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].event.is_time)
      return d;
  return NO_ID;
}

double
largest_share (const struct model *model, struct amount cost)
{
  double share = 0;
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].total > 0)
      share = fmax (share, cost.of[d] / model->dimensions[d].total);
  return share;
}

uint64_t
heat_key (const struct model *model, struct amount cost)
{
  double heat = 0;
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].total > 0)
      heat += cost.of[d] / model->dimensions[d].total;
  return sort_key_falling (round (heat * HEAT_STEPS));
}
