/* Invert the arithmetic of profile writers.  */

#include "gprof2/profile/gmon/geometry.h"

#include "gprof2/profile/gmon/formats.h"

/* glibc's scale is a fraction of this.  */
#define SCALE_ONE 65536

bool
histogram_is_from_glibc (const struct histogram *histogram,
                         unsigned address_bytes)
{
  uint64_t half = (histogram->high - histogram->low) / 2;
  uint64_t buffer_bytes
      = (half + address_bytes - 1) / address_bytes * address_bytes;
  return half > address_bytes && histogram->high % 4 == 0
         && histogram->low % 4 == 0
         && buffer_bytes == (uint64_t)histogram->bin_count * BIN_BYTES;
}

/* glibc puts an address in bin ((pc - low) / 2 * scale) >> 16, and works
   out the scale in single precision.  */
struct bin_geometry
bin_geometry_of (const struct histogram *histogram, unsigned address_bytes)
{
  struct bin_geometry geometry = { histogram, 0 };
  if (histogram_is_from_glibc (histogram, address_bytes))
    {
      float ratio = (float)((uint64_t)histogram->bin_count * BIN_BYTES)
                    / (float)(histogram->high - histogram->low);
      geometry.scale = (uint32_t)(ratio * SCALE_ONE);
    }
  return geometry;
}

uint64_t
bin_start (struct bin_geometry geometry, uint64_t index)
{
  const struct histogram *histogram = geometry.histogram;
  if (geometry.scale)
    return histogram->low
           + 2 * ((index * SCALE_ONE + geometry.scale - 1) / geometry.scale);
  uint64_t size = histogram->high - histogram->low,
           bins = histogram->bin_count;
  return histogram->low + index * (size / bins)
         + (index * (size % bins) + bins - 1) / bins;
}

unsigned
profile_call_window (const struct profile *profile, unsigned address_bytes)
{
  uint64_t low
      = profile->histograms.count > 0 ? profile->histograms.items[0].low : 0;
  /* glibc's buckets, the largest known, are two words wide.  */
  uint64_t offsets = 2 * (uint64_t)address_bytes;
  for (size_t i = 0; i < profile->arcs.count; i++)
    offsets |= profile->arcs.items[i].from - low;
  return (unsigned)(offsets & -offsets);
}
