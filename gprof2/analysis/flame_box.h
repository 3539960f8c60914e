/* The boxes of a flame graph, and the limit on their number.  */

#ifndef GPROF2_ANALYSIS_FLAME_BOX_H
#define GPROF2_ANALYSIS_FLAME_BOX_H

#include "lib/vector.h"

#define MOST_FLAME_BOXES 30000

struct flame_box
{
  uint32_t parent;   /* An earlier box; NO_ID for the first, the whole.  */
  uint32_t function; /* A folded one, or NO_ID.  */
  uint32_t copy;     /* An inlined one, or NO_ID.  */
  uint32_t cycle;    /* The number of the cycle that it stands for, or 0.  */
  double cost;
};

/* Level by level, with the wider sibling first.  */
typedef VECTOR (struct flame_box) flame_vector;

/* Add to BOXES, which holds the whole, all that cost at least LEAST.  It may
   stop once they are full.  */
typedef void flame_layout (const void *context, flame_vector *boxes,
                           double least);

/* The boxes of LAYOUT, under one of cost WHOLE.  Where there are too many it
   is the thin ones that go, not the deep ones.  The caller frees the
   items.  */
flame_vector flame_fit (flame_layout *layout, const void *context,
                        double whole);

static inline bool
flame_is_full (const flame_vector *boxes)
{
  return boxes->count > MOST_FLAME_BOXES;
}

/* A box that stands for nothing yet.  */
static inline struct flame_box
flame_box_under (uint32_t parent, double cost)
{
  return (struct flame_box){ parent, NO_ID, NO_ID, 0, cost };
}

#endif
