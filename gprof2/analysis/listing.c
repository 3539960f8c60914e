/* Add up costs by source line.  */

#include "gprof2/analysis/listing.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/model/totals.h"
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

static uint64_t
owner_key (const void *context, uint32_t id)
{
  const struct sorting *sorting = context;
  return !folding_is_users (sorting->folding,
                            sorting->listing->files.items[id].file);
}

static struct amount
sum_of (const struct model *model, struct amount a, struct amount b,
        struct arena *arena)
{
  struct amount sum = amount_new (model, arena);
  amount_add (model, sum, a);
  amount_add (model, sum, b);
  return sum;
}

static void
add_copy (struct folded_line *sum, const struct folded_line *copy,
          const struct model *model, struct arena *arena)
{
  sum->calls += copy->calls;
  sum->self = sum_of (model, sum->self, copy->self, arena);
  sum->charged = sum_of (model, sum->charged, copy->charged, arena);
  sum->library = sum_of (model, sum->library, copy->library, arena);
  sum->total = model->zero;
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
        VECTOR_APPEND (&listing->lines,
                       (struct listing_line){ *copy, id, 0, id });
      uint32_t *caller = &VECTOR_LAST (&listing->lines).caller;
      if (heat_key (folding->model, copy->library)
          < heat_key (folding->model, folding->lines.items[*caller].library))
        *caller = id;
      if (VECTOR_LAST (&listing->lines).copies++ > 0)
        add_copy (&VECTOR_LAST (&listing->lines).sum, copy, folding->model,
                  &listing->arena);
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
        VECTOR_APPEND (&listing->files,
                       (struct listing_file){
                           .file = line->file,
                           .first_line = id,
                           .charged = amount_new (sorting->folding->model,
                                                  &listing->arena) });
      VECTOR_LAST (&listing->files).line_count++;
      amount_add (sorting->folding->model,
                  VECTOR_LAST (&listing->files).charged, line->charged);
    }
  size_t count = listing->files.count;
  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, file_key, sorting);
  sort_ids_by_key (order, count, owner_key, sorting);
  VECTOR_REORDER (&listing->files, order);
  free (order);
}

/* Nothing can be done about a line of mcount.  */
static bool
is_ranked (const struct folding *folding, const struct folded_line *line)
{
  return line->file != NO_ID
         && folding->functions.items[line->function].kind != FUNCTION_PROFILER;
}

static id_vector
rank_lines (const struct sorting *sorting, sort_key_fn *key)
{
  id_vector ids = { 0 };
  for (uint32_t id = 0; id < sorting->listing->lines.count; id++)
    if (is_ranked (sorting->folding, &sorting->listing->lines.items[id].sum)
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
listing_find_totals (struct listing *listing, const struct folding *folding,
                     const uint32_t *ids, size_t count)
{
  const struct model *model = folding->model;
  struct id_map places = { 0 };
  for (size_t id = 0; id < listing->lines.count; id++)
    if (listing->lines.items[id].copies > 1)
      id_map_intern (&places,
                     place_key (folding, listing->lines.items[id].hottest), 0,
                     id);
  uint32_t *listed_as = ids_new (folding->lines.count),
           *groups = XNEWVEC (uint32_t, model->frames.count);
  for (size_t i = 0; i < count; i++)
    listed_as[ids[i]] = id_map_find (&places, place_key (folding, ids[i]), 0);
  for (size_t id = 0; id < model->frames.count; id++)
    groups[id] = listed_as[folding->line_of[id]];
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, listing->lines.count },
      &listing->arena);
  for (size_t id = 0; id < listing->lines.count; id++)
    if (listing->lines.items[id].copies > 1)
      listing->lines.items[id].sum.total = amounts_at (totals, id);
  free (listed_as);
  free (groups);
  id_map_free (&places);
}

void
listing_free (struct listing *listing)
{
  free (listing->lines.items);
  free (listing->files.items);
  free (listing->hot_lines.items);
  free (listing->library_lines.items);
  arena_free (&listing->arena);
}
