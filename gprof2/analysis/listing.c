/* Add up costs by source line, and find where each line's total went.  */

#include "gprof2/analysis/listing.h"

#include "gprof2/analysis/heat.h"
#include "lib/sort.h"

struct sorting
{
  const struct folding *folding;
  const struct listing *listing;
};

static uint64_t
place_key (const void *context, uint32_t id)
{
  const struct folded_line *line
      = &((const struct folding *)context)->lines.items[id];
  return id_pair (line->file, line->line);
}

static uint64_t
copy_key (const void *context, uint32_t id)
{
  const struct folding *folding = context;
  return heat_key (folding->model, folding->lines.items[id].charged);
}

static uint64_t
line_key (const void *context, uint32_t id)
{
  const struct sorting *sorting = context;
  return heat_key (sorting->folding->model,
                   sorting->listing->lines.items[id].sum.charged);
}

static uint64_t
library_key (const void *context, uint32_t id)
{
  const struct sorting *sorting = context;
  return heat_key (sorting->folding->model,
                   sorting->listing->lines.items[id].sum.library);
}

static uint64_t
file_key (const void *context, uint32_t id)
{
  const struct sorting *sorting = context;
  return heat_key (sorting->folding->model,
                   sorting->listing->files.items[id].charged);
}

/* One copy may call another, and the total cannot exceed the whole.  */
static void
add_copy (struct folded_line *sum, const struct folded_line *copy,
          const struct model *model)
{
  sum->calls += copy->calls;
  amount_add (&sum->self, copy->self);
  amount_add (&sum->charged, copy->charged);
  amount_add (&sum->library, copy->library);
  for (unsigned d = 0; d < model->dimension_count; d++)
    sum->total.of[d] = fmin (sum->total.of[d] + copy->total.of[d],
                             model->dimensions[d].total);
}

static void
add_lines (struct listing *listing, const struct folding *folding,
           const uint32_t *ids, size_t count)
{
  id_vector order = { 0 };
  VECTOR_EXTEND (&order, ids, count);
  sort_ids_by_key (order.items, count, copy_key, folding);
  sort_ids_by_key (order.items, count, place_key, folding);
  for (size_t i = 0; i < order.count; i++)
    {
      uint32_t id = order.items[i];
      const struct folded_line *copy = &folding->lines.items[id];
      if (i == 0
          || place_key (folding, id)
                 != place_key (folding, order.items[i - 1]))
        VECTOR_APPEND (&listing->lines, (struct listing_line){ *copy, id, 0 });
      if (VECTOR_LAST (&listing->lines).copies++ > 0)
        add_copy (&VECTOR_LAST (&listing->lines).sum, copy, folding->model);
    }
  free (order.items);
}

static void
add_files (struct listing *listing, const struct sorting *sorting)
{
  for (uint32_t id = 0; id < listing->lines.count; id++)
    {
      const struct folded_line *line = &listing->lines.items[id].sum;
      if (id == 0 || VECTOR_LAST (&listing->files).file != line->file)
        VECTOR_APPEND (
            &listing->files,
            (struct listing_file){ .file = line->file, .first_line = id });
      VECTOR_LAST (&listing->files).line_count++;
      amount_add (&VECTOR_LAST (&listing->files).charged, line->charged);
    }
  size_t count = listing->files.count;
  uint32_t *order = ids_in_order (count);
  struct listing_file *sorted = XNEWVEC (struct listing_file, count);
  sort_ids_by_key (order, count, file_key, sorting);
  for (size_t i = 0; i < count; i++)
    sorted[i] = listing->files.items[order[i]];
  free (listing->files.items);
  listing->files.items = sorted;
  listing->files.capacity = count;
  free (order);
}

static id_vector
rank_lines (const struct sorting *sorting, sort_key_fn *key)
{
  id_vector ids = { 0 };
  for (uint32_t id = 0; id < sorting->listing->lines.count; id++)
    if (sorting->listing->lines.items[id].sum.file != NO_ID
        && key (sorting, id) != sort_key_falling (0))
      VECTOR_APPEND (&ids, id);
  sort_ids_by_key (ids.items, ids.count, key, sorting);
  return ids;
}

void
listing_build (struct listing *listing, const struct folding *folding,
               const uint32_t *ids, size_t count)
{
  const struct sorting sorting = { folding, listing };
  *listing = (struct listing){ 0 };
  add_lines (listing, folding, ids, count);
  add_files (listing, &sorting);
  listing->hot_lines = rank_lines (&sorting, line_key);
  listing->library_lines = rank_lines (&sorting, library_key);
}

void
listing_free (struct listing *listing)
{
  free (listing->lines.items);
  free (listing->files.items);
  free (listing->hot_lines.items);
  free (listing->library_lines.items);
}

struct routing
{
  const struct folding *folding;
  VECTOR (struct destination) found;
  struct id_map ids;
};

static void
route (struct routing *routing, struct destination part)
{
  uint32_t id = id_map_intern (&routing->ids, part.line,
                               id_pair (part.name, part.is_inlined),
                               routing->found.count);
  if (id == routing->found.count)
    VECTOR_APPEND (&routing->found, part);
  else
    {
      routing->found.items[id].calls += part.calls;
      amount_add (&routing->found.items[id].total, part.total);
    }
}

static uint64_t
destination_key (const void *context, uint32_t id)
{
  const struct routing *routing = context;
  return heat_key (routing->folding->model, routing->found.items[id].total);
}

/* A frame comes after its caller, so going backwards finds it complete.  */
static void
route_all (struct routing *routing, uint32_t *names)
{
  const struct folding *folding = routing->folding;
  const struct model *model = folding->model;
  struct amount *totals = XCNEWVEC (struct amount, model->frames.count);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      amount_add (&totals[call->frame], call->total);
      route (routing,
             (struct destination){ folding->line_of[call->frame],
                                   model->functions.items[call->callee].origin,
                                   false, call->count, call->total });
    }
  for (size_t id = model->frames.count; id-- > 0;)
    {
      const struct model_frame *frame = &model->frames.items[id];
      const struct folded_line *line
          = &folding->lines.items[folding->line_of[id]];
      names[folding->line_of[id]]
          = line->is_inlined ? frame->name
                             : folding->functions.items[line->function].name;
      if (frame->caller == NO_ID)
        continue;
      amount_add (&totals[id], frame->self);
      amount_add (&totals[frame->caller], totals[id]);
      route (routing,
             (struct destination){ folding->line_of[frame->caller],
                                   frame->name, true, 0, totals[id] });
    }
  free (totals);
}

void
line_details_build (struct line_details *details,
                    const struct folding *folding)
{
  struct routing routing = { .folding = folding };
  *details = (struct line_details){ .names = ids_new (folding->lines.count) };
  route_all (&routing, details->names);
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
}
