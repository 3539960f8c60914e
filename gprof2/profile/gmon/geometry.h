/* Which addresses a profile's writer meant by a bin or by a caller.  */

#ifndef GPROF2_PROFILE_GMON_GEOMETRY_H
#define GPROF2_PROFILE_GMON_GEOMETRY_H

#include "gprof2/profile/gmon/profile.h"

struct bin_geometry
{
  const struct histogram *histogram;
  uint32_t scale; /* glibc's, or zero for uniform bins.  */
};

/* Whether HISTOGRAM has as many bins as glibc gives its range.  */
bool histogram_is_from_glibc (const struct histogram *histogram,
                              unsigned address_bytes);

struct bin_geometry bin_geometry_of (const struct histogram *histogram,
                                     unsigned address_bytes);

/* The first address that falls in bin INDEX.  */
uint64_t bin_start (struct bin_geometry geometry, uint64_t index);

/* The address after bin INDEX.  No bin is empty.  */
static inline uint64_t
bin_end (struct bin_geometry geometry, uint64_t index)
{
  return max_u64 (bin_start (geometry, index + 1),
                  bin_start (geometry, index) + 1);
}

/* Writers round return addresses down to the size of a hash bucket.  Return
   that size: the true address is below an arc's FROM plus this.  */
unsigned profile_call_window (const struct profile *profile,
                              unsigned address_bytes);

#endif
