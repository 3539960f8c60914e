/* Turn overlapping address intervals into a sorted map with one value at
   each address.  */

#ifndef LIB_INTERVALS_H
#define LIB_INTERVALS_H

#include "lib/vector.h"

/* Covers LOW up to, but without, HIGH.  */
struct interval
{
  uint64_t low, high;
  uint64_t rank;
  uint32_t value;
};

/* Lasts until the next segment starts.  VALUE is NO_ID in a gap.  */
struct segment
{
  uint64_t low;
  uint32_t value;
};

typedef VECTOR (struct interval) interval_vector;
typedef VECTOR (struct segment) segment_vector;

/* Replace SEGMENTS with the map of INTERVALS, which are reordered.  The
   lowest rank wins an address, and then the highest value.  The last
   segment is a gap.  */
void intervals_flatten (interval_vector *intervals, segment_vector *segments);

#endif
