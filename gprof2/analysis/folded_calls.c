/* Add up calls by folded caller and callee.  */

#include "gprof2/analysis/folded_calls.h"

#include "gprof2/model/totals.h"

static uint32_t
asking_frame (const struct folding *folding, uint32_t frame)
{
  const struct model_frame *frames = folding->model->frames.items;
  while (frames[frame].caller != NO_ID
         && (frames[frame].file == NO_ID
             || folding_is_system (folding, frames[frame].file)))
    frame = frames[frame].caller;
  return frame;
}

folded_call_vector
folded_calls_of (const struct folding *folding, enum call_origin origin,
                 struct arena *arena)
{
  const struct model *model = folding->model;
  folded_call_vector calls = { 0 };
  struct id_map known = { 0 };
  uint32_t *groups = ids_new (model->calls.count);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      uint32_t part = model->frames.items[call->frame].function;
      uint32_t from = folding->function_of[part],
               callee = folding->function_of[call->callee];
      if (from == callee && part != call->callee)
        continue;
      if (origin == FROM_LINE)
        from = folding->line_of[asking_frame (folding, call->frame)];
      uint32_t id = id_map_intern (&known, from, callee, calls.count);
      if (id >= calls.count)
        VECTOR_APPEND (&calls,
                       (struct folded_call){ .from = from, .callee = callee });
      calls.items[id].count += call->count;
      groups[i] = id;
    }
  struct amounts totals = totals_of_calls (
      model, (struct grouping){ groups, calls.count }, arena);
  for (size_t i = 0; i < calls.count; i++)
    calls.items[i].total = amounts_at (totals, i);
  free (groups);
  id_map_free (&known);
  return calls;
}
