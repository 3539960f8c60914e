/* A flame graph without stacks: the call graph, unfolded into a tree.  That
   takes a function to spend its cost in the same proportions whoever called
   it.  A cycle is one box, with its members as children.  */

#ifndef GPROF2_ANALYSIS_UNFOLDING_H
#define GPROF2_ANALYSIS_UNFOLDING_H

#include "gprof2/analysis/flame_box.h"
#include "gprof2/model/folding.h"

/* DIMENSION is an estimated one.  The caller frees the items.  */
flame_vector unfolding_of (const struct folding *folding, unsigned dimension);

#endif
