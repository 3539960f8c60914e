/* Find the cycles of the call graph, by Gabow's path-based search with an
   explicit stack.  It starts from the vertices in order and takes the latest
   edge first, which numbers cycles and orders members as GNU gprof does.  */

#include "gprof2/classic/graph/graph.h"

struct frame
{
  uint32_t vertex, edges_left;
};

struct search
{
  const struct graph *graph;
  uint32_t *visits;     /* By vertex: its place in VISITED, or NO_ID.  */
  uint32_t *components; /* By vertex; NO_ID until it is complete.  */
  bool *starts_cycle;   /* By vertex.  */
  uint32_t component_count;
  id_vector visited;
  id_vector open;  /* The vertices of incomplete components.  */
  id_vector roots; /* The first vertex of each of those.  */
  VECTOR (struct frame) path;
};

/* Most vertices call nothing, and are complete at once.  */
static void
enter (struct search *search, uint32_t vertex)
{
  search->visits[vertex] = (uint32_t)search->visited.count;
  VECTOR_APPEND (&search->visited, vertex);
  if (id_lists_at (search->graph->out, vertex).count == 0)
    {
      search->components[vertex] = search->component_count++;
      return;
    }
  VECTOR_APPEND (&search->open, vertex);
  VECTOR_APPEND (&search->roots, vertex);
  VECTOR_APPEND (&search->path,
                 (struct frame){
                     vertex, id_lists_at (search->graph->out, vertex).count });
}

static void
leave (struct search *search)
{
  uint32_t vertex = search->path.items[--search->path.count].vertex;
  if (VECTOR_LAST (&search->roots) != vertex)
    return;
  search->roots.count--;
  search->starts_cycle[vertex] = VECTOR_LAST (&search->open) != vertex;
  while (search->components[vertex] == NO_ID)
    search->components[search->open.items[--search->open.count]]
        = search->component_count;
  search->component_count++;
}

static void
search_from (struct search *search, uint32_t start)
{
  const struct graph *graph = search->graph;
  enter (search, start);
  while (search->path.count > 0)
    {
      struct frame *frame = &VECTOR_LAST (&search->path);
      if (frame->edges_left == 0)
        {
          leave (search);
          continue;
        }
      uint32_t callee = graph
                            ->edges[id_lists_at (graph->out, frame->vertex)
                                        .ids[--frame->edges_left]]
                            .callee;
      if (search->visits[callee] == NO_ID)
        enter (search, callee);
      else if (search->components[callee] == NO_ID)
        while (search->visits[VECTOR_LAST (&search->roots)]
               > search->visits[callee])
          search->roots.count--;
    }
}

static void
add_cycles (struct graph *graph, const struct search *search)
{
  uint32_t count = graph->node_vertices, cycles = 0;
  uint32_t *numbers = ids_new (search->component_count),
           *groups = XNEWVEC (uint32_t, count);
  for (uint32_t vertex = 0; vertex < count; vertex++)
    if (search->starts_cycle[vertex])
      {
        numbers[search->components[vertex]] = ++cycles;
        VECTOR_APPEND (&graph->vertices,
                       (struct vertex){ .node = NO_ID, .cycle = cycles });
      }
  for (uint32_t vertex = 0; vertex < count; vertex++)
    {
      groups[vertex] = numbers[search->components[vertex]];
      graph->vertices.items[vertex].cycle
          = groups[vertex] == NO_ID ? 0 : groups[vertex];
    }
  graph->members = id_lists_new (groups, search->visited.items, count,
                                 (size_t)cycles + 1);
  free (numbers);
  free (groups);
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
graph_find_cycles (struct graph *graph)
{
  uint32_t count = graph->node_vertices;
  struct search search = { .graph = graph,
                           .visits = ids_new (count),
                           .components = ids_new (count),
                           .starts_cycle = XCNEWVEC (bool, count) };
  for (uint32_t vertex = 0; vertex < count; vertex++)
    if (search.visits[vertex] == NO_ID)
      search_from (&search, vertex);
  add_cycles (graph, &search);
  count_cycle_calls (graph);

  struct id_lists by_component
      = id_lists_new (search.components, NULL, count, search.component_count);
  free (by_component.starts);
  free (search.visits);
  free (search.components);
  free (search.starts_cycle);
  free (search.visited.items);
  free (search.open.items);
  free (search.roots.items);
  free (search.path.items);
  return by_component.ids;
}
