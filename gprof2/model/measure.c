/* Walk the tree of stacks with a depth counter for each group, and add a
   subtree whenever a counter leaves zero.  */

#include "gprof2/model/measure.h"

struct measure
{
  struct amounts subtrees; /* By stack: its cost, and that of all beneath.  */
};

struct walk
{
  const struct model *model;
  struct grouping grouping;
  struct amounts totals;
  uint32_t *depths; /* By group: how often it is on the current stack.  */
};

static bool
is_measured (const struct model *model, const struct model_sample *sample)
{
  return model->dimensions[sample->dimension].basis != BASIS_ESTIMATED;
}

struct measure *
measure_new (struct model *model)
{
  struct measure *measure = arena_alloc (&model->arena, sizeof *measure);
  struct amounts subtrees = amounts_new (&model->arena, model->stacks.count,
                                         model->dimension_count);
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      if (is_measured (model, sample))
        amounts_at (subtrees, sample->stack).of[sample->dimension]
            += model_sample_cost (model, sample);
    }
  for (size_t id = model->stacks.count; id-- > 0;)
    if (model->stacks.items[id].caller != NO_ID)
      amounts_add (subtrees, model->stacks.items[id].caller,
                   amounts_at (subtrees, id), 1);
  measure->subtrees = subtrees;
  return measure;
}

static inline void
pass (const struct walk *walk, uint32_t stack, uint32_t member, bool enters)
{
  uint32_t group = walk->grouping.group_of[member];
  if (group == NO_ID)
    return;
  if (!enters)
    walk->depths[group]--;
  else if (walk->depths[group]++ == 0)
    amounts_add (walk->totals, group,
                 amounts_at (walk->model->measure->subtrees, stack), 1);
}

typedef void visit_fn (const struct walk *walk, uint32_t stack, bool enters);

static void
visit_frames (const struct walk *walk, uint32_t stack, bool enters)
{
  for (uint32_t frame = model_stack_frame (walk->model, stack); frame != NO_ID;
       frame = walk->model->frames.items[frame].caller)
    pass (walk, stack, frame, enters);
}

static void
visit_call (const struct walk *walk, uint32_t stack, bool enters)
{
  uint32_t call = walk->model->stacks.items[stack].call;
  if (call != NO_ID)
    pass (walk, stack, call, enters);
}

/* Here the groups are the functions.  */
static void
visit_entry (const struct walk *walk, uint32_t stack, bool enters)
{
  const struct model *model = walk->model;
  uint32_t call = model->stacks.items[stack].call;
  uint32_t *depth
      = &walk->depths[model->frames.items[model_stack_frame (model, stack)]
                          .function];
  if (!enters)
    --*depth;
  else if ((*depth)++ == 0 && call != NO_ID)
    amounts_add (walk->totals, call,
                 amounts_at (model->measure->subtrees, stack), 1);
}

/* The stacks are in depth-first order already.  */
static inline void
walk_stacks (const struct model *model, struct grouping grouping,
             struct amounts totals, visit_fn *visit)
{
  const struct model_stack *stacks = model->stacks.items;
  struct walk walk
      = { model, grouping, totals, XCNEWVEC (uint32_t, grouping.count) };
  uint32_t current = NO_ID;
  for (uint32_t next = 0; next < model->stacks.count; next++)
    {
      for (; current != stacks[next].caller; current = stacks[current].caller)
        visit (&walk, current, false);
      visit (&walk, next, true);
      current = next;
    }
  free (walk.depths);
}

void
measure_frames (const struct model *model, struct grouping frames,
                struct amounts totals)
{
  walk_stacks (model, frames, totals, visit_frames);
}

void
measure_calls (const struct model *model, struct grouping calls,
               struct amounts totals)
{
  walk_stacks (model, calls, totals, visit_call);
}

void
measure_entries (const struct model *model, struct amounts totals)
{
  walk_stacks (model, (struct grouping){ NULL, model->functions.count },
               totals, visit_entry);
}

void
measure_beneath (const struct model *model, const uint32_t *nearest,
                 struct amounts totals)
{
  uint32_t *groups = XNEWVEC (uint32_t, model->stacks.count);
  for (uint32_t id = 0; id < model->stacks.count; id++)
    {
      uint32_t caller = model->stacks.items[id].caller;
      groups[id] = nearest[model_stack_frame (model, id)];
      if (groups[id] == NO_ID && caller != NO_ID)
        groups[id] = groups[caller];
    }
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      uint32_t group = groups[sample->stack];
      if (group != NO_ID && is_measured (model, sample)
          && nearest[model_stack_frame (model, sample->stack)] == NO_ID)
        amounts_at (totals, group).of[sample->dimension]
            += model_sample_cost (model, sample);
    }
  free (groups);
}
