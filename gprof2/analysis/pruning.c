/* Choose the functions and arcs of a picture.  */

#include "gprof2/analysis/pruning.h"

#include "lib/id_lists.h"
#include "gprof2/analysis/heat.h"
#include "lib/sort.h"

#include <math.h>

#define MOST_FUNCTIONS 36
#define MOST_FOR_SELF 14
#define MOST_LINKS 54
#define LEAST_WEIGHT 0.002

struct pruning
{
  const struct model *model;
  struct pruned_graph graph;
  bool follows_cost;  /* The graph is large, and has samples.  */
  bool *is_shown;     /* By function.  */
  uint32_t *main_arc; /* By function: how it is mostly reached, or NO_ID.  */
};

static uint64_t
self_key (const void *context, uint32_t id)
{
  const struct model *model = context;
  return sort_key_falling (
      largest_share (model, model->functions.items[id].self));
}

static uint64_t
total_key (const void *context, uint32_t id)
{
  const struct model *model = context;
  return sort_key_falling (
      largest_share (model, model->functions.items[id].total));
}

static uint64_t
calls_key (const void *context, uint32_t id)
{
  return ~((const struct model *)context)->functions.items[id].calls;
}

/* Show functions in the order of KEY, down to the key LAST, until there are
   MOST.  */
static void
show_leaders (struct pruning *pruning, sort_key_fn *key, uint64_t last,
              size_t most)
{
  const struct model *model = pruning->model;
  id_vector *shown = &pruning->graph.functions;
  uint32_t *order = ids_in_order (model->functions.count);
  sort_ids_by_key (order, model->functions.count, key, model);
  for (size_t i = 0; i < model->functions.count && shown->count < most
                     && key (model, order[i]) <= last;
       i++)
    if (!pruning->is_shown[order[i]])
      {
        pruning->is_shown[order[i]] = true;
        VECTOR_APPEND (shown, order[i]);
      }
  free (order);
}

static void
choose_functions (struct pruning *pruning)
{
  const struct model *model = pruning->model;
  show_leaders (pruning, self_key, sort_key_falling (LEAST_WEIGHT),
                MOST_FOR_SELF);
  show_leaders (pruning, total_key, sort_key_falling (LEAST_WEIGHT),
                MOST_FUNCTIONS);
  pruning->follows_cost = pruning->graph.functions.count > 0
                          && model->functions.count > MOST_FUNCTIONS;
  if (!pruning->follows_cost)
    show_leaders (pruning, calls_key, UINT64_MAX, MOST_FUNCTIONS);
  for (size_t id = 0; id < model->functions.count; id++)
    if (!pruning->is_shown[id])
      amount_add (model, pruning->graph.hidden_self,
                  model->functions.items[id].self);
}

static bool
is_inner (const struct model *model, const struct model_arc *arc)
{
  uint32_t cycle = model->functions.items[arc->caller].cycle;
  return arc->caller == arc->callee
         || (cycle && cycle == model->functions.items[arc->callee].cycle);
}

/* A member that nothing outside its cycle calls is reached by a shortest way
   from one that is.  The main arcs then hold no loop.  */
static void
reach_into_cycles (struct pruning *pruning, struct id_lists inner_arcs)
{
  const struct model *model = pruning->model;
  id_vector queue = { 0 };
  for (uint32_t id = 0; id < model->functions.count; id++)
    if (pruning->main_arc[id] != NO_ID)
      VECTOR_APPEND (&queue, id);
  for (size_t next = 0; next < queue.count; next++)
    {
      struct id_list arcs = id_lists_at (inner_arcs, queue.items[next]);
      for (uint32_t i = 0; i < arcs.count; i++)
        {
          uint32_t callee = model->arcs.items[arcs.ids[i]].callee;
          if (pruning->main_arc[callee] != NO_ID)
            continue;
          pruning->main_arc[callee] = arcs.ids[i];
          VECTOR_APPEND (&queue, callee);
        }
    }
  free (queue.items);
}

static bool
is_busier (const struct model *model, const struct model_arc *arc,
           const struct model_arc *other)
{
  return model_has_basis (model, BASIS_MEASURED)
             ? largest_share (model, arc->total)
                   > largest_share (model, other->total)
             : arc->count > other->count;
}

