/* How GNU gprof shares a bin among nodes.  The order of the floating-point
   operations is GNU's, since it decides ties and last digits.  */

#include "gprof2/classic/gnu/gnu_bins.h"

#include "lib/sort.h"

#include <math.h>

/* How far GNU lets the bin widths of histograms differ.  */
#define WIDTH_TOLERANCE 0.000001

double
gnu_bin_width (const struct histogram *histogram)
{
  uint64_t units = (histogram->high - histogram->low) / GNU_UNIT_BYTES;
  return histogram->bin_count > 0 ? (double)units / histogram->bin_count : 0;
}

static uint64_t
histogram_start (const void *context, uint32_t id)
{
  return ((const struct histogram *)context)[id].low;
}

bool
gnu_accepts_histograms (const struct profile *profile)
{
  const struct histogram *histograms = profile->histograms.items;
  size_t count = profile->histograms.count;
  bool accepts
      = !profile->has_unlike_bsd_file
        && (count == 0
            || (histograms[0].rate > 0 && gnu_bin_width (histograms) > 0));
  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, histogram_start, histograms);
  for (size_t i = 0; accepts && i < count; i++)
    {
      const struct histogram *next = &histograms[order[i]],
                             *previous
                             = i > 0 ? &histograms[order[i - 1]] : NULL;
      accepts
          = fabs (gnu_bin_width (next) - gnu_bin_width (histograms))
                <= WIDTH_TOLERANCE
            && (!previous || previous->high <= next->low
                || (previous->low == next->low && previous->high == next->high
                    && previous->bin_count == next->bin_count));
    }
  free (order);
  return accepts;
}

/* A node ends where the next one starts, so the last gets no samples.  */
static uint64_t
gnu_node_end (const struct gnu_sharer *sharer, size_t node)
{
  const struct view *view = sharer->view;
  if (node + 1 < view->code_nodes)
    return view->nodes.items[node + 1].address / GNU_UNIT_BYTES;
  return sharer->conserves ? view->last_address / GNU_UNIT_BYTES + 1 : 0;
}

struct gnu_bin_units
gnu_bin_units (const struct profile *profile,
               const struct histogram *histogram, struct bin bin,
               bool conserves)
{
  double width
      = gnu_bin_width (conserves ? histogram : profile->histograms.items);
  uint64_t low = histogram->low / GNU_UNIT_BYTES
                 + (uint64_t)(width * (double)bin.index);
  uint64_t high = histogram->low / GNU_UNIT_BYTES
                  + (uint64_t)(width * (double)(bin.index + 1));
  if (conserves)
    {
      high = max_u64 (high, low + 1);
      width = (double)(high - low);
    }
  return (struct gnu_bin_units){ low, high, width };
}

void
gnu_share_bin (struct gnu_sharer *sharer, const struct profile *profile,
               const struct histogram *histogram, struct bin bin)
{
  const struct view *view = sharer->view;
  const struct node *nodes = view->nodes.items;
  const struct gnu_bin_units units
      = gnu_bin_units (profile, histogram, bin, sharer->conserves);
  const uint64_t low = units.low, high = units.high;
  uint64_t unclaimed = high - low;
  size_t upto = sharer->hint
      = view_count_near (view, low * GNU_UNIT_BYTES + 1, sharer->hint);
  sharer->shares.count = 0;
  for (size_t node = upto > 0 ? upto - 1 : 0;
       node < view->code_nodes && nodes[node].address / GNU_UNIT_BYTES < high;
       node++)
    {
      uint64_t start = max_u64 (low, nodes[node].address / GNU_UNIT_BYTES),
               end = min_u64 (high, gnu_node_end (sharer, node));
      if (end <= start)
        continue;
      VECTOR_APPEND (&sharer->shares,
                     (struct share){ (uint32_t)node, (double)(end - start)
                                                         * (double)bin.count
                                                         / units.width });
      unclaimed -= end - start;
    }
  if (sharer->conserves && unclaimed > 0)
    VECTOR_APPEND (
        &sharer->shares,
        (struct share){ view->unknown,
                        (double)unclaimed * (double)bin.count / units.width });
}
