/* Measure what GNU gprof's rules get wrong.  */

#include "gprof2/classic/gnu/misplacement.h"

#include "gprof2/profile/gmon/geometry.h"
#include "gprof2/placement/call_sites.h"
#include "gprof2/classic/gnu/gnu_bins.h"
#include "gprof2/classic/gnu/gnu_calls.h"
#include "lib/sort.h"

/* This many give the share to within about a point, in a millisecond or two.
 */
#define MOST_JUDGED 2048

/* GNU's bins are never further than this from the true ones.  */
#define ROUNDING_SLACK 16

struct loss
{
  uint32_t function;
  double count;
};

struct tally
{
  const struct misplacement_request *request;
  double stride, passed; /* Every STRIDE-th unit is judged; zero for all.  */
  double judged, wrong;
  struct id_map victims;
  VECTOR (struct loss) losses;
};

static struct tally
tally_of (const struct misplacement_request *request, size_t records,
          double total)
{
  double stride = records > MOST_JUDGED ? total / MOST_JUDGED : 0;
  return (struct tally){ .request = request,
                         .stride = stride,
                         .passed = stride / 2 };
}

/* How much the next record, of COUNT, stands for.  Zero skips it.  */
static double
weight_of (struct tally *tally, uint64_t count)
{
  double weight = (double)count;
  if (tally->stride > 0)
    {
      tally->passed += weight;
      if (tally->passed < tally->stride)
        return 0;
      weight
          = tally->stride * (double)(uint64_t)(tally->passed / tally->stride);
      tally->passed -= weight;
    }
  tally->judged += weight;
  return weight;
}

static void
add_loss (struct tally *tally, uint32_t function, double count)
{
  uint32_t id
      = id_map_intern (&tally->victims, function, 0, tally->losses.count);
  if (id == tally->losses.count)
    VECTOR_APPEND (&tally->losses, (struct loss){ function, 0 });
  tally->losses.items[id].count += count;
  tally->wrong += count;
}

static struct misplaced
finish (struct tally *tally)
{
  struct loss worst = { NO_ID, 0 };
  for (size_t i = 0; i < tally->losses.count; i++)
    if (tally->losses.items[i].count > worst.count)
      worst = tally->losses.items[i];
  id_map_free (&tally->victims);
  free (tally->losses.items);
  return (struct misplaced){
    tally->judged > 0 ? tally->wrong / tally->judged : 0, tally->wrong,
    worst.function == NO_ID
        ? UNKNOWN_NAME
        : tally->request->code->functions->list.items[worst.function]
              .symbol->name
  };
}

/* Whether GNU's NODE is a right place for code in SPAN.  */
static bool
agrees (const struct misplacement_request *request, uint32_t id,
        struct code_span span)
{
  if (id == NO_ID || id == request->view->unknown)
    return span.function == NO_ID;
  const struct node *node = &request->view->nodes.items[id];
  return functions_at (request->code->functions, node->address)
             == span.function
         && (span.line == 0 || span.line == node->line);
}

/* Only the nodes of a bin that no span of it agrees with are wrong.  */
static void
judge_bin (struct tally *tally, struct gnu_sharer *sharer, uint64_t low,
           uint64_t high, double weight)
{
  const struct misplacement_request *request = tally->request;
  struct share *shares = sharer->shares.items;
  size_t count = sharer->shares.count, first = 0;
  double total = 0, right = 0;
  uint32_t victim = NO_ID;
  for (size_t i = 0; i < count; i++)
    total += shares[i].ticks;
  for (struct code_span span; low < high; low = span.high)
    {
      span = code_span_at (request->code, low, request->grain);
      victim = victim == NO_ID ? span.function : victim;
      /* Both are in address order, which keeps a wide bin linear.  */
      while (first + 1 < count
             && shares[first + 1].node < request->view->code_nodes
             && request->view->nodes.items[shares[first + 1].node].address
                        + ROUNDING_SLACK
                    <= span.low)
        first++;
      for (size_t i = first;
           i < count
           && (i == first
               || request->view->nodes.items[shares[i].node].address
                      < span.high + ROUNDING_SLACK);
           i++)
        if (agrees (request, shares[i].node, span))
          {
            right += shares[i].ticks;
            shares[i].ticks = 0;
          }
    }
  double wrong = total > 0 ? 1 - right / total : 1;
  if (wrong > 0)
    add_loss (tally, victim, weight * wrong);
}

struct misplaced
misplaced_samples (const struct misplacement_request *request)
{
  const struct profile *profile = request->profile;
  size_t records = 0;
  for (size_t i = 0; i < profile->histograms.count; i++)
    records += profile->histograms.items[i].bins.count;
  struct tally tally
      = tally_of (request, records, (double)profile_sample_count (profile));
  struct gnu_sharer sharer
      = { .view = request->view, .conserves = request->conserves };
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, request->code->image->address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        {
          struct bin bin = histogram->bins.items[j];
          double weight = weight_of (&tally, bin.count);
          if (weight == 0)
            continue;
          gnu_share_bin (&sharer, profile, histogram, bin);
          judge_bin (&tally, &sharer, bin_start (geometry, bin.index),
                     bin_end (geometry, bin.index), weight);
        }
    }
  free (sharer.shares.items);
  return finish (&tally);
}

static void
judge_arc (struct tally *tally, struct site_finder *finder, struct arc arc,
           double weight)
{
  const struct misplacement_request *request = tally->request;
  struct call call = gnu_call_of (request->view, arc);
  struct code_span callee
      = code_span_at (request->code, arc.to, GRAIN_FUNCTION);
  if (call.site == NO_ID || !agrees (request, call.callee, callee))
    {
      add_loss (tally, callee.function, weight);
      return;
    }
  if (!request->shows_callers)
    return;
  arc_vector sites = { 0 };
  site_finder_resolve (finder, arc, &sites);
  for (size_t i = 0; i < sites.count; i++)
    {
      struct code_span site
          = code_span_at (request->code, sites.items[i].from, request->grain);
      if (!agrees (request, call.site, site))
        add_loss (tally, site.function,
                  weight * (double)sites.items[i].count / (double)arc.count);
    }
  free (sites.items);
}

struct judged_arc
{
  struct arc arc;
  double weight;
};

struct misplaced
misplaced_calls (const struct misplacement_request *request)
{
  const arc_vector *arcs = &request->profile->arcs;
  double total = 0;
  for (size_t i = 0; i < arcs->count; i++)
    total += (double)arcs->items[i].count;
  struct tally tally = tally_of (request, arcs->count, total);
  VECTOR (struct judged_arc) judged = { 0 };
  for (size_t i = 0; i < arcs->count; i++)
    {
      double weight = weight_of (&tally, arcs->items[i].count);
      if (weight > 0)
        VECTOR_APPEND (&judged, (struct judged_arc){ arcs->items[i], weight });
    }
  SORT_KEYED (&judged);

  struct site_finder finder;
  site_finder_open (&finder, request->code, request->profile, request->grain);
  for (size_t i = 0; i < judged.count; i++)
    judge_arc (&tally, &finder, judged.items[i].arc, judged.items[i].weight);
  site_finder_close (&finder);
  free (judged.items);
  return finish (&tally);
}
