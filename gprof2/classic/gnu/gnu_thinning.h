/* Drop the answers of a sweep that no look-up will meet.  GNU gprof gives an
   index to every line, so they are still counted, by name.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_THINNING_H
#define GPROF2_CLASSIC_GNU_GNU_THINNING_H

#include "gprof2/classic/gnu/gnu_locator.h"
#include "gprof2/classic/gnu/gnu_touches.h"

/* One thread's state.  Starts zeroed.  */
struct gnu_thinner
{
  omission_vector omissions; /* From the last sweep.  */
  id_vector counts;          /* By name: its answers in the gap at hand.  */
};

/* Thin ANSWERS, whose names are below NAME_COUNT.  Those that are touched
   stay, and so do the first and the last, which meet other sweeps.  */
void gnu_thin (struct gnu_thinner *thinner, const struct gnu_touches *touches,
               size_t name_count, gnu_answer_vector *answers);

void gnu_thinner_free (struct gnu_thinner *thinner);

#endif
