/* Share each callee among its callers by their counts.

   With cycles taken as one, the call graph is acyclic, and the shares give
   the odds of every stack above a sample.  A group's total is then the sum of
   its members' costs, each times the odds that no other is above it.  */

#include "gprof2/model/estimate.h"

#include "lib/components.h"

#define WORD_BITS 64

/* A vertex is a function or a cycle.  Callees have lower numbers.  */
struct estimate
{
  uint32_t *vertex_of; /* By function.  */
  uint32_t vertex_count;
  double *shares;           /* By call: its part of the callee's vertex.  */
  struct id_lists carriers; /* By vertex: its calls that carry a cost.  */
  struct amounts vertices;  /* Their totals.  */
  struct amounts frames;    /* With what they inlined and called.  */
};

static uint32_t
caller_vertex (const struct model *model, const struct estimate *estimate,
               uint32_t call)
{
  return estimate
      ->vertex_of[model_caller_of (model, &model->calls.items[call])];
}

static uint32_t
callee_vertex (const struct model *model, const struct estimate *estimate,
               uint32_t call)
{
  return estimate->vertex_of[model->calls.items[call].callee];
}

static bool
has_cost (struct amounts amounts, size_t index)
{
  for (unsigned d = 0; d < amounts.width; d++)
    if (amounts_at (amounts, index).of[d] > 0)
      return true;
  return false;
}

static void
add_estimated (const struct model *model, struct amount sum,
               struct amount part)
{
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].basis == BASIS_ESTIMATED)
      sum.of[d] += part.of[d];
}

/* The first call of each arc is its edge, which numbers the cycles as
   --precise does.  */
static struct components
find_components (const struct model *model)
{
  size_t count = model->calls.count;
  uint32_t *callers = ids_new (count), *callees = XNEWVEC (uint32_t, count);
  struct id_map arcs = { 0 };
  for (uint32_t id = 0; id < count; id++)
    {
      const struct model_call *call = &model->calls.items[id];
      uint32_t caller = model_caller_of (model, call);
      callees[id] = call->callee;
      if (call->is_counted
          && id_map_intern (&arcs, caller, call->callee, id) == id)
        callers[id] = caller;
    }
  struct id_lists out
      = id_lists_new (callers, NULL, count, model->functions.count);
  struct components found
      = components_find (out, callees, (uint32_t)model->functions.count);
  id_lists_free (out);
  id_map_free (&arcs);
  free (callers);
  free (callees);
  return found;
}

static void
find_shares (const struct model *model, struct estimate *estimate)
{
  size_t count = model->calls.count;
  double *received = XCNEWVEC (double, estimate->vertex_count);
  estimate->shares = XCNEWVEC (double, count);
  for (uint32_t id = 0; id < count; id++)
    if (caller_vertex (model, estimate, id)
        != callee_vertex (model, estimate, id))
      {
        estimate->shares[id] = (double)model->calls.items[id].count;
        received[callee_vertex (model, estimate, id)] += estimate->shares[id];
      }
  for (uint32_t id = 0; id < count; id++)
    if (estimate->shares[id] > 0)
      estimate->shares[id] /= received[callee_vertex (model, estimate, id)];
  free (received);
}

static void
propagate (const struct model *model, struct estimate *estimate)
{
  size_t count = model->calls.count;
  uint32_t *callers = ids_new (count);
  for (uint32_t id = 0; id < count; id++)
    if (estimate->shares[id] > 0)
      callers[id] = caller_vertex (model, estimate, id);
  struct id_lists out
      = id_lists_new (callers, NULL, count, estimate->vertex_count);
  for (size_t id = 0; id < model->functions.count; id++)
    add_estimated (model,
                   amounts_at (estimate->vertices, estimate->vertex_of[id]),
                   model->functions.items[id].self);
  for (uint32_t i = 0; i < out.starts[estimate->vertex_count]; i++)
    {
      uint32_t id = out.ids[i], callee = callee_vertex (model, estimate, id);
      struct amount total = amounts_at (estimate->vertices, callee);
      amounts_add (estimate->vertices, callers[id], total,
                   estimate->shares[id]);
      amounts_add (estimate->frames, model->calls.items[id].frame, total,
                   estimate->shares[id]);
      if (!has_cost (estimate->vertices, callee))
        callers[id] = NO_ID;
    }
  for (size_t id = model->frames.count; id-- > 0;)
    {
      const struct model_frame *frame = &model->frames.items[id];
      struct amount total = amounts_at (estimate->frames, id);
      add_estimated (model, total, frame->self);
      if (frame->caller != NO_ID)
        amounts_add (estimate->frames, frame->caller, total, 1);
    }
  estimate->carriers
      = id_lists_new (callers, NULL, count, estimate->vertex_count);
  id_lists_free (out);
  free (callers);
}

