/* Hand each question to the bases in use.  Each adds its own dimensions.  */

#include "gprof2/model/totals.h"

#include "gprof2/model/estimate.h"
#include "gprof2/model/measure.h"

struct amounts
totals_of_frames (const struct model *model, struct grouping frames,
                  struct arena *arena)
{
  struct amounts totals
      = amounts_new (arena, frames.count, model->dimension_count);
  if (model->measure)
    measure_frames (model, frames, totals);
  if (model->estimate)
    estimate_frames (model, frames, totals);
  return totals;
}

struct amounts
totals_of_calls (const struct model *model, struct grouping calls,
                 struct arena *arena)
{
  struct amounts totals
      = amounts_new (arena, calls.count, model->dimension_count);
  if (model->measure)
    measure_calls (model, calls, totals);
  if (model->estimate)
    estimate_calls (model, calls, totals);
  return totals;
}

struct amounts
totals_of_entries (const struct model *model, struct arena *arena)
{
  struct amounts totals
      = amounts_new (arena, model->calls.count, model->dimension_count);
  uint32_t *calls = ids_in_order (model->calls.count);
  if (model->measure)
    measure_entries (model, totals);
  if (model->estimate)
    estimate_calls (model, (struct grouping){ calls, model->calls.count },
                    totals);
  free (calls);
  return totals;
}

struct amounts
totals_beneath (const struct model *model, struct grouping frames,
                struct arena *arena)
{
  struct amounts totals
      = amounts_new (arena, frames.count, model->dimension_count);
  uint32_t *nearest = XNEWVEC (uint32_t, model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      nearest[id] = frames.group_of[id];
      if (nearest[id] != NO_ID || frame->caller == NO_ID)
        continue;
      nearest[id] = nearest[frame->caller];
      if (nearest[id] != NO_ID)
        amounts_add (totals, nearest[id], frame->self, 1);
    }
  if (model->measure)
    measure_beneath (model, nearest, totals);
  if (model->estimate)
    estimate_beneath (model, nearest, totals);
  free (nearest);
  return totals;
}

double *
totals_parts_of_stacks (const struct model *model, struct grouping frames,
                        unsigned dimension)
{
  double *parts = XNEWVEC (double, model->stacks.count);
  double *odds = model->dimensions[dimension].basis == BASIS_ESTIMATED
                     ? estimate_odds_beneath (model, frames)
                     : NULL;
  for (uint32_t id = 0; id < model->stacks.count; id++)
    {
      uint32_t frame = model_stack_frame (model, id);
      uint32_t caller = model->stacks.items[id].caller;
      if (model_find_on_path (model, frames, frame, 0) != NO_ID)
        parts[id] = 1;
      else if (odds)
        parts[id] = odds[model->frames.items[frame].function];
      else
        parts[id] = caller == NO_ID ? 0 : parts[caller];
    }
  free (odds);
  return parts;
}

uint64_t *
totals_count_calls (const struct model *model, struct grouping frames)
{
  uint64_t *counts = XCNEWVEC (uint64_t, frames.count);
  uint32_t *latest = ids_new (frames.count); /* The last call counted.  */
  for (uint32_t id = 0; id < model->calls.count; id++)
    {
      const struct model_call *call = &model->calls.items[id];
      for (uint32_t frame = call->frame; call->count > 0 && frame != NO_ID;
           frame = model->frames.items[frame].caller)
        {
          uint32_t group = frames.group_of[frame];
          if (group == NO_ID || latest[group] == id)
            continue;
          latest[group] = id;
          counts[group] += call->count;
        }
    }
  free (latest);
  return counts;
}
