/* Costs as whole numbers, for the formats that have no fractions.  */

#ifndef GPROF2_REPORT_EXPORT_COUNTERS_H
#define GPROF2_REPORT_EXPORT_COUNTERS_H

#include "gprof2/model/model.h"

struct counts
{
  uint64_t of[MOST_DIMENSIONS];
};

struct counters
{
  unsigned count;
  bool is_micro[MOST_DIMENSIONS]; /* It counts millionths of the unit.  */
  struct amount sum;              /* Of what counters_take was given.  */
};

struct counters counters_of (const struct model *model);

struct counts counters_round (const struct counters *counters,
                              struct amount amount);

/* Round AMOUNT and carry the remainder to the next call, so that the results
   add up to the rounded sum.  */
struct counts counters_take (struct counters *counters, struct amount amount);

static inline bool
dimension_is_time (const struct model_dimension *dimension)
{
  return strcmp (dimension->dimension.name, "seconds") == 0;
}

#endif
