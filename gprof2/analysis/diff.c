/* Measure each change against its noise.  */

#include "gprof2/analysis/diff.h"

#include "gprof2/analysis/matching.h"
#include "gprof2/analysis/noise.h"
#include "gprof2/analysis/run_spread.h"
#include "gprof2/analysis/warnings.h"
#include "lib/sort.h"

#include <math.h>

/* Sums of the same samples in another order differ by less than this part of
   a sample.  */
#define ROUNDING 1e-6

static const struct model_dimension *
dimension_of (const struct diff *diff, enum diff_side side)
{
  return &diff->sides[side]->model->dimensions[diff->dimension[side]];
}

void
diff_judge (const struct diff *diff, struct change *change)
{
  struct measurement sides[DIFF_SIDES];
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    {
      size_t runs
          = diff->rules.per_run ? diff->sides[side]->model->runs.count : 1;
      change->cost[side] /= (double)runs;
      change->calls[side] = change->calls[side] / runs
                            + (2 * (change->calls[side] % runs) >= runs);
      sides[side] = (struct measurement){
        change->cost[side], runs, change->squares[side],
        dimension_of (diff, side)->per_sample, diff->is_clocked[side]
      };
    }
  double step = dimension_of (diff, AFTER)->per_sample * ROUNDING;
  double steps = round ((change->cost[AFTER] - change->cost[BEFORE]) / step);
  change->growth = steps == 0 ? 0 : steps * step;
  change->noise = noise_between (sides[BEFORE], sides[AFTER]);
  change->is_significant = fabs (change->growth) > change->noise + step;
}

static void
add_row (struct diff *diff, struct diff_row row)
{
  struct change *change = &row.change;
  bool is_line = row.line[BEFORE] != NO_ID || row.line[AFTER] != NO_ID;
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    {
      const struct folding *folding = diff->sides[side];
      if (row.line[side] != NO_ID)
        {
          const struct folded_line *line
              = &folding->lines.items[row.line[side]];
          change->cost[side] = line->charged.of[diff->dimension[side]];
          change->calls[side] = line->calls;
        }
      else if (!is_line && row.function[side] != NO_ID)
        {
          const struct folded_function *function
              = &folding->functions.items[row.function[side]];
          change->cost[side] = function->self.of[diff->dimension[side]];
          change->calls[side] = function->calls;
        }
    }
  if (change->cost[BEFORE] + change->cost[AFTER] > 0
      || change->calls[BEFORE] > 0 || change->calls[AFTER] > 0)
    VECTOR_APPEND (&diff->rows, row);
}

