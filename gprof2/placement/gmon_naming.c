/* List the addresses that a gmon.out touches, for naming.  */

#include "gprof2/placement/gmon_naming.h"

#include "gprof2/profile/gmon/geometry.h"
#include "lib/sort.h"

/* A shorter gap between functions is most likely their alignment.  */
#define MOST_PADDING_BYTES 16

/* Add an address for each function from LOW up to HIGH.  In a gap, functions
   that lost their symbols could start anywhere.  */
static void
add_range (address_vector *addresses, const struct code *code, uint64_t low,
           uint64_t high)
{
  for (struct function_span span; low < high; low = span.high)
    {
      span = functions_span_at (code->functions, low);
      uint64_t end = min_u64 (span.high, high);
      if (span.function != NO_ID)
        VECTOR_APPEND (addresses, low);
      else if (span.high - span.low >= MOST_PADDING_BYTES
               || (low >= span.low && high <= span.high))
        {
          const struct section *section = image_section_at (code->image, low);
          end = section ? min_u64 (end, section->address + section->size)
                        : low;
          for (uint64_t at = low; at < end; at += min_u64 (4, end - at))
            VECTOR_APPEND (addresses, at);
          if (end > low)
            VECTOR_APPEND (addresses, end - 1);
        }
    }
}

void
gmon_name_functions (struct module *program, const struct modules *modules,
                     const struct profile *profile, bool only_functions)
{
  const struct code *code = &program->code;
  unsigned address_bytes = code->image->address_bytes;
  unsigned window = profile_call_window (profile, address_bytes);
  struct naming naming = { .only_functions = only_functions };
  address_vector addresses = { 0 };
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        add_range (&addresses, code,
                   bin_start (geometry, histogram->bins.items[j].index),
                   bin_end (geometry, histogram->bins.items[j].index));
    }
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      struct arc arc = profile->arcs.items[i];
      add_range (&addresses, code, arc.from - 1, arc.from + window - 1);
      VECTOR_APPEND (&addresses, arc.to);
      VECTOR_APPEND (&naming.callees, arc.to);
    }
  SORT_KEYED (&addresses);
  SORT_KEYED (&naming.callees);
  module_name_functions (program, modules, &naming, addresses.items,
                         addresses.count);
  free (addresses.items);
}
