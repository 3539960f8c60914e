/* Rank functions and lines, and account for the total.  */

#include "gprof2/analysis/summary.h"

#include "gprof2/analysis/warnings.h"
#include "lib/sort.h"

#define MOST_CAUSES 5

/* A function is small if mcount adds about a tenth or more to each call.  */
#define SMALL_CALL_SECONDS (10 * MCOUNT_MOST_COST)

/* A cause takes at least one call in this many; and so do all together.  */
#define CAUSE_RARITY 50
#define CAUSES_RARITY 10

static uint64_t
function_key (const void *context, uint32_t id)
{
  const struct folding *folding = context;
  return heat_key (folding->model, folding->functions.items[id].self);
}

static uint64_t
calls_key (const void *context, uint32_t id)
{
  return ~((const struct folding *)context)->functions.items[id].calls;
}

static void
rank (struct summary *summary)
{
  const struct folding *folding = summary->folding;
  const uint64_t cold = sort_key_falling (0);
  for (uint32_t id = 0; id < folding->functions.count; id++)
    if (function_key (folding, id) != cold)
      VECTOR_APPEND (&summary->functions, id);
  sort_ids_by_key (summary->functions.items, summary->functions.count,
                   function_key, folding);
  uint32_t *lines = ids_in_order (folding->lines.count);
  listing_build (&summary->listing, folding, lines, folding->lines.count);
  free (lines);
}

static bool
holds_profiler (const struct code *code)
{
  for (size_t i = 0; i < code->functions->list.count; i++)
    {
      const struct symbol *symbol = code->functions->list.items[i].symbol;
      if (!symbol->is_stub && is_profiler_name (symbol->name))
        return true;
    }
  return false;
}

static void
find_causes (struct mcount_cost *mcount, const struct folding *folding,
             uint32_t seconds)
{
  for (uint32_t id = 0; id < folding->functions.count; id++)
    {
      const struct folded_function *function = &folding->functions.items[id];
      if (function->kind == FUNCTION_OWN
          && function->calls > mcount->calls / CAUSE_RARITY
          && function->self.of[seconds]
                 <= (double)function->calls * SMALL_CALL_SECONDS)
        VECTOR_APPEND (&mcount->causes, id);
    }
  sort_ids_by_key (mcount->causes.items, mcount->causes.count, calls_key,
                   folding);
  mcount->causes.count = min_u64 (mcount->causes.count, MOST_CAUSES);
  for (size_t i = 0; i < mcount->causes.count; i++)
    mcount->caused_calls
        += folding->functions.items[mcount->causes.items[i]].calls;
  if (mcount->caused_calls < mcount->calls / CAUSES_RARITY)
    mcount->caused_calls = mcount->causes.count = 0;
}

/* Under LD_PROFILE it is the dynamic linker that counts calls, not mcount.  */
static void
weigh_mcount (struct mcount_cost *mcount, const struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t seconds = seconds_dimension (model);
  for (size_t i = 0; i < model->profile->arcs.count; i++)
    mcount->calls += model->profile->arcs.items[i].count;
  if (mcount->calls == 0 || seconds == NO_ID
      || model->profile->has_library_file)
    return;
  find_causes (mcount, folding, seconds);
  mcount->is_estimated = !holds_profiler (model->code);
  if (mcount->is_estimated)
    {
      mcount->least = (double)mcount->calls * MCOUNT_LEAST_COST;
      mcount->most = (double)mcount->calls * MCOUNT_MOST_COST;
    }
}

static void
find_outside (struct summary *summary, double cpu_time)
{
  const struct model *model = summary->folding->model;
  uint32_t id = seconds_dimension (model);
  summary->outside = -1;
  if (cpu_time < 0)
    return;
  if (id == NO_ID)
    {
      notes_add (&summary->warnings, "No profile measures seconds, so there "
                                     "is nothing to compare --cpu-time with.");
      return;
    }
  const struct model_dimension *seconds = &model->dimensions[id];
  if (seconds->total - cpu_time <= sampling_error (seconds, seconds->total))
    summary->outside = fmax (0, cpu_time - seconds->total);
  else
    notes_add (&summary->warnings,
               "The samples add up to %.2f seconds, more than the %g of "
               "--cpu-time.  Give the user and system time of all the "
               "profiled runs together.",
               seconds->total, cpu_time);
}

struct summary *
summary_new (const struct model *model, double cpu_time)
{
  struct summary *summary = XCNEW (struct summary);
  summary->folding = folding_new (model);
  rank (summary);
  for (size_t i = 0; i < model->functions.count; i++)
    amount_add (&summary->account[model->functions.items[i].kind],
                model->functions.items[i].self);
  weigh_mcount (&summary->mcount, summary->folding);
  warnings_collect (model, &summary->warnings);
  find_outside (summary, cpu_time);
  return summary;
}

void
summary_free (struct summary *summary)
{
  if (!summary)
    return;
  folding_free (summary->folding);
  free (summary->functions.items);
  listing_free (&summary->listing);
  free (summary->mcount.causes.items);
  notes_free (&summary->warnings);
  free (summary);
}