static void
add_cycles (struct model *model, const struct estimate *estimate,
            const struct components *found)
{
  for (uint32_t i = 0; i < found->cycle_count; i++)
    VECTOR_APPEND (
        &model->cycles,
        (struct model_cycle){ .self = amount_new (model, &model->arena) });
  for (size_t id = 0; id < model->functions.count; id++)
    if (found->cycle_of[id] != NO_ID)
      {
        struct model_function *member = &model->functions.items[id];
        struct model_cycle *cycle
            = &model->cycles.items[found->cycle_of[id] - 1];
        member->cycle = found->cycle_of[id];
        add_estimated (model, cycle->self, member->self);
        cycle->total = amounts_at (estimate->vertices, found->of[id]);
      }
  for (size_t id = 0; id < model->calls.count; id++)
    {
      const struct model_call *call = &model->calls.items[id];
      uint32_t caller = model_caller_of (model, call),
               number = model->functions.items[call->callee].cycle;
      if (number == 0 || caller == call->callee)
        continue;
      if (model->functions.items[caller].cycle == number)
        model->cycles.items[number - 1].inner_calls += call->count;
      else
        model->cycles.items[number - 1].calls += call->count;
    }
}

struct estimate *
estimate_new (struct model *model)
{
  struct estimate *estimate = XNEW (struct estimate);
  struct components found = find_components (model);
  unsigned width = model->dimension_count;
  *estimate = (struct estimate){ .vertex_of = found.of,
                                 .vertex_count = found.count };
  estimate->vertices = amounts_new (&model->arena, found.count, width);
  estimate->frames = amounts_new (&model->arena, model->frames.count, width);
  find_shares (model, estimate);
  propagate (model, estimate);
  add_cycles (model, estimate, &found);
  found.of = NULL;
  components_free (&found);
  return estimate;
}

struct question
{
  const struct model *model;
  const struct estimate *estimate;
  struct grouping grouping;
  bool is_of_calls;
  double *covered;   /* By vertex: the odds that the group is above it.  */
  uint64_t *pending; /* A bit for each vertex that may pass those on.  */
  id_vector reached; /* The vertices whose odds are not zero.  */
};

static uint32_t
vertex_of_member (const struct question *question, uint32_t member)
{
  const struct model *model = question->model;
  return question->is_of_calls
             ? caller_vertex (model, question->estimate, member)
             : question->estimate
                   ->vertex_of[model->frames.items[member].function];
}

static bool
is_under (const struct question *question, uint32_t call, uint32_t group)
{
  const struct model *model = question->model;
  return question->is_of_calls
             ? question->grouping.group_of[call] == group
             : model_find_on_path (model, question->grouping,
                                   model->calls.items[call].frame, group)
                   != NO_ID;
}

static void
mark_pending (struct question *question, uint32_t vertex)
{
  question->pending[vertex / WORD_BITS] |= UINT64_C (1) << vertex % WORD_BITS;
}

/* Nothing below the vertex LOWEST matters.  */
static void
pass_down (struct question *question, uint32_t vertex, uint32_t group,
           uint32_t lowest)
{
  const struct estimate *estimate = question->estimate;
  struct id_list calls = id_lists_at (estimate->carriers, vertex);
  for (uint32_t i = 0; i < calls.count; i++)
    {
      uint32_t call = calls.ids[i],
               callee = callee_vertex (question->model, estimate, call);
      if (callee < lowest)
        continue;
      double odds
          = is_under (question, call, group) ? 1 : question->covered[vertex];
      if (odds == 0)
        continue;
      if (question->covered[callee] == 0)
        VECTOR_APPEND (&question->reached, callee);
      question->covered[callee] += odds * estimate->shares[call];
      if (callee > lowest)
        mark_pending (question, callee);
    }
}

/* Only the graph between the MEMBERS is walked, and most groups lie in one
   vertex.  */
static void
find_cover (struct question *question, struct id_list members, uint32_t group)
{
  uint32_t lowest = NO_ID, highest = 0;
  for (uint32_t i = 0; i < members.count; i++)
    {
      uint32_t vertex = vertex_of_member (question, members.ids[i]);
      lowest = (uint32_t)min_u64 (lowest, vertex);
      highest = (uint32_t)max_u64 (highest, vertex);
    }
  if (lowest >= highest)
    return;
  for (uint32_t i = 0; i < members.count; i++)
    if (vertex_of_member (question, members.ids[i]) > lowest)
      mark_pending (question, vertex_of_member (question, members.ids[i]));
  for (uint32_t word = highest / WORD_BITS + 1; word-- > lowest / WORD_BITS;)
    while (question->pending[word] != 0)
      {
        unsigned bit = WORD_BITS - 1
                       - (unsigned)__builtin_clzll (question->pending[word]);
        question->pending[word] &= ~(UINT64_C (1) << bit);
        pass_down (question, word * WORD_BITS + bit, group, lowest);
      }
}

