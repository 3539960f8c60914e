/* Put a model's figures into the shape of the classic call graph.  Cycles are
   still marked, since gprof2dot and its like cannot do without.  */

#include "gprof2/classic/graph/model_graph.h"

#include "gprof2/classic/graph/graph_build.h"
#include "gprof2/classic/graph/numbering.h"
#include "gprof2/classic/view/model_view.h"
#include "gprof2/model/totals.h"

#include <math.h>

struct filling
{
  const struct model *model;
  struct model_graph result;
  uint32_t *node_of; /* By frame.  */
  struct arena scratch;
};

static double
ticks_of (const struct model *model, struct amount amount)
{
  return amount.of[0] / model->dimensions[0].per_sample;
}

/* Sums of the same samples in another order differ a little.  */
static double
rest_of (double total, double self)
{
  return total - self > total * 1e-12 ? total - self : 0;
}

static bool
is_counted (const struct model *model, uint32_t function)
{
  const struct model_function *callee = &model->functions.items[function];
  return callee->calls + callee->self_calls > 0;
}

/* Every node of this view has a cost or a call, so each has an entry.  */
static void
add_entries (struct filling *filling)
{
  const struct model *model = filling->model;
  struct costs *costs = filling->result.costs;
  for (uint32_t node = 0; node < costs->view->code_nodes; node++)
    {
      VECTOR_APPEND (
          &costs->entries,
          (struct cost){ .node = node,
                         .calls = node < model->functions.count
                                      ? model->functions.items[node].calls
                                      : 0 });
      costs->slots[node] = node + 1;
    }
  for (size_t id = 0; id < model->frames.count; id++)
    {
      uint32_t node = filling->node_of[id];
      double ticks = ticks_of (model, model->frames.items[id].self);
      costs->entries.items[node].ticks += ticks;
      if (selection_accepts (costs->selection, TOPIC_FLAT, node))
        costs->total_ticks += ticks;
    }
}

static void
add_calls (struct filling *filling)
{
  const struct model *model = filling->model;
  struct costs *costs = filling->result.costs;
  struct id_map known = { 0 };
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      uint32_t site = filling->node_of[call->frame];
      if (id_map_intern (&known, site, call->callee, costs->calls.count)
          == costs->calls.count)
        VECTOR_APPEND (&costs->calls, (struct call){ site, call->callee, 0 });
    }
  selection_filter_calls (costs->selection, &costs->calls);
  id_map_free (&known);
}

static void
make_costs (struct filling *filling)
{
  const struct model *model = filling->model;
  const struct model_dimension *dimension = model->dimensions;
  struct costs *costs = XNEW (struct costs);
  *costs = (struct costs){ .view = filling->result.view,
                           .selection = filling->result.selection,
                           .dimension.abbreviation
                           = dimension->event.abbreviation,
                           .rate = 1 / dimension->per_sample,
                           .bin_bytes = 1,
                           .has_arcs = true,
                           .is_recorded = true };
  const char *unit = dimension->event.is_time ? "seconds" : dimension->name;
  costs->long_unit = unit;
  memcpy (costs->dimension.name, unit, strnlen (unit, DIMENSION_NAME_BYTES));
  costs->slots = XCNEWVEC (uint32_t, costs->view->nodes.count);
  filling->result.costs = costs;
  add_entries (filling);
  add_calls (filling);
}

/* Give the COUNT EDGES the figures of the model's calls in each of GROUPS.
   Where the callee's calls were not counted, an edge counts its samples.  */
static void
fill_edges (struct filling *filling, struct edge *edges, size_t count,
            const uint32_t *groups)
{
  const struct model *model = filling->model;
  struct amounts totals = totals_of_calls (
      model, (struct grouping){ groups, count }, &filling->scratch);
  for (size_t i = 0; i < count; i++)
    edges[i] = (struct edge){
      edges[i].site, edges[i].caller, edges[i].callee, 0, 0, 0
    };
  for (size_t i = 0; i < model->calls.count; i++)
    if (groups[i] != NO_ID)
      edges[groups[i]].count += model->calls.items[i].count;
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      uint32_t call = model->stacks.items[sample->stack].call;
      if (call != NO_ID && groups[call] != NO_ID)
        edges[groups[call]].ticks += model_sample_cost (model, sample)
                                     / model->dimensions[0].per_sample;
    }
  for (size_t i = 0; i < count; i++)
    {
      struct edge *edge = &edges[i];
      const struct model_function *callee
          = &model->functions.items[edge->callee];
      double total = ticks_of (model, amounts_at (totals, i));
      if (model->dimensions[0].basis == BASIS_ESTIMATED && total > 0)
        {
          const struct model_cycle *cycle
              = callee->cycle ? &model->cycles.items[callee->cycle - 1] : NULL;
          edge->ticks = total
                        * (cycle ? cycle->self.of[0] / cycle->total.of[0]
                                 : callee->self.of[0] / callee->total.of[0]);
        }
      edge->child_ticks = rest_of (total, edge->ticks);
      if (!is_counted (model, edge->callee))
        edge->count = (uint64_t)fmin (fmax (1, round (total)), 0x1p53);
    }
}

