/* Costs, with one number for each of a model's dimensions.  */

#ifndef GPROF2_MODEL_AMOUNT_H
#define GPROF2_MODEL_AMOUNT_H

#include "lib/arena.h"

/* In each dimension's unit.  The numbers are in the arena of the stage that
   made it, and a copy shares them.  */
struct amount
{
  double *of;
};

/* A table of them.  */
struct amounts
{
  double *numbers;
  unsigned width;
};

/* COUNT amounts of zero.  */
static inline struct amounts
amounts_new (struct arena *arena, size_t count, unsigned width)
{
  size_t size = count * width * sizeof (double);
  return (struct amounts){ memset (arena_alloc (arena, size), 0, size),
                           width };
}

static inline struct amount
amounts_at (struct amounts amounts, size_t index)
{
  return (struct amount){ amounts.numbers + index * amounts.width };
}

/* Add SHARE of PART to the amount at INDEX.  */
static inline void
amounts_add (struct amounts amounts, size_t index, struct amount part,
             double share)
{
  for (unsigned d = 0; d < amounts.width; d++)
    amounts.numbers[index * amounts.width + d] += share * part.of[d];
}

#endif
