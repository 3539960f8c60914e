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

struct total_row
summary_total_row (const struct summary *summary, uint32_t id)
{
  const struct folding *folding = summary->folding;
  if (id < folding->functions.count)
    return (struct total_row){ id, NULL, folding->functions.items[id].self,
                               folding->functions.items[id].total };
  const struct inlined_function *inlined
      = &summary->inlined.items[id - folding->functions.count];
  return (struct total_row){
    folding->lines.items[folding->line_of[inlined->frame]].function, inlined,
    inlined->self, inlined->total
  };
}

static uint64_t
total_key (const void *context, uint32_t id)
{
  const struct summary *summary = context;
  return heat_key (summary->folding->model,
                   summary_total_row (summary, id).total);
}

/* An instance of a library's template is not, unless it took in the user's
   code.  */
static bool
is_users_function (const struct folding *folding, uint32_t id)
{
  const struct model *model = folding->model;
  const struct model_function *function = &model->functions.items[id];
  const struct folded_function *folded
      = &folding->functions.items[folding->function_of[id]];
  return model_module_of (model, id)->kind == MODULE_OWN
         && function->kind == FUNCTION_OWN
         && (folded->has_users_code
             || !folding_is_system (folding, folded->file))
         && strcmp (string_pool_text (&model->names, function->name), "_start")
                != 0;
}

/* Start-up code, and the layers within a library or the kernel, would fill
   the list with one total many times over.  */
static void
rank_by_total (struct summary *summary)
{
  const struct folding *folding = summary->folding;
  const struct model *model = folding->model;
  bool *is_listed = XCNEWVEC (bool, folding->functions.count);
  bool has_users = false;
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      bool calls = is_users_function (folding, arc->caller),
           is_called = is_users_function (folding, arc->callee);
      is_listed[folding->function_of[arc->caller]] |= calls;
      is_listed[folding->function_of[arc->callee]] |= calls || is_called;
      has_users |= calls || is_called;
    }
  summary->inlined = inlined_functions_of (folding, &summary->arena);
  size_t folded = folding->functions.count;
  for (uint32_t id = 0; id < folded + summary->inlined.count; id++)
    if ((id >= folded || is_listed[id] || !has_users)
        && total_key (summary, id) != sort_key_falling (0))
      VECTOR_APPEND (&summary->by_total, id);
  sort_ids_by_key (summary->by_total.items, summary->by_total.count, total_key,
                   summary);
  free (is_listed);
}

static bool
samples_profiler (const struct model *model)
{
  if (model->coverage == COVERS_PROCESSES)
    return true;
  const struct code *code
      = &model->modules.items[model->main_module].module->code;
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
  mcount->calls = model->counted_calls;
  if (mcount->calls == 0 || seconds == NO_ID
      || model->coverage == COVERS_LIBRARY)
    return;
  find_causes (mcount, folding, seconds);
  mcount->is_estimated = !samples_profiler (model);
  if (mcount->is_estimated)
    {
      mcount->least = (double)mcount->calls * MCOUNT_LEAST_COST;
      mcount->most = (double)mcount->calls * MCOUNT_MOST_COST;
    }
}

static void
add_up_runs (struct summary *summary, const struct model *model)
{
  for (size_t i = 0; i < model->runs.count; i++)
    {
      const struct recording_run *run = &model->runs.items[i];
      if (run->cpu_seconds < 0)
        {
          summary->cpu_seconds = -1;
          summary->wall_seconds = -1;
          return;
        }
      summary->cpu_seconds += run->cpu_seconds;
      summary->wall_seconds += run->wall_seconds;
    }
}

static void
find_outside (struct summary *summary, double cpu_time)
{
  const struct model *model = summary->folding->model;
  uint32_t id = seconds_dimension (model);
  summary->outside = -1;
  if (cpu_time < 0)
    {
      if (summary->cpu_seconds >= 0 && id != NO_ID)
        summary->outside
            = fmax (0, summary->cpu_seconds - model->dimensions[id].total);
      return;
    }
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
  for (int kind = 0; kind < FUNCTION_KINDS; kind++)
    summary->account[kind] = amount_new (model, &summary->arena);
  for (size_t i = 0; i < model->functions.count; i++)
    amount_add (model, summary->account[model->functions.items[i].kind],
                model->functions.items[i].self);
  if (model->coverage == COVERS_PROCESSES)
    {
      breakdown_build (&summary->breakdown, model);
      if (model->calls.count > 0)
        rank_by_total (summary);
    }
  add_up_runs (summary, model);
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
  free (summary->by_total.items);
  free (summary->inlined.items);
  breakdown_free (&summary->breakdown);
  notes_free (&summary->warnings);
  arena_free (&summary->arena);
  free (summary);
}
