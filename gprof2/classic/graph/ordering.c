/* Order functions as GNU gprof does: the most used edges join their two ends
   into chains, greedily.  A chain only ever grows by one vertex at an end, so
   positions tell at once which end is nearer.  */

#include "gprof2/classic/graph/ordering.h"

#include "gprof2/classic/graph/table_order.h"
#include "lib/sort.h"

/* Hubs are judged on the edges that make up this share of the calls...  */
#define HOT_SHARE 0.90
/* ...and one called function in this many may be a hub.  */
#define FUNCTIONS_PER_HUB 80
/* The edges past this share of the calls wait for a second round.  */
#define COMMON_SHARE 0.99

struct link
{
  uint32_t chain; /* NO_ID while it stands alone.  */
  uint32_t next;
  int64_t position;
  uint32_t hot_callers;
  bool is_placed;
};

struct chain
{
  uint32_t head, tail;
};

struct ordering
{
  const struct graph *graph;
  struct link *links; /* By vertex.  */
  bool *edge_is_spent;
  VECTOR (struct chain) chains;
  id_vector edges; /* All but calls of a function to itself.  */
  text_vector names;
};

static void
start (struct ordering *ordering, const struct graph *graph)
{
  size_t edge_count = graph->costs->calls.count;
  *ordering
      = (struct ordering){ .graph = graph,
                           .links
                           = XNEWVEC (struct link, graph->node_vertices),
                           .edge_is_spent = XCNEWVEC (bool, edge_count) };
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    ordering->links[id] = (struct link){ .chain = NO_ID, .next = NO_ID };
  for (uint32_t id = 0; id < edge_count; id++)
    if (graph->edges[id].caller != graph->edges[id].callee)
      VECTOR_APPEND (&ordering->edges, id);
}

static text_vector
finish (struct ordering *ordering)
{
  free (ordering->links);
  free (ordering->edge_is_spent);
  free (ordering->chains.items);
  free (ordering->edges.items);
  return ordering->names;
}

/* The linker places its own stubs.  */
static bool
is_stub_name (const char *name)
{
  const char *suffix = strrchr (name, '@');
  return suffix && strcmp (suffix, "@plt") == 0;
}

static void
emit_node (struct ordering *ordering, uint32_t node)
{
  const struct view *view = ordering->graph->costs->view;
  if (node < view->code_nodes && !is_stub_name (view_name (view, node)))
    VECTOR_APPEND (&ordering->names, view_name (view, node));
}

static void
emit (struct ordering *ordering, uint32_t vertex)
{
  ordering->links[vertex].is_placed = true;
  emit_node (ordering, ordering->graph->vertices.items[vertex].node);
}

static bool
touches_placed (const struct ordering *ordering, uint32_t id)
{
  const struct edge *edge = &ordering->graph->edges[id];
  return ordering->links[edge->caller].is_placed
         || ordering->links[edge->callee].is_placed;
}

/* Put the lone vertex ADDED at the end of ANCHOR's chain that is nearer to
   ANCHOR.  On a tie a caller goes first, and a callee last.  */
static void
attach (struct ordering *ordering, uint32_t added, uint32_t anchor,
        bool is_caller)
{
  struct link *links = ordering->links;
  if (links[anchor].chain == NO_ID)
    {
      links[anchor].chain = (uint32_t)ordering->chains.count;
      VECTOR_APPEND (&ordering->chains, (struct chain){ anchor, anchor });
    }
  struct chain *chain = &ordering->chains.items[links[anchor].chain];
  int64_t before = links[anchor].position - links[chain->head].position,
          after = links[chain->tail].position - links[anchor].position;
  links[added].chain = links[anchor].chain;
  if (before < after || (before == after && is_caller))
    {
      links[added].position = links[chain->head].position - 1;
      links[added].next = chain->head;
      chain->head = added;
    }
  else
    {
      links[added].position = links[chain->tail].position + 1;
      links[chain->tail].next = added;
      chain->tail = added;
    }
}

/* Return false if both ends of EDGE are in chains already.  */
static bool
join (struct ordering *ordering, const struct edge *edge)
{
  if (ordering->links[edge->caller].chain == NO_ID)
    attach (ordering, edge->caller, edge->callee, true);
  else if (ordering->links[edge->callee].chain == NO_ID)
    attach (ordering, edge->callee, edge->caller, false);
  else
    return false;
  return true;
}