static void
find_main_arcs (struct pruning *pruning)
{
  const struct model *model = pruning->model;
  uint32_t *inner_callers = ids_new (model->arcs.count);
  for (uint32_t id = 0; id < model->arcs.count; id++)
    {
      const struct model_arc *arc = &model->arcs.items[id];
      uint32_t *best = &pruning->main_arc[arc->callee];
      if (is_inner (model, arc))
        inner_callers[id] = arc->caller;
      else if (*best == NO_ID
               || is_busier (model, arc, &model->arcs.items[*best]))
        *best = id;
    }
  struct id_lists inner_arcs = id_lists_new (
      inner_callers, NULL, model->arcs.count, model->functions.count);
  reach_into_cycles (pruning, inner_arcs);
  free (inner_arcs.starts);
  free (inner_arcs.ids);
  free (inner_callers);
}

/* Link FUNCTION to the nearest shown one along the main arcs.  Measured ones
   can lead round a loop.  */
static void
link_upwards (struct pruning *pruning, uint32_t function)
{
  const struct model_arc *arcs = pruning->model->arcs.items;
  uint32_t last = pruning->main_arc[function], arc = last;
  for (size_t steps = pruning->model->functions.count;
       arc != NO_ID && !pruning->is_shown[arcs[arc].caller]; steps--)
    arc = steps > 0 ? pruning->main_arc[arcs[arc].caller] : NO_ID;
  if (arc == NO_ID)
    return;
  VECTOR_APPEND (&pruning->graph.links,
                 (struct link){ arcs[arc].caller, last });
  pruning->graph.hidden_arcs -= arc == last;
}

double
arc_weight (const struct model *model, uint32_t id)
{
  const struct model_arc *arc = &model->arcs.items[id];
  const struct model_function *callee = &model->functions.items[arc->callee];
  if (!is_inner (model, arc) || model_has_basis (model, BASIS_MEASURED))
    return largest_share (model, arc->total);
  return arc->caller == arc->callee || callee->calls == 0
             ? 0
             : largest_share (model, callee->total) * (double)arc->count
                   / (double)callee->calls;
}

static uint64_t
arc_key (const void *context, uint32_t id)
{
  return sort_key_falling (arc_weight (context, id));
}

static void
choose_links (struct pruning *pruning)
{
  const struct model *model = pruning->model;
  struct pruned_graph *graph = &pruning->graph;
  id_vector others = { 0 };
  for (size_t i = 0; i < graph->functions.count; i++)
    link_upwards (pruning, graph->functions.items[i]);
  for (uint32_t id = 0; id < model->arcs.count; id++)
    {
      const struct model_arc *arc = &model->arcs.items[id];
      if (pruning->is_shown[arc->caller] && pruning->is_shown[arc->callee]
          && pruning->main_arc[arc->callee] != id
          && (!pruning->follows_cost
              || arc_weight (model, id) >= LEAST_WEIGHT))
        VECTOR_APPEND (&others, id);
    }
  sort_ids_by_key (others.items, others.count, arc_key, model);
  for (size_t i = 0; i < others.count && graph->links.count < MOST_LINKS; i++)
    {
      uint32_t id = others.items[i];
      VECTOR_APPEND (&graph->links,
                     (struct link){ model->arcs.items[id].caller, id });
      graph->hidden_arcs--;
    }
  free (others.items);
}

struct pruned_graph
pruned_graph_of (const struct model *model)
{
  struct pruning pruning
      = { .model = model,
          .graph = { .hidden_arcs = model->arcs.count },
          .is_shown = XCNEWVEC (bool, model->functions.count),
          .main_arc = ids_new (model->functions.count) };
  pruning.graph.hidden_self = amount_new (model, &pruning.graph.arena);
  choose_functions (&pruning);
  find_main_arcs (&pruning);
  choose_links (&pruning);
  free (pruning.is_shown);
  free (pruning.main_arc);
  return pruning.graph;
}

void
pruned_graph_free (struct pruned_graph *graph)
{
  free (graph->functions.items);
  free (graph->links.items);
  arena_free (&graph->arena);
}
