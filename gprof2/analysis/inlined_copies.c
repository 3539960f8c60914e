/* Group inlined frames by their name and their holder.  */

#include "gprof2/analysis/inlined_copies.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/model/totals.h"

static bool
is_hotter (const struct folding *folding, uint32_t line, uint32_t rival)
{
  return heat_key (folding->model, folding->lines.items[line].total)
         < heat_key (folding->model, folding->lines.items[rival].total);
}

static void
find_copies (struct inlined_copies *copies, const struct folding *folding)
{
  const struct model *model = folding->model;
  struct id_map known = { 0 };
  for (size_t i = 0; i < model->frames.count; i++)
    {
      const struct model_frame *frame = &model->frames.items[i];
      uint32_t holder = folding->function_of[frame->function],
               line = folding->line_of[i];
      if (frame->caller == NO_ID
          || frame->name == folding->functions.items[holder].name)
        continue;
      uint32_t id
          = id_map_intern (&known, holder, frame->name, copies->list.count);
      if (id == copies->list.count)
        VECTOR_APPEND (&copies->list,
                       (struct inlined_copy){
                           .name = frame->name,
                           .holder = holder,
                           .line = line,
                           .self = amount_new (model, &copies->arena) });
      struct inlined_copy *copy = &copies->list.items[id];
      amount_add (model, copy->self, frame->self);
      if (is_hotter (folding, line, copy->line))
        copy->line = line;
      copies->copy_of[i] = id;
    }
  id_map_free (&known);
}

static void
find_sites (struct inlined_copies *copies, const struct folding *folding)
{
  const struct model *model = folding->model;
  folded_call_vector *sites = &copies->sites;
  struct id_map known = { 0 };
  uint32_t *groups = ids_new (model->frames.count);
  for (size_t i = 0; i < model->frames.count; i++)
    {
      uint32_t copy = copies->copy_of[i];
      if (copy == NO_ID
          || largest_share (model, copies->list.items[copy].total) == 0)
        continue;
      uint32_t line = folding->line_of[model->frames.items[i].caller];
      groups[i] = id_map_intern (&known, line, copy, sites->count);
      if (groups[i] == sites->count)
        VECTOR_APPEND (sites,
                       (struct folded_call){ .from = line, .callee = copy });
    }
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, sites->count }, &copies->arena);
  for (size_t i = 0; i < sites->count; i++)
    sites->items[i].total = amounts_at (totals, i);
  free (groups);
  id_map_free (&known);
}

void
inlined_copies_build (struct inlined_copies *copies,
                      const struct folding *folding)
{
  const struct model *model = folding->model;
  *copies
      = (struct inlined_copies){ .copy_of = ids_new (model->frames.count) };
  find_copies (copies, folding);
  if (copies->list.count == 0)
    return;
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ copies->copy_of, copies->list.count },
      &copies->arena);
  for (size_t i = 0; i < copies->list.count; i++)
    copies->list.items[i].total = amounts_at (totals, i);
  find_sites (copies, folding);
}

void
inlined_copies_free (struct inlined_copies *copies)
{
  free (copies->list.items);
  free (copies->copy_of);
  free (copies->sites.items);
  arena_free (&copies->arena);
}