static double
total_count (const struct graph *graph, const id_vector *edges)
{
  uint64_t total = 0;
  for (size_t i = 0; i < edges->count; i++)
    total += graph->edges[edges->items[i]].count;
  return (double)total;
}

/* Whether RUNNING calls are more than SHARE of TOTAL.  */
static bool
is_past (uint64_t running, double total, double share)
{
  return total > 0 && (double)running / total > share;
}

/* Chain along EDGES and emit the chains.  With LEFT, rare edges and those
   that join nothing go there; without, their callers are emitted alone.  */
static void
place_along (struct ordering *ordering, const id_vector *edges,
             id_vector *left)
{
  const struct edge *all = ordering->graph->edges;
  double total = total_count (ordering->graph, edges);
  uint64_t running = 0;
  for (size_t i = 0; i < edges->count; i++)
    {
      uint32_t id = edges->items[i];
      running += all[id].count;
      if (ordering->edge_is_spent[id])
        continue;
      ordering->edge_is_spent[id]
          = !(left && is_past (running, total, COMMON_SHARE))
            && !touches_placed (ordering, id) && join (ordering, &all[id]);
      if (!ordering->edge_is_spent[id] && left)
        VECTOR_APPEND (left, id);
    }
  for (size_t i = 0; i < edges->count; i++)
    {
      uint32_t chain = ordering->links[all[edges->items[i]].caller].chain;
      if (chain == NO_ID || touches_placed (ordering, edges->items[i]))
        continue;
      for (uint32_t vertex = ordering->chains.items[chain].head;
           vertex != NO_ID; vertex = ordering->links[vertex].next)
        emit (ordering, vertex);
    }
  for (size_t i = 0; !left && i < edges->count; i++)
    if (!touches_placed (ordering, edges->items[i]))
      emit (ordering, all[edges->items[i]].caller);
}

static uint64_t
count_falling (const void *context, uint32_t id)
{
  return ~((const struct edge *)context)[id].count;
}

static uint64_t
hot_callers_falling (const void *context, uint32_t id)
{
  return ~(uint64_t)((const struct link *)context)[id].hot_callers;
}

/* GNU's lists of edges run from the latest, unless printing an entry has
   sorted them.  */
static void
gnu_lists_edges (const struct graph *graph, struct id_list list,
                 bool was_printed, bool are_callers, id_vector *edges)
{
  size_t first = edges->count;
  for (uint32_t i = 0; i < list.count; i++)
    {
      uint32_t id = list.ids[was_printed ? i : list.count - 1 - i];
      if (graph->edges[id].caller != graph->edges[id].callee)
        VECTOR_APPEND (edges, id);
    }
  if (was_printed && edges->count > first)
    table_order_sort_edges (graph, edges->items + first, edges->count - first,
                            are_callers);
}

/* GNU stops at a function with exactly five hot callers, not with fewer.  */
static size_t
gnu_counts_hubs (const struct ordering *ordering, const id_vector *called)
{
  size_t count = 0;
  while (count < called->count / FUNCTIONS_PER_HUB
         && ordering->links[called->items[count]].hot_callers != 5)
    count++;
  return count;
}

/* The functions with the most hot callers go first.  GNU forgets to emit the
   last of them, unless an edge joins it to another or to an uncalled one.  */
static void
place_hubs (struct ordering *ordering, id_vector *called,
            const bool *was_printed)
{
  const struct graph *graph = ordering->graph;
  struct link *links = ordering->links;
  double total = total_count (graph, &ordering->edges);
  uint64_t running = 0;
  for (size_t i = 0; i < ordering->edges.count; i++)
    {
      const struct edge *edge = &graph->edges[ordering->edges.items[i]];
      if (is_past (running += edge->count, total, HOT_SHARE))
        break;
      links[edge->callee].hot_callers++;
    }
  sort_ids_by_key (called->items, called->count, hot_callers_falling, links);

  size_t hubs = gnu_counts_hubs (ordering, called), kept = 0;
  id_vector edges = { 0 };
  for (size_t i = 0; i < hubs; i++)
    {
      uint32_t hub = called->items[i];
      gnu_lists_edges (graph, id_lists_at (graph->out, hub), was_printed[hub],
                       false, &edges);
      gnu_lists_edges (graph, id_lists_at (graph->in, hub), was_printed[hub],
                       true, &edges);
      links[hub].is_placed = true;
    }
  for (size_t i = 0; i < edges.count; i++)
    {
      const struct edge *edge = &graph->edges[edges.items[i]];
      ordering->edge_is_spent[edges.items[i]] = true;
      if (!links[edge->caller].is_placed || !links[edge->callee].is_placed)
        continue;
      links[edge->caller].is_placed = links[edge->callee].is_placed = false;
      edges.items[kept++] = edges.items[i];
    }
  edges.count = kept;
  for (size_t i = 0; i + graph->costs->view->oddities.forgets_last_hub < hubs;
       i++)
    if (links[called->items[i]].is_placed)
      emit (ordering, called->items[i]);
  sort_ids_by_key (edges.items, edges.count, count_falling, graph->edges);
  place_along (ordering, &edges, NULL);
  free (edges.items);
}

