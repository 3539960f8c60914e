/* Group the user's inlined frames by their name and their file.  */

#include "gprof2/analysis/inlined_functions.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/model/totals.h"

static uint64_t
line_key (const struct folding *folding, uint32_t frame)
{
  return heat_key (folding->model,
                   folding->lines.items[folding->line_of[frame]].total);
}

inlined_function_vector
inlined_functions_of (const struct folding *folding, struct arena *arena)
{
  const struct model *model = folding->model;
  inlined_function_vector functions = { 0 };
  struct id_map known = { 0 }, copies = { 0 };
  uint32_t *groups = ids_new (model->frames.count);
  for (uint32_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      const struct folded_line *line
          = &folding->lines.items[folding->line_of[id]];
      if (line->author != frame->name)
        continue;
      groups[id]
          = id_map_intern (&known, frame->name, line->file, functions.count);
      if (groups[id] >= functions.count)
        VECTOR_APPEND (&functions,
                       (struct inlined_function){
                           .frame = id, .self = amount_new (model, arena) });
      struct inlined_function *function = &functions.items[groups[id]];
      amount_add (model, function->self, frame->self);
      function->holders
          += id_map_intern (&copies, groups[id], line->function, id) == id;
      if (line_key (folding, id) < line_key (folding, function->frame))
        function->frame = id;
    }
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, functions.count }, arena);
  for (size_t i = 0; i < functions.count; i++)
    functions.items[i].total = amounts_at (totals, i);
  free (groups);
  id_map_free (&known);
  id_map_free (&copies);
  return functions;
}
