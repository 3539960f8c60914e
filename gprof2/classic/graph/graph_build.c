/* Build the call graph from costs.  */

#include "gprof2/classic/graph/graph_build.h"

#include "gprof2/classic/graph/cycles.h"
#include "gprof2/classic/graph/numbering.h"
#include "gprof2/classic/graph/propagate.h"

#define LEAST_ENTRIES_PER_JOB 1024

static void
add_vertices (struct graph *graph)
{
  const struct costs *costs = graph->costs;
  graph->vertex_of_entry = XNEWVEC (uint32_t, costs->entries.count);
  VECTOR_RESERVE (&graph->vertices, costs->entries.count);
  /* An owner comes before the nodes that it owns.  */
  for (size_t i = 0; i < costs->entries.count; i++)
    {
      struct cost cost = costs->entries.items[i];
      uint32_t owner = view_owner (costs->view, (uint32_t)cost.node);
      if (owner == cost.node)
        VECTOR_APPEND (&graph->vertices,
                       (struct vertex){ .node = owner, .calls = cost.calls });
      graph->vertex_of_entry[i]
          = owner == cost.node
                ? (uint32_t)graph->vertices.count - 1
                : graph->vertex_of_entry[costs->slots[owner] - 1];
      graph->vertices.items[graph->vertex_of_entry[i]].ticks += cost.ticks;
    }
  graph->node_vertices = (uint32_t)graph->vertices.count;
}

/* Return each edge's callee, which the caller frees.  */
static uint32_t *
add_edges (struct graph *graph)
{
  const struct costs *costs = graph->costs;
  size_t count = costs->calls.count;
  uint32_t *callers = XNEWVEC (uint32_t, count),
           *callees = XNEWVEC (uint32_t, count);
  graph->edges = XNEWVEC (struct edge, count);
  for (size_t i = 0; i < count; i++)
    {
      struct call call = costs->calls.items[i];
      callers[i] = graph->vertex_of_entry[costs->slots[call.site] - 1];
      callees[i] = graph->vertex_of_entry[costs->slots[call.callee] - 1];
      graph->edges[i] = (struct edge){ .site = call.site,
                                       .caller = callers[i],
                                       .callee = callees[i],
                                       .count = call.count };
      if (callers[i] == callees[i])
        graph->vertices.items[callers[i]].self_calls += call.count;
    }
  graph->out = id_lists_new (callers, NULL, count, graph->node_vertices);
  graph->in = id_lists_new (callees, NULL, count, graph->node_vertices);
  free (callers);
  return callees;
}

struct building
{
  struct graph *graph;
  uint32_t *callees_first;
};

static void
connect_vertices (void *context)
{
  struct building *building = context;
  add_vertices (building->graph);
  uint32_t *callees = add_edges (building->graph);
  building->callees_first = graph_find_cycles (building->graph, callees);
  free (callees);
}

static void
propagate (void *context)
{
  const struct building *building = context;
  graph_propagate (building->graph, building->callees_first);
}

static void
order_ties (void *context)
{
  const struct building *building = context;
  graph_order_ties (building->graph);
}

static unsigned
jobs_for (const struct costs *costs, unsigned jobs)
{
  return parallel_jobs_for (jobs, costs->entries.count, LEAST_ENTRIES_PER_JOB);
}

static struct graph *
build (const struct costs *costs, unsigned jobs, struct errand beside)
{
  struct building building = { XCNEW (struct graph), NULL };
  building.graph->costs = costs;
  parallel_both (jobs, (struct errand){ connect_vertices, &building }, beside);
  parallel_both (jobs, (struct errand){ propagate, &building },
                 (struct errand){ order_ties, &building });
  free (building.callees_first);
  return building.graph;
}

struct graph *
graph_new_unnumbered (const struct costs *costs, unsigned jobs)
{
  return build (costs, jobs_for (costs, jobs), (struct errand){ 0 });
}

struct graph *
graph_new (const struct costs *costs, unsigned jobs, struct errand beside)
{
  struct graph *graph = build (costs, jobs_for (costs, jobs), beside);
  graph_number (graph, jobs_for (costs, jobs));
  return graph;
}

void
graph_free (struct graph *graph)
{
  if (!graph)
    return;
  free (graph->vertices.items);
  free (graph->vertex_of_entry);
  free (graph->edges);
  id_lists_free (graph->out);
  id_lists_free (graph->in);
  id_lists_free (graph->members);
  free (graph->order);
  free (graph->by_name);
  free (graph->whole_edges);
  id_lists_free (graph->whole_out);
  free (graph->received);
  free (graph);
}