static void
add_spreads (struct diff *diff, enum diff_side side)
{
  const struct folding *folding = diff->sides[side];
  const struct model *model = folding->model;
  bool by_line = diff->rules.by_line;
  uint32_t *groups = XNEWVEC (uint32_t, model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    groups[id] = by_line
                     ? folding->payer_of[id]
                     : folding->function_of[model->frames.items[id].function];
  double *squares = run_spread_of_self (
      model, diff->dimension[side],
      (struct grouping){ groups, by_line ? folding->lines.count
                                         : folding->functions.count });
  for (size_t i = 0; i < diff->rows.count; i++)
    {
      struct diff_row *row = &diff->rows.items[i];
      uint32_t id = by_line ? row->line[side] : row->function[side];
      row->change.squares[side] = id == NO_ID ? 0 : squares[id];
    }
  diff->total.squares[side]
      = run_spread_of_total (model, diff->dimension[side], NULL);
  free (squares);
  free (groups);
}

/* Keep those with a cost, or with other calls.  */
static void
judge_rows (struct diff *diff)
{
  size_t kept = 0;
  for (size_t i = 0; i < diff->rows.count; i++)
    {
      struct change *change = &diff->rows.items[i].change;
      diff_judge (diff, change);
      if (change->cost[BEFORE] + change->cost[AFTER] > 0
          || change->calls[BEFORE] != change->calls[AFTER])
        diff->rows.items[kept++] = diff->rows.items[i];
    }
  diff->rows.count = kept;
}

/* For each of OLD_COUNT ids, the one that PARTNERS pairs with it.  */
static uint32_t *
inverse_new (const uint32_t *partners, size_t count, size_t old_count)
{
  uint32_t *inverse = ids_new (old_count);
  for (uint32_t id = 0; id < count; id++)
    if (partners[id] != NO_ID)
      inverse[partners[id]] = id;
  return inverse;
}

static void
add_functions (struct diff *diff, const uint32_t *older, const uint32_t *newer)
{
  for (uint32_t id = 0; id < diff->sides[AFTER]->functions.count; id++)
    add_row (diff, (struct diff_row){ .function = { older[id], id },
                                      .line = { NO_ID, NO_ID } });
  for (uint32_t id = 0; id < diff->sides[BEFORE]->functions.count; id++)
    if (newer[id] == NO_ID)
      add_row (diff, (struct diff_row){ .function = { id, NO_ID },
                                        .line = { NO_ID, NO_ID } });
}

static void
add_lines (struct diff *diff, const uint32_t *older, const uint32_t *newer)
{
  const struct folding *before = diff->sides[BEFORE],
                       *after = diff->sides[AFTER];
  uint32_t *old_lines = match_lines (before, after, older),
           *new_lines
           = inverse_new (old_lines, after->lines.count, before->lines.count);
  for (uint32_t id = 0; id < after->lines.count; id++)
    {
      uint32_t owner = after->lines.items[id].function;
      add_row (diff, (struct diff_row){ .function = { older[owner], owner },
                                        .line = { old_lines[id], id } });
    }
  for (uint32_t id = 0; id < before->lines.count; id++)
    {
      uint32_t owner = before->lines.items[id].function;
      if (new_lines[id] == NO_ID)
        add_row (diff, (struct diff_row){ .function = { owner, newer[owner] },
                                          .line = { id, NO_ID } });
    }
  free (old_lines);
  free (new_lines);
}

static uint64_t
growth_key (const void *context, uint32_t id)
{
  const struct diff_row *rows = context;
  return sort_key_falling (fabs (rows[id].change.growth));
}

static uint64_t
calls_key (const void *context, uint32_t id)
{
  const uint64_t *calls = ((const struct diff_row *)context)[id].change.calls;
  return ~(max_u64 (calls[BEFORE], calls[AFTER])
           - min_u64 (calls[BEFORE], calls[AFTER]));
}

static void
sort_rows (struct diff *diff)
{
  size_t count = diff->rows.count;
  const struct diff_row *rows = diff->rows.items;
  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, calls_key, rows);
  sort_ids_by_key (order, count, growth_key, rows);
  VECTOR_REORDER (&diff->rows, order);
  free (order);
}

static void
add_total (struct diff *diff)
{
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    {
      diff->total.cost[side] = dimension_of (diff, side)->total;
      diff->total.calls[side] = diff->sides[side]->model->counted_calls;
    }
  diff_judge (diff, &diff->total);
}

static bool
has_line (const struct notes *notes, const char *line)
{
  for (size_t i = 0; i < notes->lines.count; i++)
    if (strcmp (notes->lines.items[i], line) == 0)
      return true;
  return false;
}

void
diff_set_bias (struct diff *diff, const char *bias)
{
  if (diff->bias)
    return;
  diff->bias = bias;
  notes_add (&diff->warnings, "The sides are not measured alike: %s.", bias);
}

static void
find_bias (struct diff *diff)
{
  if ((diff->sides[BEFORE]->model->coverage == COVERS_PROCESSES)
      != (diff->sides[AFTER]->model->coverage == COVERS_PROCESSES))
    diff_set_bias (
        diff, "one is a gmon.out, which sees no library, child or kernel");
  else if (!event_scopes_agree (dimension_of (diff, BEFORE)->event.name,
                                dimension_of (diff, AFTER)->event.name))
    diff_set_bias (diff, "their events have different modifiers, such as :u, "
                         "which leaves out the kernel");
}

