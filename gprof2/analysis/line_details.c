/* Find where each line's total went.  */

#include "gprof2/analysis/line_details.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/model/totals.h"
#include "lib/sort.h"

struct routing
{
  const struct folding *folding;
  VECTOR (struct destination) found;
  struct id_map ids;
};

static uint32_t
route (struct routing *routing, uint32_t frame, uint32_t name, bool is_inlined)
{
  uint32_t line = routing->folding->line_of[frame];
  uint32_t id = id_map_intern (&routing->ids, line, id_pair (name, is_inlined),
                               routing->found.count);
  if (id == routing->found.count)
    VECTOR_APPEND (&routing->found,
                   (struct destination){
                       .line = line, .name = name, .is_inlined = is_inlined });
  return id;
}

static void
route_calls (struct routing *routing, struct arena *arena)
{
  const struct model *model = routing->folding->model;
  uint32_t *groups = XNEWVEC (uint32_t, model->calls.count);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      groups[i] = route (routing, call->frame,
                         model->functions.items[call->callee].origin, false);
      routing->found.items[groups[i]].calls += call->count;
    }
  struct amounts totals = totals_of_calls (
      model, (struct grouping){ groups, routing->found.count }, arena);
  for (size_t i = 0; i < routing->found.count; i++)
    routing->found.items[i].total = amounts_at (totals, i);
  free (groups);
}

static void
route_inlined (struct routing *routing, struct arena *arena)
{
  const struct model *model = routing->folding->model;
  size_t first = routing->found.count;
  uint32_t *groups = ids_new (model->frames.count);
  for (size_t id = model->frames.count; id-- > 0;)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (frame->caller != NO_ID)
        groups[id] = route (routing, frame->caller, frame->name, true);
    }
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, routing->found.count }, arena);
  for (size_t i = first; i < routing->found.count; i++)
    routing->found.items[i].total = amounts_at (totals, i);
  free (groups);
}

static uint32_t *
names_new (const struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t *names = ids_new (folding->lines.count);
  for (size_t id = model->frames.count; id-- > 0;)
    {
      const struct folded_line *line
          = &folding->lines.items[folding->line_of[id]];
      names[folding->line_of[id]]
          = line->is_inlined ? model->frames.items[id].name
                             : folding->functions.items[line->function].name;
    }
  return names;
}

static uint64_t
destination_key (const void *context, uint32_t id)
{
  const struct routing *routing = context;
  return heat_key (routing->folding->model, routing->found.items[id].total);
}

void
line_details_build (struct line_details *details,
                    const struct folding *folding)
{
  struct routing routing = { .folding = folding };
  *details = (struct line_details){ .names = names_new (folding) };
  route_calls (&routing, &details->arena);
  route_inlined (&routing, &details->arena);
  uint32_t *order = ids_in_order (routing.found.count);
  sort_ids_by_key (order, routing.found.count, destination_key, &routing);
  for (size_t i = 0; i < routing.found.count; i++)
    VECTOR_APPEND (&details->destinations, routing.found.items[order[i]]);
  SORT_KEYED (&details->destinations);
  free (order);
  free (routing.found.items);
  id_map_free (&routing.ids);
}

void
line_details_free (struct line_details *details)
{
  free (details->destinations.items);
  free (details->names);
  arena_free (&details->arena);
}
