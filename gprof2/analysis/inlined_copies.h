/* The functions that were inlined, once for each function that holds them. */

#ifndef GPROF2_ANALYSIS_INLINED_COPIES_H
#define GPROF2_ANALYSIS_INLINED_COPIES_H

#include "gprof2/analysis/folded_calls.h"

struct inlined_copy
{
  uint32_t name;
  uint32_t holder; /* A folded function.  */
  uint32_t line;   /* Its hottest, in the folding.  */
  struct amount self, total;
};

struct inlined_copies
{
  VECTOR (struct inlined_copy) list;
  /* By frame.  NO_ID for the holder's own, even if it inlined itself.  */
  uint32_t *copy_of;
  /* From a line of the folding to a copy that has a cost; with no count.  */
  folded_call_vector sites;
  struct arena arena;
};

void inlined_copies_build (struct inlined_copies *copies,
                           const struct folding *folding);

void inlined_copies_free (struct inlined_copies *copies);

#endif
