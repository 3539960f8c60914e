/* Round costs without losing any.  */

#include "gprof2/report/export/counters.h"

#include <math.h>

/* Readers hold counts in signed 64-bit numbers.  */
#define LARGEST_COUNT 9e18

struct counters
counters_of (const struct model *model)
{
  struct counters counters = { .count = model->dimension_count };
  for (unsigned i = 0; i < counters.count; i++)
    counters.is_micro[i] = dimension_is_time (&model->dimensions[i])
                           || model->dimensions[i].per_sample < 1;
  return counters;
}

struct counts
counters_round (const struct counters *counters, struct amount amount)
{
  struct counts counts = { 0 };
  for (unsigned i = 0; i < counters->count; i++)
    counts.of[i] = (uint64_t)round (fmin (
        amount.of[i] * (counters->is_micro[i] ? 1e6 : 1), LARGEST_COUNT));
  return counts;
}

struct counts
counters_take (struct counters *counters, struct amount amount)
{
  struct counts before = counters_round (counters, counters->sum);
  amount_add (&counters->sum, amount);
  struct counts counts = counters_round (counters, counters->sum);
  for (unsigned i = 0; i < counters->count; i++)
    counts.of[i] -= before.of[i];
  return counts;
}
