/* Raise the least width of a box until the graph fits.  */

#include "gprof2/analysis/flame_box.h"

#define LEAST_SHARE 1e-4
#define STEP 3
#define MOST_STEPS 5

flame_vector
flame_fit (flame_layout *layout, const void *context, double whole)
{
  flame_vector boxes = { 0 };
  double least = whole * LEAST_SHARE;
  VECTOR_APPEND (&boxes, flame_box_under (NO_ID, whole));
  for (int step = 0; whole > 0 && step <= MOST_STEPS; step++)
    {
      boxes.count = 1;
      layout (context, &boxes, least);
      if (!flame_is_full (&boxes))
        break;
      least *= STEP;
    }
  return boxes;
}
