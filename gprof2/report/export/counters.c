/* Round costs without losing any.  */

#include "gprof2/report/export/counters.h"

#include <math.h>

/* Readers hold counts in signed 64-bit numbers.  */
#define LARGEST_COUNT 9e18

struct counters
counters_of (const struct model *model, struct arena *arena)
{
  struct counters counters
      = { .model = model, .sum = amount_new (model, arena) };
  counters.counts
      = arena_alloc (arena, model->dimension_count * sizeof *counters.counts);
  return counters;
}

bool
counters_are_micro (const struct model_dimension *dimension)
{
  return dimension->event.is_time
         || (!dimension->event.has_periods && dimension->per_sample < 1);
}

static uint64_t
rounded (const struct counters *counters, struct amount amount, unsigned d)
{
  double scale
      = counters_are_micro (&counters->model->dimensions[d]) ? 1e6 : 1;
  return (uint64_t)round (fmin (amount.of[d] * scale, LARGEST_COUNT));
}

const uint64_t *
counters_round (struct counters *counters, struct amount amount)
{
  for (unsigned d = 0; d < counters->model->dimension_count; d++)
    counters->counts[d] = rounded (counters, amount, d);
  return counters->counts;
}

const uint64_t *
counters_take (struct counters *counters, struct amount amount)
{
  for (unsigned d = 0; d < counters->model->dimension_count; d++)
    {
      uint64_t before = rounded (counters, counters->sum, d);
      counters->sum.of[d] += amount.of[d];
      counters->counts[d] = rounded (counters, counters->sum, d) - before;
    }
  return counters->counts;
}
