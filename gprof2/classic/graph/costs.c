/* Charge a profile to the nodes of a view.  */

#include "gprof2/classic/graph/costs.h"

#include "gprof2/classic/gnu/gnu_bins.h"
#include "gprof2/classic/gnu/gnu_calls.h"
#include "lib/parallel.h"
#include "lib/sort.h"

#define GNU_MOST_BLOCKS 10

/* Callees lie all over the view, so each is fetched this far ahead.  */
#define ARCS_AHEAD 8
#define LEAST_ARCS_PER_JOB 512

static struct costs *
start (const struct costs_request *request, size_t first)
{
  const struct profile *profile = request->profile;
  struct costs *costs = XNEW (struct costs);
  *costs = (struct costs){ .view = request->view,
                           .selection = request->selection,
                           .dimension = { "seconds", 's' },
                           .rate = DEFAULT_RATE,
                           .has_arcs = profile->has_arcs };
  costs->slots
      = large_table_new (request->view->nodes.count * sizeof *costs->slots);
  if (first < profile->histograms.count)
    {
      costs->dimension = profile->histograms.items[first].dimension;
      costs->rate = histogram_rate (&profile->histograms.items[first]);
    }
  return costs;
}

static struct cost *
entry_for (struct costs *costs, uint32_t node)
{
  if (!costs->slots[node])
    {
      VECTOR_APPEND (&costs->entries, (struct cost){ .node = node });
      costs->slots[node] = (uint32_t)costs->entries.count;
    }
  return &costs->entries.items[costs->slots[node] - 1];
}

/* Return false if symspecs leave NODE out.  */
static bool
add_ticks (struct costs *costs, uint32_t node, double ticks)
{
  if (!selection_accepts (costs->selection, TOPIC_FLAT, node))
    return false;
  entry_for (costs, node)->ticks += ticks;
  return true;
}

/* GNU takes a static call into the middle of a function for the function's
   own arc, if there is one.  */
static bool
gnu_merges_inner_call (const struct view *view, const struct id_map *known,
                       struct call call)
{
  uint32_t function = view->nodes.items[call.callee].function;
  return function != call.callee && function != NO_ID
         && id_map_find (known, call.site, function) != NO_ID
         && call.callee <= view_last_covered (view, function);
}

static void
merge_calls (struct costs *costs)
{
  struct id_map known = { 0 };
  struct call *calls = costs->calls.items;
  size_t count = 0;
  id_map_reserve (&known, costs->calls.count);
  for (size_t i = 0; i < costs->calls.count; i++)
    {
      if (i + ARCS_AHEAD < costs->calls.count)
        {
          struct call later = calls[i + ARCS_AHEAD];
          __builtin_prefetch (&costs->slots[later.callee]);
          id_map_warm (&known, later.site, later.callee);
        }
      struct call call = calls[i];

      if (call.count == 0 && gnu_merges_inner_call (costs->view, &known, call))
        continue;
      uint32_t id = id_map_intern (&known, call.site, call.callee, count);
      if (id == count)
        calls[count++] = call;
      else
        calls[id].count += call.count;
      entry_for (costs, call.site);
      entry_for (costs, call.callee)->calls
          += view_owner (costs->view, call.site) == call.callee ? 0
                                                                : call.count;
    }
  costs->calls.count = count;
  id_map_free (&known);
}

static void
add_blocks (struct costs *costs, const struct profile *profile)
{
  for (size_t i = 0; i < profile->blocks.count; i++)
    {
      uint32_t node
          = view_node_at (costs->view, profile->blocks.items[i].address);
      if (node != NO_ID)
        VECTOR_APPEND (&costs->blocks,
                       (struct node_block){ node, profile->blocks.items[i] });
    }
  SORT_KEYED (&costs->blocks);
}

/* The slots are in node order already, so one pass over them will do.  */
static void
sort_entries (struct costs *costs)
{
  struct cost *unsorted = costs->entries.items,
              *sorted = XNEWVEC (struct cost, costs->entries.count);
  for (uint32_t node = 0, count = 0; count < costs->entries.count; node++)
    if (costs->slots[node])
      {
        sorted[count] = unsorted[costs->slots[node] - 1];
        costs->slots[node] = ++count;
      }
  costs->entries.items = sorted;
  costs->entries.capacity = costs->entries.count;
  free (unsorted);
}

static struct costs *
finish (struct costs *costs, const struct costs_request *request)
{
  const struct view *view = costs->view;
  merge_calls (costs);
  if (request->reads_blocks)
    add_blocks (costs, request->profile);
  for (size_t i = 0; i < costs->entries.count; i++)
    entry_for (costs,
               view_owner (view, (uint32_t)costs->entries.items[i].node));
  for (uint32_t node = 0; request->lists_idle && node < view->code_nodes;
       node++)
    entry_for (costs, node);
  sort_entries (costs);

  return costs;
}

static void
add_gnu_bins (struct costs *costs, struct gnu_sharer *sharer,
              const struct profile *profile, const struct histogram *histogram,
              const bin_vector *bins)
{
  double worth
      = sharer->conserves ? costs->rate / histogram_rate (histogram) : 1;
  for (size_t i = 0; i < bins->count; i++)
    {
      gnu_share_bin (sharer, profile, histogram, bins->items[i]);
      costs->total_ticks += worth * (double)bins->items[i].count;
      for (size_t j = 0; j < sharer->shares.count; j++)
        {
          struct share share = sharer->shares.items[j];
          if (!add_ticks (costs, share.node, worth * share.ticks))
            costs->total_ticks -= worth * share.ticks;
        }
    }
}

