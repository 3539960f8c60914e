/* Pair functions.  Two builds may have been made in different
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
  bool is_by_module;     /* Partners must be in modules of one name.  */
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
  /* For each key, its function on each side.  */
  uint32_t *holders = ids_new (2
                               * (pairing->sides[0]->functions.count
                                  + pairing->sides[1]->functions.count));
  for (size_t side = 0; side < 2; side++)
    {
      const struct folding *folding = pairing->sides[side];
      for (uint32_t id = 0; id < folding->functions.count; id++)
        {
          if (pairing->partners[side][id] != NO_ID)
            continue;
          const struct folded_function *function
              = &folding->functions.items[id];
          uint32_t name = string_pool_intern (&texts, function->lasting_name);
          uint32_t tail = string_pool_intern (
              &texts, path_tail (folding, function->file, steps));
          uint32_t module = string_pool_intern (
              &texts, pairing->is_by_module
                          ? folding->model->modules.items[function->module]
                                .module->name
                          : "");
          size_t key = id_map_intern (&keys, name, id_pair (module, tail),
                                      keys.count);
          uint32_t *holder = &holders[2 * key + side];
          *holder = *holder == NO_ID ? id : AMBIGUOUS;
        }
    }
  for (size_t i = 0; i < 2 * keys.count; i += 2)
    {
      uint32_t old = holders[i], young = holders[i + 1];
      if (old >= AMBIGUOUS || young >= AMBIGUOUS
          || (steps == 0 && !is_free[0][old] && !is_free[1][young]))
        continue;
      pairing->partners[0][old] = young;
      pairing->partners[1][young] = old;
    }
  free (holders);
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

static void
pair_by_paths (struct pairing *pairing, bool *const is_free[2])
{
  pair_by_tail (pairing, WHOLE_PATH, is_free);
  for (uint32_t steps = MOST_STEPS + 1; steps-- > 0;)
    pair_by_tail (pairing, steps, is_free);
}

/* Namesakes in several modules stay in their own; but a function may move to
   another, and a program may be renamed.  */
uint32_t *
match_functions (const struct folding *before, const struct folding *after)
{
  struct pairing pairing = { { before, after },
                             { ids_new (before->functions.count),
                               ids_new (after->functions.count) },
                             true };
  bool *const is_free[2] = { find_unbound (before), find_unbound (after) };
  if (before->model->modules.count > 1 || after->model->modules.count > 1)
    pair_by_paths (&pairing, is_free);
  pairing.is_by_module = false;
  pair_by_paths (&pairing, is_free);
  free (is_free[0]);
  free (is_free[1]);
  free (pairing.partners[0]);
  return pairing.partners[1];
}
