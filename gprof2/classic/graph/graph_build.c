/* Build the call graph from costs.  */

#include "gprof2/classic/graph/graph_build.h"

#include "gprof2/classic/graph/cycles.h"
#include "gprof2/classic/graph/numbering.h"
#include "gprof2/classic/graph/propagate.h"
#include "lib/parallel.h"

#define LEAST_VERTICES_PER_JOB 2048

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

struct propagation
{
  struct graph *graph;
  uint32_t *callees_first;
};

static void
propagate (void *context)
{
  const struct propagation *propagation = context;
  graph_propagate (propagation->graph, propagation->callees_first);
}

static void
order_ties (void *context)
{
  graph_order_ties (context);
}

static unsigned
jobs_for (const struct graph *graph, unsigned jobs)
{
  return parallel_jobs_for (jobs, graph->vertices.count,
                            LEAST_VERTICES_PER_JOB);
}

struct graph *
graph_new_unnumbered (const struct costs *costs, unsigned jobs)
{
  struct graph *graph = XCNEW (struct graph);
  graph->costs = costs;
  add_vertices (graph);
  uint32_t *callees = add_edges (graph);
  struct propagation propagation
      = { graph, graph_find_cycles (graph, callees) };
  free (callees);
  parallel_both (jobs_for (graph, jobs),
                 (struct errand){ propagate, &propagation },
                 (struct errand){ order_ties, graph });
  free (propagation.callees_first);
  return graph;
}

struct graph *
graph_new (const struct costs *costs, unsigned jobs)
{
  struct graph *graph = graph_new_unnumbered (costs, jobs);
  graph_number (graph, jobs_for (graph, jobs));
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
  free (graph->whole_edges);
  id_lists_free (graph->whole_out);
  free (graph->received);
  free (graph);
}
