/* Totals from stacks, for totals.c.  A dimension with no basis is measured
   too, on its stacks of one location.  Each function adds to TOTALS.  */

#ifndef GPROF2_MODEL_MEASURE_H
#define GPROF2_MODEL_MEASURE_H

#include "gprof2/model/model.h"

/* The result is in MODEL's arena.  */
struct measure *measure_new (struct model *model);

void measure_frames (const struct model *model, struct grouping frames,
                     struct amounts totals);

void measure_calls (const struct model *model, struct grouping calls,
                    struct amounts totals);

void measure_entries (const struct model *model, struct amounts totals);

/* NEAREST gives each frame the first group on its inline path.  Add the cost
   of the frames that have none to the nearest group above them.  */
void measure_beneath (const struct model *model, const uint32_t *nearest,
                      struct amounts totals);

#endif