static void
add_warnings (struct diff *diff)
{
  const struct model *before = diff->sides[BEFORE]->model,
                     *after = diff->sides[AFTER]->model;
  struct notes old = { 0 };
  if (!diff->rules.per_run && before->runs.count != after->runs.count
      && before->dimension_count == after->dimension_count)
    notes_add (
        &diff->warnings,
        "Each side is the sum of its profiles, and they differ in "
        "number: %zu before, %zu after.  --per-run compares their means.",
        before->runs.count, after->runs.count);
  if (diff->rules.per_run && before->runs.count == 1 && after->runs.count == 1)
    notes_add (
        &diff->warnings,
        "Each side has one run, so the noise leaves out how runs differ.");
  if (after->dimension_count > 1 || before->dimension_count > 1)
    notes_add (&diff->warnings,
               "Only %s are compared.  To compare another %s.",
               dimension_of (diff, AFTER)->name,
               after->coverage == COVERS_PROCESSES
                   ? "event, give --event"
                   : "dimension, name its profiles alone");
  warnings_collect (after, &diff->warnings);
  warnings_collect (before, &old);
  for (size_t i = 0; i < old.lines.count; i++)
    if (!has_line (&diff->warnings, old.lines.items[i]))
      notes_add (&diff->warnings, "Before: %s", old.lines.items[i]);
  notes_free (&old);
}

static bool
is_same_unit (const struct model_dimension *a, const struct model_dimension *b)
{
  return a->event.abbreviation == b->event.abbreviation
         && (strcmp (a->name, b->name) == 0
             || (a->event.has_periods
                 && event_names_agree (a->event.name, b->event.name)));
}

static bool
find_dimension (const struct model *before, const struct model *after,
                unsigned *ids)
{
  for (ids[AFTER] = 0; ids[AFTER] < after->dimension_count; ids[AFTER]++)
    for (ids[BEFORE] = 0; ids[BEFORE] < before->dimension_count; ids[BEFORE]++)
      if (is_same_unit (&before->dimensions[ids[BEFORE]],
                        &after->dimensions[ids[AFTER]]))
        return true;
  return false;
}

static bool
is_clocked (const struct model *model)
{
  for (size_t i = 0; i < model->runs.count; i++)
    if (model->runs.items[i].wall_seconds < 0)
      return false;
  return true;
}

struct diff *
diff_new (const struct model *before, const struct model *after,
          struct diff_rules rules, struct error *error)
{
  struct diff *diff = XNEW (struct diff);
  *diff = (struct diff){ .rules = rules,
                         .is_clocked
                         = { is_clocked (before), is_clocked (after) } };
  if (!find_dimension (before, after, diff->dimension))
    {
      error_set (error,
                 "%s: measures another dimension than %s; compare profiles "
                 "of one kind",
                 before->sources.items[0], after->sources.items[0]);
      free (diff);
      return NULL;
    }
  const struct folding *old = diff->sides[BEFORE] = folding_new (before),
                       *young = diff->sides[AFTER] = folding_new (after);
  uint32_t *older = match_functions (old, young),
           *newer
           = inverse_new (older, young->functions.count, old->functions.count);
  (rules.by_line ? add_lines : add_functions) (diff, older, newer);
  free (older);
  free (newer);
  for (enum diff_side side = BEFORE; rules.per_run && side < DIFF_SIDES;
       side++)
    add_spreads (diff, side);
  judge_rows (diff);
  sort_rows (diff);
  add_total (diff);
  find_bias (diff);
  add_warnings (diff);
  return diff;
}

bool
diff_exceeds (const struct diff *diff, const struct change *change,
              double percent)
{
  return change->is_significant
         && change->growth
                > change->cost[BEFORE] * percent / 100
                      + dimension_of (diff, AFTER)->per_sample * ROUNDING;
}

bool
diff_fails (const struct diff *diff, double percent)
{
  for (size_t i = 0; i < diff->choices.count; i++)
    if (diff_exceeds (diff, &diff->choices.items[i].change, percent))
      return true;
  return diff->choices.count == 0
         && diff_exceeds (diff, &diff->total, percent);
}

void
diff_free (struct diff *diff)
{
  if (!diff)
    return;
  folding_free (diff->sides[BEFORE]);
  folding_free (diff->sides[AFTER]);
  free (diff->rows.items);
  free (diff->choices.items);
  notes_free (&diff->warnings);
  free (diff);
}
