/* A model's calls, between the functions of a folding.  Calls from one part
   of a function to another are left out.  */

#ifndef GPROF2_ANALYSIS_FOLDED_CALLS_H
#define GPROF2_ANALYSIS_FOLDED_CALLS_H

#include "gprof2/model/folding.h"

struct folded_call
{
  uint32_t from, callee;
  uint64_t count;
  struct amount total;
};

typedef VECTOR (struct folded_call) folded_call_vector;

enum call_origin
{
  FROM_FUNCTION,
  FROM_LINE /* The user's, even if inlined library code makes the call.  */
};

/* One for each origin and callee.  The totals are in ARENA, and the caller
   frees the items.  */
folded_call_vector folded_calls_of (const struct folding *folding,
                                    enum call_origin origin,
                                    struct arena *arena);

#endif