text_vector
ordering_of_functions (const struct graph *graph, const bool *was_printed)
{
  const struct view *view = graph->costs->view;
  struct ordering ordering;
  id_vector called = { 0 }, left = { 0 };
  start (&ordering, graph);
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    if (graph->vertices.items[id].calls > 0)
      VECTOR_APPEND (&called, id);
    else
      ordering.links[id].is_placed
          = graph->vertices.items[id].node != view->indirect;
  sort_ids_by_key (ordering.edges.items, ordering.edges.count, count_falling,
                   graph->edges);

  place_hubs (&ordering, &called, was_printed);
  place_along (&ordering, &ordering.edges, &left);
  place_along (&ordering, &left, NULL);
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    if (graph->vertices.items[id].calls > 0 && !ordering.links[id].is_placed)
      emit (&ordering, id);
  for (uint32_t node = 0; node < view->code_nodes; node++)
    if (view_owner (view, node) == node
        && costs_of (graph->costs, node).calls == 0)
      emit_node (&ordering, node);
  free (called.items);
  free (left.items);
  return finish (&ordering);
}

/* Emit, by name, the objects of MAP that no node stands for.  */
static void
place_codeless_objects (struct ordering *ordering, const struct link_map *map)
{
  const struct view *view = ordering->graph->costs->view;
  struct string_pool objects = { 0 };
  for (uint32_t node = 0; node < view->code_nodes; node++)
    if (view->nodes.items[node].is_object_file)
      string_pool_intern (&objects, view_name (view, node));
  size_t with_code = objects.entries.count;
  for (size_t i = 0; i < map->entries.count; i++)
    string_pool_intern (&objects, map->entries.items[i].object);

  uint32_t *ranks = string_pool_ranks (&objects),
           *by_rank = XNEWVEC (uint32_t, objects.entries.count);
  for (uint32_t id = 0; id < objects.entries.count; id++)
    by_rank[ranks[id]] = id;
  for (size_t rank = 0; rank < objects.entries.count; rank++)
    if (by_rank[rank] >= with_code)
      VECTOR_APPEND (&ordering->names,
                     string_pool_text (&objects, by_rank[rank]));
  free (ranks);
  free (by_rank);
  string_pool_free (&objects);
}

/* Here the edges are taken as they were met, not by count.  */
text_vector
ordering_of_files (const struct graph *graph, const struct link_map *map)
{
  const struct view *view = graph->costs->view;
  const struct node *nodes = view->nodes.items;
  struct ordering ordering;
  id_vector left = { 0 };
  start (&ordering, graph);
  for (size_t id = 0; id < graph->costs->calls.count; id++)
    {
      const struct edge *edge = &graph->edges[id];
      ordering.edge_is_spent[id]
          = !nodes[graph->vertices.items[edge->caller].node].is_object_file
            || !nodes[graph->vertices.items[edge->callee].node].is_object_file;
    }
  place_along (&ordering, &ordering.edges, &left);
  for (uint32_t node = 0; node < view->code_nodes; node++)
    {
      const struct vertex *vertex = graph_vertex_of (graph, node);
      if (nodes[node].is_object_file
          && !(vertex
               && ordering.links[vertex - graph->vertices.items].is_placed))
        emit_node (&ordering, node);
    }
  place_codeless_objects (&ordering, map);
  free (left.items);
  return finish (&ordering);
}
