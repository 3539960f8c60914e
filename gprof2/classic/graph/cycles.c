/* Find the cycles of the call graph.  The order of the search numbers them,
   and orders their members, as GNU gprof does.  */

#include "gprof2/classic/graph/cycles.h"

#include "lib/components.h"

static void
add_cycles (struct graph *graph, const struct components *found)
{
  for (uint32_t vertex = 0; vertex < graph->node_vertices; vertex++)
    if (found->cycle_of[vertex] != NO_ID)
      graph->vertices.items[vertex].cycle = found->cycle_of[vertex];
  for (uint32_t cycle = 1; cycle <= found->cycle_count; cycle++)
    VECTOR_APPEND (&graph->vertices,
                   (struct vertex){ .node = NO_ID, .cycle = cycle });
  graph->members
      = id_lists_new (found->cycle_of, found->visited, graph->node_vertices,
                      (size_t)found->cycle_count + 1);
}

static void
count_cycle_calls (struct graph *graph)
{
  for (size_t i = 0; i < graph->costs->calls.count; i++)
    {
      const struct edge *edge = &graph->edges[i];
      struct vertex *whole
          = &graph->vertices.items[graph_whole (graph, edge->callee)];
      if (whole->node == NO_ID && edge->caller != edge->callee)
        *(graph_is_inner (graph, edge) ? &whole->self_calls : &whole->calls)
            += edge->count;
    }
}

uint32_t *
graph_find_cycles (struct graph *graph, const uint32_t *callees)
{
  uint32_t count = graph->node_vertices;
  struct components found = components_find (graph->out, callees, count);
  add_cycles (graph, &found);
  count_cycle_calls (graph);
  struct id_lists by_component
      = id_lists_new (found.of, NULL, count, found.count);
  free (by_component.starts);
  components_free (&found);
  return by_component.ids;
}
