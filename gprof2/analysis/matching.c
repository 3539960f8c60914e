/* Pair functions and lines.  Two builds may have been made in different
   directories, so paths are compared from their ends.  */

#include "gprof2/analysis/matching.h"

/* Namesakes that agree in more steps than this are told apart by the whole
   path only.  */
#define MOST_STEPS 6
#define WHOLE_PATH UINT32_MAX

#define AMBIGUOUS (NO_ID - 1)

struct pairing
{
  const struct folding *sides[2];
  uint32_t *partners[2]; /* By function.  */
};

/* The last STEPS components of FILE's path.  */
static const char *
path_tail (const struct folding *folding, uint32_t file, uint32_t steps)
{
  const char *path = folding_path (folding, file),
             *tail = path + strlen (path);
  while (steps > 0 && tail > path)
    steps -= *--tail == '/';
  return tail + (*tail == '/');
}

/* Pair the functions that are alone, on each side, in having their name and
   the last STEPS of their path.  With no steps, only functions that lack a
   file or are global take part: those are the same wherever they move.  */
static void
pair_by_tail (struct pairing *pairing, uint32_t steps, bool *const is_free[2])
{
  struct string_pool texts = { 0 };
  struct id_map keys = { 0 };
  id_vector holders = { 0 }; /* Two for each key.  */
  for (size_t side = 0; side < 2; side++)
    {
      const struct folding *folding = pairing->sides[side];
      for (uint32_t id = 0; id < folding->functions.count; id++)
        {
          if (pairing->partners[side][id] != NO_ID)
            continue;
          const struct folded_function *function
              = &folding->functions.items[id];
          uint32_t name = string_pool_intern_hashed (
              &texts, folding->model->names.entries.items[function->name]);
          uint32_t tail = string_pool_intern (
              &texts, path_tail (folding, function->file, steps));
          size_t key = id_map_intern (&keys, name, tail, holders.count / 2);
          while (holders.count < 2 * key + 2)
            VECTOR_APPEND (&holders, NO_ID);
          uint32_t *holder = &holders.items[2 * key + side];
          *holder = *holder == NO_ID ? id : AMBIGUOUS;
        }
    }
  for (size_t i = 0; i < holders.count; i += 2)
    {
      uint32_t old = holders.items[i], young = holders.items[i + 1];
      if (old >= AMBIGUOUS || young >= AMBIGUOUS
          || (steps == 0 && !is_free[0][old] && !is_free[1][young]))
        continue;
      pairing->partners[0][old] = young;
      pairing->partners[1][young] = old;
    }
  free (holders.items);
  id_map_free (&keys);
  string_pool_free (&texts);
}

static bool *
find_unbound (const struct folding *folding)
{
  const struct model *model = folding->model;
  bool *is_free = XCNEWVEC (bool, folding->functions.count);
  for (size_t i = 0; i < model->functions.count; i++)
    if (!model->functions.items[i].is_static
        || model->functions.items[i].file == NO_ID)
      is_free[folding->function_of[i]] = true;
  return is_free;
}

uint32_t *
match_functions (const struct folding *before, const struct folding *after)
{
  struct pairing pairing = { { before, after },
                             { ids_new (before->functions.count),
                               ids_new (after->functions.count) } };
  bool *const is_free[2] = { find_unbound (before), find_unbound (after) };
  pair_by_tail (&pairing, WHOLE_PATH, is_free);
  for (uint32_t steps = MOST_STEPS + 1; steps-- > 0;)
    pair_by_tail (&pairing, steps, is_free);
  free (is_free[0]);
  free (is_free[1]);
  free (pairing.partners[0]);
  return pairing.partners[1];
}

/* Within a function a base name is enough, and its own file needs none.  */
static uint64_t
place_of (const struct folding *folding, const struct folded_line *line,
          uint32_t number, struct string_pool *bases)
{
  bool is_home = line->file == folding->functions.items[line->function].file;
  return id_pair (
      is_home ? NO_ID
              : string_pool_intern (bases, path_tail (folding, line->file, 1)),
      number);
}

/* An edit above a function moves all its lines alike.  One that was inlined
   from the same file may have moved with it, or not at all.  */
uint32_t *
match_lines (const struct folding *before, const struct folding *after,
             const uint32_t *functions)
{
  uint32_t *partners = ids_new (after->lines.count);
  bool *is_taken = XCNEWVEC (bool, before->lines.count);
  struct string_pool bases = { 0 };
  struct id_map places = { 0 };
  for (uint32_t id = 0; id < before->lines.count; id++)
    {
      const struct folded_line *line = &before->lines.items[id];
      id_map_intern (&places, line->function,
                     place_of (before, line, line->line, &bases), id);
    }
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t id = 0; id < after->lines.count; id++)
      {
        const struct folded_line *line = &after->lines.items[id];
        const struct folded_function *owner
            = &after->functions.items[line->function];
        uint32_t old_owner = functions[line->function], number = line->line;
        if (old_owner == NO_ID || partners[id] != NO_ID)
          continue;
        if (line->file == owner->file && (pass > 0 || !line->is_inlined))
          number += before->functions.items[old_owner].line - owner->line;
        uint32_t old = id_map_find (&places, old_owner,
                                    place_of (after, line, number, &bases));
        if (old == NO_ID || is_taken[old])
          continue;
        partners[id] = old;
        is_taken[old] = true;
      }
  id_map_free (&places);
  string_pool_free (&bases);
  free (is_taken);
  return partners;
}