/* GNU adds up the histograms of one range, whatever their rates.  The sums
   are by histogram, and empty for all but the first of each range.  */
static bin_vector *
gnu_ignores_later_rates (const struct profile *profile)
{
  bin_vector *sums = XCNEWVEC (bin_vector, profile->histograms.count);
  struct id_map ranges = { 0 };
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      bins_add (
          &sums[id_map_intern (&ranges, histogram->low, histogram->high, i)],
          &histogram->bins);
    }
  id_map_free (&ranges);
  return sums;
}

/* Samples and calls are charged side by side, so the calls are kept apart
   until both are done.  */
struct gnu_charging
{
  const struct costs_request *request;
  struct costs *costs;
  bool conserves;
  call_vector calls;
};

static void
add_gnu_samples (void *context)
{
  const struct gnu_charging *charging = context;
  const struct profile *profile = charging->request->profile;
  struct costs *costs = charging->costs;
  bool conserves = charging->conserves;

  struct gnu_sharer sharer = { .view = costs->view, .conserves = conserves };
  bin_vector *sums = conserves || profile->histograms.count < 2
                         ? NULL
                         : gnu_ignores_later_rates (profile);
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      add_gnu_bins (costs, &sharer, profile, histogram,
                    sums ? &sums[i] : &histogram->bins);
      if (sums)
        free (sums[i].items);
    }
  free (sums);
  free (sharer.shares.items);
}

static void
find_gnu_calls (void *context)
{
  struct gnu_charging *charging = context;
  const struct view *view = charging->request->view;
  const struct profile *profile = charging->request->profile;
  call_vector calls = { 0 };
  VECTOR_RESERVE (&calls, profile->arcs.count);
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      if (i + ARCS_AHEAD < profile->arcs.count)
        view_warm (view, profile->arcs.items[i + ARCS_AHEAD].to);
      struct call call = gnu_call_of (view, profile->arcs.items[i]);
      if (call.site != NO_ID && call.callee != NO_ID)
        VECTOR_APPEND (&calls, call);
    }
  charging->calls = calls;
}

struct costs *
costs_new_gnu (const struct costs_request *request, bool conserves,
               bool finds_static_calls, struct errand beside)
{
  const struct profile *profile = request->profile;
  struct costs *costs = start (request, 0);
  if (profile->histograms.count > 0)
    costs->bin_bytes
        = GNU_UNIT_BYTES * (uint64_t)gnu_bin_width (profile->histograms.items);
  struct gnu_charging charging = { request, costs, conserves, { 0 } };
  const struct errand errands[] = { beside,
                                    { find_gnu_calls, &charging },
                                    { add_gnu_samples, &charging } };
  parallel_each (parallel_jobs_for (request->jobs, profile->arcs.count,
                                    LEAST_ARCS_PER_JOB),
                 errands, ARRAY_SIZE (errands));
  costs->calls = charging.calls;
  selection_filter_calls (costs->selection, &costs->calls);
  if (finds_static_calls && profile->has_arcs)
    gnu_add_static_calls (costs->view, profile, &costs->calls);
  return finish (costs, request);
}

static uint32_t
node_or_unknown (const struct view *view, uint64_t address)
{
  uint32_t node = view_node_at (view, address);
  return node == NO_ID ? view->unknown : node;
}

struct costs *
costs_new_precise (const struct costs_request *request,
                   const struct placement *placement, size_t first)
{
  const struct view *view = request->view;
  const struct histogram *histograms = request->profile->histograms.items;
  struct costs *costs = start (request, first);
  if (first < request->profile->histograms.count
      && histograms[first].bin_count > 0)
    costs->bin_bytes = (histograms[first].high - histograms[first].low
                        + histograms[first].bin_count / 2)
                       / histograms[first].bin_count;
  for (size_t i = 0; i < placement->samples.count; i++)
    {
      struct placed_sample sample = placement->samples.items[i];
      const struct histogram *histogram = &histograms[sample.histogram];
      double ticks = sample.count * (costs->rate / histogram_rate (histogram));
      if (dimension_equal (&histogram->dimension, &costs->dimension)
          && add_ticks (costs, node_or_unknown (view, sample.address), ticks))
        costs->total_ticks += ticks;
    }
  for (size_t i = 0; i < placement->calls.count; i++)
    {
      struct arc arc = placement->calls.items[i];
      VECTOR_APPEND (
          &costs->calls,
          (struct call){ node_or_unknown (view, arc.from),
                         view_owner (view, node_or_unknown (view, arc.to)),
                         arc.count });
    }
  selection_filter_calls (costs->selection, &costs->calls);
  return finish (costs, request);
}

size_t
costs_blocks_of (const struct costs *costs, uint32_t node,
                 const struct node_block **blocks)
{
  size_t end = COUNT_UPTO (costs->blocks.items, costs->blocks.count, node);
  size_t first
      = node == 0 ? 0 : COUNT_UPTO (costs->blocks.items, end, node - 1);
  *blocks = first < end ? &costs->blocks.items[first] : NULL;
  return costs->view->oddities.keeps_ten_blocks
             ? min_u64 (end - first, GNU_MOST_BLOCKS)
             : end - first;
}

void
costs_free (struct costs *costs)
{
  if (!costs)
    return;
  free (costs->entries.items);
  free (costs->slots);
  free (costs->calls.items);
  free (costs->blocks.items);
  free (costs);
}
