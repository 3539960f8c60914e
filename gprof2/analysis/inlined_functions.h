/* The user's functions that were inlined, each with its copies added up.  */

#ifndef GPROF2_ANALYSIS_INLINED_FUNCTIONS_H
#define GPROF2_ANALYSIS_INLINED_FUNCTIONS_H

#include "gprof2/model/folding.h"

struct inlined_function
{
  uint32_t frame;   /* One on its hottest line.  */
  uint32_t holders; /* How many folded functions have a copy.  */
  struct amount self, total;
};

typedef VECTOR (struct inlined_function) inlined_function_vector;

/* ARENA owns the amounts, and the caller the items.  */
inlined_function_vector inlined_functions_of (const struct folding *folding,
                                              struct arena *arena);

#endif
