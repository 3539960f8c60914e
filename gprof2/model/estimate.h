/* Totals from call counts, for totals.c.  A function is taken to cost the
   same for each call, whoever made it, and a cycle acts as one function.  Each
   function here adds to TOTALS, in the estimated dimensions alone.  */

#ifndef GPROF2_MODEL_ESTIMATE_H
#define GPROF2_MODEL_ESTIMATE_H

#include "gprof2/model/model.h"

/* Also fill MODEL's cycles.  */
struct estimate *estimate_new (struct model *model);

void estimate_frames (const struct model *model, struct grouping frames,
                      struct amounts totals);

void estimate_calls (const struct model *model, struct grouping calls,
                     struct amounts totals);

/* As measure_beneath.  */
void estimate_beneath (const struct model *model, const uint32_t *nearest,
                       struct amounts totals);

/* By function: the odds that a frame of group zero called it, directly or not.
   The caller frees the array.  */
double *estimate_odds_beneath (const struct model *model,
                               struct grouping frames);

void estimate_free (struct estimate *estimate);

#endif
