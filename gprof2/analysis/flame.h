/* The boxes of a flame graph.  With stacks they are measured.  Without, the
   call graph is unfolded into a tree, which takes a function to spend its
   cost in the same proportions whoever called it; a cycle is then one box,
   with its members as children.  */

#ifndef GPROF2_ANALYSIS_FLAME_H
#define GPROF2_ANALYSIS_FLAME_H

#include "gprof2/model/model.h"

struct flame_box
{
  uint32_t parent;   /* An earlier box; NO_ID for the first, the whole.  */
  uint32_t function; /* NO_ID for a cycle, and for the whole.  */
  uint32_t cycle;    /* The number of the cycle that it stands for, or 0.  */
  double cost;
};

typedef VECTOR (struct flame_box) flame_vector;

/* The boxes in DIMENSION, level by level, with the wider sibling first.
   Those too thin to matter are left out.  The caller frees the items.  */
flame_vector flame_of (const struct model *model, unsigned dimension);

#endif
