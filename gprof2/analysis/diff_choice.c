/* All that one symspec matches is one group of frames, so a sample that passes
   through several of its functions counts once.  */

#include "gprof2/analysis/diff_choice.h"

#include "gprof2/analysis/run_spread.h"
#include "gprof2/model/totals.h"
#include "gprof2/program/symspec.h"
#include "gprof2/text/wanted_names.h"

/* One reading of a symspec, as the source report understands them.  */
struct matcher
{
  const struct folding *folding;
  char *file; /* NULL for any.  */
  struct wanted_names function;
  struct id_map verdicts; /* By name and file.  */
};

static bool
ends_with_path (const char *path, const char *tail)
{
  size_t start = strlen (path) - strlen (tail);
  return ends_with (path, tail) && (start == 0 || path[start - 1] == '/');
}

static bool
matches (struct matcher *matcher, uint32_t name, uint32_t file)
{
  const struct model *model = matcher->folding->model;
  const char *path = folding_path (matcher->folding, file);
  if (matcher->file && !ends_with_path (path, matcher->file))
    return false;
  if (matcher->function.exact.entries.count == 0)
    return true;
  uint32_t known = id_map_find (&matcher->verdicts, name, file);
  if (known != NO_ID)
    return known;
  id_vector found = { 0 };
  wanted_names_find (&matcher->function, model->abi,
                     string_pool_text (&model->names, name), path, &found);
  free (found.items);
  return id_map_intern (&matcher->verdicts, name, file, found.count > 0);
}

/* Put the frames that PATTERN matches in group zero of GROUPS, and mark the
   folded functions that it takes whole.  */
static void
apply_pattern (const struct folding *folding, struct pattern pattern,
               uint32_t *groups, bool *is_whole)
{
  const struct model *model = folding->model;
  struct matcher matcher
      = { .folding = folding,
          .file = pattern.file ? path_simplified (pattern.file) : NULL };
  if (pattern.function)
    wanted_names_add (&matcher.function, pattern.function);
  for (size_t id = 0; id < folding->functions.count && !pattern.line; id++)
    is_whole[id] |= matches (&matcher, folding->functions.items[id].name,
                             folding->functions.items[id].file);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (is_whole[folding->function_of[frame->function]]
          || ((!pattern.line || pattern.line == frame->line)
              && matches (&matcher, frame->name, frame->file)))
        groups[id] = 0;
    }
  id_map_free (&matcher.verdicts);
  wanted_names_free (&matcher.function);
  free (matcher.file);
}

/* Fill GROUPS, add up the CALLS of whole functions, and return whether SPEC
   matches anything.  */
static bool
find_frames (const struct folding *folding, const char *spec, uint32_t *groups,
             uint64_t *calls)
{
  bool *is_whole = XCNEWVEC (bool, folding->functions.count), is_found = false;
  struct arena strings = { 0 };
  struct pattern readings[MOST_READINGS];
  size_t count = pattern_readings (spec, &strings, readings);
  for (size_t i = 0; i < count; i++)
    apply_pattern (folding, readings[i], groups, is_whole);
  for (size_t id = 0; id < folding->functions.count; id++)
    {
      *calls += is_whole[id] ? folding->functions.items[id].calls : 0;
      is_found |= is_whole[id];
    }
  for (size_t id = 0; id < folding->model->frames.count; id++)
    is_found |= groups[id] == 0;
  arena_free (&strings);
  free (is_whole);
  return is_found;
}

static bool
measure_side (const struct diff *diff, enum diff_side side,
              struct diff_choice *choice)
{
  const struct model *model = diff->sides[side]->model;
  unsigned dimension = diff->dimension[side];
  uint32_t *groups = ids_new (model->frames.count);
  struct grouping chosen = { groups, 1 };
  struct change *change = &choice->change;
  struct arena scratch = { 0 };
  bool is_found = find_frames (diff->sides[side], choice->spec, groups,
                               &change->calls[side]);
  change->cost[side]
      = amounts_at (totals_of_frames (model, chosen, &scratch), 0)
            .of[dimension];
  if (diff->rules.per_run)
    {
      double *parts = totals_parts_of_stacks (model, chosen, dimension);
      change->squares[side] = run_spread_of_total (model, dimension, parts);
      free (parts);
    }
  arena_free (&scratch);
  free (groups);
  return is_found;
}

static enum basis
basis_of (const struct diff *diff, enum diff_side side)
{
  return diff->sides[side]->model->dimensions[diff->dimension[side]].basis;
}

/* Code without lines hides what was inlined into it, and a stripped program
   hides everything.  */
static bool
has_own_code_without_lines (const struct model *model)
{
  bool *has_lines = XCNEWVEC (bool, model->modules.count), result = false;
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      has_lines[model->functions.items[frame->function].module]
          |= frame->file != NO_ID;
    }
  for (size_t id = 0; id < model->modules.count; id++)
    result |= !has_lines[id] && model->modules.items[id].spot_count > 0
              && model->modules.items[id].module->kind == MODULE_OWN;
  free (has_lines);
  return result;
}

static void
note_absence (struct diff *diff, const char *spec, enum diff_side side)
{
  if (has_own_code_without_lines (diff->sides[side]->model))
    diff_set_bias (diff, "one lacks a chosen function, which its code "
                         "without -g may hide");
  else
    notes_add (&diff->warnings,
               "%s has no samples or calls %s, so it counts as zero there.  "
               "Was it renamed?",
               spec, side == AFTER ? "after" : "before");
}

bool
diff_choose (struct diff *diff, const char *spec, struct error *error)
{
  struct diff_choice choice = { .spec = spec };
  bool is_found[DIFF_SIDES];
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    is_found[side] = measure_side (diff, side, &choice);
  if (!is_found[BEFORE] && !is_found[AFTER])
    return error_set (error,
                      "%s: matches no function or file that has samples or "
                      "calls on either side",
                      spec);
  if (basis_of (diff, BEFORE) != basis_of (diff, AFTER))
    diff_set_bias (
        diff, "a total needs stacks or call counts, and only one has them");
  else if (!is_found[BEFORE] || !is_found[AFTER])
    note_absence (diff, spec, is_found[BEFORE] ? AFTER : BEFORE);
  diff_judge (diff, &choice.change);
  VECTOR_APPEND (&diff->choices, choice);
  return true;
}
