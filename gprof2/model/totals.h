/* The total of any grouping of frames or of calls: the cost of the samples
   whose stacks pass through a group, each counted once.  Every total in every
   report comes from here, by its dimension's basis, and nothing adds to it,
   takes from it or clamps it afterwards.  The results are by group.  */

#ifndef GPROF2_MODEL_TOTALS_H
#define GPROF2_MODEL_TOTALS_H

#include "gprof2/model/model.h"

/* A frame takes in all that is inlined or called there.  */
struct amounts totals_of_frames (const struct model *model,
                                 struct grouping frames, struct arena *arena);

struct amounts totals_of_calls (const struct model *model,
                                struct grouping calls, struct arena *arena);

/* By call: the part of its total where the callee was not on the stack
   already.  A function's add up to its total, less that of the stacks which
   start with it.  */
struct amounts totals_of_entries (const struct model *model,
                                  struct arena *arena);

/* The cost of the frames that are in no group, each sample given to the
   nearest frame above it that is in one.  These do add up.  */
struct amounts totals_beneath (const struct model *model,
                               struct grouping frames, struct arena *arena);

/* By stack: the part of its samples in DIMENSION that is in the total of group
   zero.  The caller frees the array.  */
double *totals_parts_of_stacks (const struct model *model,
                                struct grouping frames, unsigned dimension);

/* How many calls were counted from each group, and from what it inlined.  The
   caller frees the array.  */
uint64_t *totals_count_calls (const struct model *model,
                              struct grouping frames);

#endif
