/* Add up a model's calls into arcs, and its frames into lines.  */

#include "gprof2/model/model.h"

#include "lib/sort.h"

/* What happens at a frame and in all that it inlined.  */
struct subtotal
{
  struct amount total;
  uint64_t calls;
};

static uint64_t
arc_key (const void *context, uint32_t id)
{
  const struct model *model = context;
  const struct model_call *call = &model->calls.items[id];
  return id_pair (model->frames.items[call->frame].function, call->callee);
}

static void
add_arcs (struct model *model)
{
  uint32_t *order = ids_in_order (model->calls.count);
  sort_ids_by_key (order, model->calls.count, arc_key, model);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[order[i]];
      if (i == 0 || arc_key (model, order[i]) != arc_key (model, order[i - 1]))
        VECTOR_APPEND (&model->arcs,
                       (struct model_arc){
                           .caller = model->frames.items[call->frame].function,
                           .callee = call->callee });
      VECTOR_LAST (&model->arcs).count += call->count;
      amount_add (&VECTOR_LAST (&model->arcs).total, call->total);
    }
  free (order);
}

static struct subtotal *
subtotals_new (const struct model *model)
{
  struct subtotal *subtotals = XCNEWVEC (struct subtotal, model->frames.count);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      amount_add (&subtotals[call->frame].total, call->total);
      subtotals[call->frame].calls += call->count;
    }
  for (size_t id = model->frames.count; id-- > 0;)
    {
      const struct model_frame *frame = &model->frames.items[id];
      amount_add (&subtotals[id].total, frame->self);
      if (frame->caller == NO_ID)
        continue;
      amount_add (&subtotals[frame->caller].total, subtotals[id].total);
      subtotals[frame->caller].calls += subtotals[id].calls;
    }
  return subtotals;
}

static uint64_t
place_key (const void *context, uint32_t id)
{
  const struct model_frame *frame = (const struct model_frame *)context + id;
  return id_pair (frame->file, frame->line);
}

static uint64_t
function_key (const void *context, uint32_t id)
{
  return ((const struct model_frame *)context)[id].function;
}

/* Inlined recursion puts one line on a path twice, and it must count once.  */
static bool
repeats_outer_line (const struct model_frame *frames, uint32_t id)
{
  for (uint32_t outer = frames[id].caller; outer != NO_ID;
       outer = frames[outer].caller)
    if (place_key (frames, outer) == place_key (frames, id))
      return true;
  return false;
}

static void
add_lines (struct model *model)
{
  const struct model_frame *frames = model->frames.items;
  struct subtotal *subtotals = subtotals_new (model);
  uint32_t *order = ids_in_order (model->frames.count);
  sort_ids_by_key (order, model->frames.count, place_key, frames);
  sort_ids_by_key (order, model->frames.count, function_key, frames);
  for (size_t i = 0; i < model->frames.count; i++)
    {
      const struct model_frame *frame = &frames[order[i]];
      if (i == 0 || frame->function != frames[order[i - 1]].function
          || place_key (frames, order[i]) != place_key (frames, order[i - 1]))
        VECTOR_APPEND (&model->lines,
                       (struct model_line){ .function = frame->function,
                                            .file = frame->file,
                                            .line = frame->line });
      struct model_line *line = &VECTOR_LAST (&model->lines);
      amount_add (&line->self, frame->self);
      if (repeats_outer_line (frames, order[i]))
        continue;
      amount_add (&line->total, subtotals[order[i]].total);
      line->calls += subtotals[order[i]].calls;
    }
  free (order);
  free (subtotals);
}

void
model_summarize (struct model *model)
{
  add_arcs (model);
  add_lines (model);
}