static void
add_member (const struct question *question, uint32_t member, uint32_t group,
            struct amounts totals)
{
  const struct estimate *estimate = question->estimate;
  double odds = 1 - question->covered[vertex_of_member (question, member)];
  /* What is left of shares that add up to one is rounding.  */
  if (odds < 1e-12)
    return;
  if (question->is_of_calls)
    amounts_add (
        totals, group,
        amounts_at (estimate->vertices,
                    callee_vertex (question->model, estimate, member)),
        odds * estimate->shares[member]);
  else
    amounts_add (totals, group, amounts_at (estimate->frames, member), odds);
}

/* GROUPS, which is freed, is the grouping of the COUNT members, without those
   that add nothing.  */
static void
answer (struct question question, uint32_t *groups, size_t count,
        struct amounts totals)
{
  size_t vertices = question.estimate->vertex_count;
  struct id_lists lists
      = id_lists_new (groups, NULL, count, question.grouping.count);
  question.covered = XCNEWVEC (double, vertices);
  question.pending = XCNEWVEC (uint64_t, vertices / WORD_BITS + 1);
  for (uint32_t group = 0; group < question.grouping.count; group++)
    {
      struct id_list members = id_lists_at (lists, group);
      if (members.count > 1)
        find_cover (&question, members, group);
      for (uint32_t i = 0; i < members.count; i++)
        add_member (&question, members.ids[i], group, totals);
      while (question.reached.count > 0)
        question.covered[question.reached.items[--question.reached.count]] = 0;
    }
  free (question.covered);
  free (question.pending);
  free (question.reached.items);
  id_lists_free (lists);
  free (groups);
}

void
estimate_frames (const struct model *model, struct grouping frames,
                 struct amounts totals)
{
  uint32_t *groups = ids_new (model->frames.count);
  for (uint32_t id = 0; id < model->frames.count; id++)
    if (frames.group_of[id] != NO_ID && has_cost (model->estimate->frames, id)
        && model_find_on_path (model, frames, model->frames.items[id].caller,
                               frames.group_of[id])
               == NO_ID)
      groups[id] = frames.group_of[id];
  answer ((struct question){ .model = model,
                             .estimate = model->estimate,
                             .grouping = frames },
          groups, model->frames.count, totals);
}

void
estimate_calls (const struct model *model, struct grouping calls,
                struct amounts totals)
{
  const struct estimate *estimate = model->estimate;
  uint32_t *groups = ids_new (model->calls.count);
  for (uint32_t i = 0; i < estimate->carriers.starts[estimate->vertex_count];
       i++)
    groups[estimate->carriers.ids[i]]
        = calls.group_of[estimate->carriers.ids[i]];
  answer ((struct question){ .model = model,
                             .estimate = estimate,
                             .grouping = calls,
                             .is_of_calls = true },
          groups, model->calls.count, totals);
}

void
estimate_beneath (const struct model *model, const uint32_t *nearest,
                  struct amounts totals)
{
  const struct estimate *estimate = model->estimate;
  struct arena scratch = { 0 };
  /* By vertex: the part of its total that no group has taken.  */
  struct amounts loose
      = amounts_new (&scratch, estimate->vertex_count, model->dimension_count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (nearest[id] == NO_ID)
        add_estimated (
            model, amounts_at (loose, estimate->vertex_of[frame->function]),
            frame->self);
    }
  for (uint32_t i = 0; i < estimate->carriers.starts[estimate->vertex_count];
       i++)
    {
      uint32_t call = estimate->carriers.ids[i],
               group = nearest[model->calls.items[call].frame];
      struct amount part
          = amounts_at (loose, callee_vertex (model, estimate, call));
      if (group != NO_ID)
        amounts_add (totals, group, part, estimate->shares[call]);
      else
        amounts_add (loose, caller_vertex (model, estimate, call), part,
                     estimate->shares[call]);
    }
  arena_free (&scratch);
}

double *
estimate_odds_beneath (const struct model *model, struct grouping frames)
{
  const struct estimate *estimate = model->estimate;
  struct question question
      = { .model = model,
          .estimate = estimate,
          .grouping = frames,
          .covered = XCNEWVEC (double, estimate->vertex_count),
          .pending
          = XCNEWVEC (uint64_t, estimate->vertex_count / WORD_BITS + 1) };
  for (uint32_t vertex = estimate->vertex_count; vertex-- > 0;)
    pass_down (&question, vertex, 0, 0);
  double *odds = XNEWVEC (double, model->functions.count);
  for (size_t id = 0; id < model->functions.count; id++)
    odds[id] = question.covered[estimate->vertex_of[id]];
  free (question.covered);
  free (question.pending);
  free (question.reached.items);
  return odds;
}

void
estimate_free (struct estimate *estimate)
{
  if (!estimate)
    return;
  free (estimate->vertex_of);
  free (estimate->shares);
  id_lists_free (estimate->carriers);
  free (estimate);
}
