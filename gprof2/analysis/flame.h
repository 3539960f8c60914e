/* The flame graphs of one dimension.  */

#ifndef GPROF2_ANALYSIS_FLAME_H
#define GPROF2_ANALYSIS_FLAME_H

#include "gprof2/analysis/flame_box.h"
#include "gprof2/analysis/inlined_copies.h"

struct flames
{
  flame_vector forward;  /* From the outermost frames.  */
  flame_vector inverted; /* From the innermost; empty without stacks.  */
};

/* Stacks give inlined frames too; an estimate has functions and cycles.  */
struct flames flames_of (const struct folding *folding,
                         const struct inlined_copies *copies,
                         unsigned dimension);

void flames_free (struct flames *flames);

#endif
