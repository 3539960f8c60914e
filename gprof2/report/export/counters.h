/* Costs as whole numbers, for the formats that have no fractions.  */

#ifndef GPROF2_REPORT_EXPORT_COUNTERS_H
#define GPROF2_REPORT_EXPORT_COUNTERS_H

#include "gprof2/model/model.h"

struct counters
{
  const struct model *model;
  struct amount sum; /* Of what counters_take was given.  */
  uint64_t *counts;  /* By dimension: the latest result.  */
};

/* Its memory is in ARENA.  */
struct counters counters_of (const struct model *model, struct arena *arena);

/* Whether DIMENSION is counted in millionths of its unit.  */
bool counters_are_micro (const struct model_dimension *dimension);

/* A number for each dimension, until the next call.  */
const uint64_t *counters_round (struct counters *counters,
                                struct amount amount);

/* The same, but carry the remainder to the next call, so that the results add
   up to the rounded sum.  */
const uint64_t *counters_take (struct counters *counters,
                               struct amount amount);

#endif