/* A function's vertex has its number, since the functions come first.  */
static void
measure_edges (struct filling *filling)
{
  const struct model *model = filling->model;
  struct graph *graph = filling->result.graph;
  size_t count = graph->costs->calls.count, whole_count = 0;
  struct id_map sites = { 0 }, pairs = { 0 };
  uint32_t *wholes = XNEWVEC (uint32_t, count),
           *callers = XNEWVEC (uint32_t, count),
           *groups = XNEWVEC (uint32_t, model->calls.count);
  graph->whole_edges = XNEWVEC (struct edge, count);
  for (size_t i = 0; i < count; i++)
    {
      struct edge edge = graph->edges[i];
      id_map_intern (&sites, edge.site, edge.callee, i);
      wholes[i]
          = id_map_intern (&pairs, edge.caller, edge.callee, whole_count);
      if (wholes[i] < whole_count)
        continue;
      callers[whole_count] = edge.caller;
      graph->whole_edges[whole_count++] = edge;
    }
  for (size_t i = 0; i < model->calls.count; i++)
    groups[i]
        = id_map_find (&sites, filling->node_of[model->calls.items[i].frame],
                       model->calls.items[i].callee);
  fill_edges (filling, graph->edges, count, groups);
  for (size_t i = 0; i < model->calls.count; i++)
    groups[i] = groups[i] == NO_ID ? NO_ID : wholes[groups[i]];
  fill_edges (filling, graph->whole_edges, whole_count, groups);
  graph->whole_out
      = id_lists_new (callers, NULL, whole_count, graph->node_vertices);
  graph->received = XCNEWVEC (uint64_t, graph->node_vertices);
  for (size_t i = 0; i < count; i++)
    if (graph->edges[i].caller != graph->edges[i].callee)
      graph->received[graph->edges[i].callee] += graph->edges[i].count;
  free (wholes);
  free (callers);
  free (groups);
  id_map_free (&sites);
  id_map_free (&pairs);
}

static void
set_total (struct vertex *vertex, double total)
{
  vertex->child_ticks = rest_of (total, vertex->ticks);
  vertex->counted_ticks = vertex->ticks;
  vertex->counted_child_ticks = vertex->child_ticks;
}

static void
measure_vertices (struct filling *filling)
{
  const struct model *model = filling->model;
  struct graph *graph = filling->result.graph;
  struct vertex *vertices = graph->vertices.items,
                *cycles = vertices + graph->node_vertices;
  size_t cycle_count = graph->vertices.count - graph->node_vertices;
  for (size_t id = 0; id < graph->node_vertices; id++)
    {
      vertices[id].self_calls = model->functions.items[id].self_calls;
      set_total (&vertices[id],
                 ticks_of (model, model->functions.items[id].total));
    }
  uint32_t *groups = ids_new (model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      uint32_t cycle = vertices[model->frames.items[id].function].cycle;
      if (cycle)
        groups[id] = cycle - 1;
    }
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, cycle_count }, &filling->scratch);
  for (size_t i = 0; i < cycle_count; i++)
    set_total (&cycles[i], ticks_of (model, amounts_at (totals, i)));
  free (groups);
}

struct model_graph
model_graph_new (const struct model *model, bool by_line,
                 const symspec_vector *symspecs, unsigned jobs)
{
  struct filling filling = { .model = model };
  struct model_graph *result = &filling.result;
  result->view = model_view_new (model, by_line, &filling.node_of);
  result->selection
      = selection_new (result->view, symspecs->items, symspecs->count);
  make_costs (&filling);
  result->graph = graph_new_unnumbered (result->costs, jobs);
  measure_edges (&filling);
  measure_vertices (&filling);
  graph_number (result->graph, 1);
  free (filling.node_of);
  arena_free (&filling.scratch);
  return *result;
}

void
model_graph_free (struct model_graph *result)
{
  graph_free (result->graph);
  costs_free (result->costs);
  selection_free (result->selection);
  view_free (result->view);
}
