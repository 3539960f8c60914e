/* The debug units as BFD sees them: which unit answers for an address, and
   with which sequence and scope.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_UNITS_H
#define GPROF2_CLASSIC_GNU_GNU_UNITS_H

#include "bfd-shim/debug_info.h"
#include "lib/intervals.h"
#include "lib/parallel.h"

/* Lasts until the next one starts.  */
struct gnu_span
{
  uint64_t low;
  uint32_t scope; /* NO_ID in a gap.  */
  uint32_t name;  /* The scope's, if BFD takes it as it is; or NO_ID.  */
};

struct gnu_unit
{
  const struct line_sequence *sequences; /* Sorted, and not overlapping.  */
  const struct gnu_span *spans;
  uint32_t sequence_count, span_count;
};

struct gnu_units
{
  struct gnu_unit *units; /* One for each debug unit.  */
  segment_vector extents; /* Addresses to units.  */

  VECTOR (struct arena) arenas;
};

/* Fill UNITS, which borrows DEBUG, and do BESIDE meanwhile unless it is
   zeroed.  */
void gnu_units_build (struct gnu_units *units, const struct section *text,
                      const struct debug_info *debug, unsigned jobs,
                      struct errand beside);

/* The name that BFD sees for SCOPE, or NULL.  */
const struct scope_name *gnu_visible_name (const struct debug_unit *unit,
                                           uint32_t scope);

/* Where the first range of SCOPE starts, as BFD joins them.  */
uint64_t gnu_first_address (const struct debug_unit *unit, uint32_t scope);

void gnu_units_free (struct gnu_units *units);

#endif
