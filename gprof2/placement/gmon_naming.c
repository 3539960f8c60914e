/* List the addresses that a gmon.out touches, for naming.  */

#include "gprof2/placement/gmon_naming.h"

#include "gprof2/profile/gmon/geometry.h"
#include "lib/sort.h"

/* A shorter gap between functions is most likely their alignment.  */
#define MOST_PADDING_BYTES 16

/* How closely the addresses in a gap follow each other.  */
#define GAP_STEP_BYTES 4

struct lister
{
  const struct code *code;
  struct function_span span; /* The last that was looked up.  */
  bool *is_listed;           /* By function, if one address is enough.  */
  address_vector addresses;
};

/* Functions that lost their symbols could start anywhere in a gap.  */
static void
add_gap (struct lister *lister, uint64_t low, uint64_t high)
{
  const struct section *section = image_section_at (lister->code->image, low);
  if (!section)
    return;
  high = min_u64 (high, section->address + section->size);
  for (; low < high; low += min_u64 (GAP_STEP_BYTES, high - low))
    VECTOR_APPEND (&lister->addresses, low);
  VECTOR_APPEND (&lister->addresses, high - 1);
}

/* Add an address for each function from LOW up to HIGH.  */
static void
add_range (struct lister *lister, uint64_t low, uint64_t high)
{
  const struct functions *functions = lister->code->functions;
  struct function_span *span = &lister->span;
  for (uint64_t at = low; at < high; at = span->high)
    {
      if (at < span->low || at >= span->high)
        *span = functions_span_at (functions, at);
      if (span->function == NO_ID)
        {
          if (span->high - span->low >= MOST_PADDING_BYTES
              || (low >= span->low && high <= span->high))
            add_gap (lister, at, min_u64 (span->high, high));
        }
      else if (!lister->is_listed[span->function])
        {
          VECTOR_APPEND (&lister->addresses, at);
          lister->is_listed[span->function] = !naming_doubts_end (
              lister->code, functions->list.items[span->function].symbol);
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
  struct lister lister
      = { .code = code,
          .is_listed = XCNEWVEC (bool, code->functions->list.count) };
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        add_range (&lister,
                   bin_start (geometry, histogram->bins.items[j].index),
                   bin_end (geometry, histogram->bins.items[j].index));
    }
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      struct arc arc = profile->arcs.items[i];
      add_range (&lister, arc.from - 1, arc.from + window - 1);
      VECTOR_APPEND (&naming.callees, arc.to);
    }
  for (size_t i = 0; i < naming.callees.count; i++)
    add_range (&lister, naming.callees.items[i], naming.callees.items[i] + 1);
  SORT_KEYED (&lister.addresses);
  module_name_functions (program, modules, &naming, lister.addresses.items,
                         lister.addresses.count);
  free (lister.addresses.items);
  free (lister.is_listed);
}
