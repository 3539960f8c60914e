/* Give each vertex its index: by falling total time, then cycles first, then
   names without a leading underscore, by falling calls, by name, and in node
   order.  Nodes without a vertex take up numbers too.  There can be millions,
   so they are counted rather than sorted.  */

#include "gprof2/classic/graph/numbering.h"

#include "lib/parallel.h"
#include "lib/sort.h"

/* The order jumps about, so each vertex is fetched this far ahead.  */
#define VERTICES_AHEAD 16

struct idle_counts
{
  const struct graph *graph;

  uint32_t *by_rank;   /* How many in a name's class have a lower rank.  */
  uint32_t *same_name; /* By vertex: how many of its name come before it.  */
  uint32_t plain;      /* How many have no leading underscore.  */
};

static bool
is_reserved_rank (const struct view *view, uint32_t rank)
{
  return rank - view->first_reserved < view->reserved_count;
}

static bool
is_reserved (const struct view *view, uint32_t node)
{
  return is_reserved_rank (view, view_name_rank (view, node));
}

static uint64_t
name_key (const void *context, uint32_t id)
{
  const struct graph *graph = context;
  uint32_t node = graph->vertices.items[id].node;
  return node == NO_ID ? 0 : view_name_rank (graph->costs->view, node);
}

static uint64_t
class_and_calls_key (const void *context, uint32_t id)
{
  const struct graph *graph = context;
  const struct vertex *vertex = &graph->vertices.items[id];
  const uint64_t most_calls = UINT64_MAX >> 2;
  if (vertex->node == NO_ID)
    return 0;
  return (uint64_t)(1 + is_reserved (graph->costs->view, vertex->node)) << 62
         | (most_calls - min_u64 (vertex->calls, most_calls));
}

static uint64_t
total_key (const void *context, uint32_t id)
{
  return sort_key_falling (
      vertex_total (&((const struct graph *)context)->vertices.items[id]));
}

static void
count_idle (void *context)
{
  struct idle_counts *idle = context;
  const struct graph *graph = idle->graph;

  const struct view *view = graph->costs->view;
  size_t names = view->names.entries.count;
  uint32_t *by_name = XCNEWVEC (uint32_t, names),
           *named = XNEWVEC (uint32_t, names);
  idle->by_rank = XNEWVEC (uint32_t, names);
  idle->same_name = XCNEWVEC (uint32_t, graph->node_vertices);
  const struct omission *omissions = view->omissions.items;
  size_t omitted = 0;
  for (uint32_t node = 0, next = 0; node < view->code_nodes; node++)
    {
      for (; omitted < view->omissions.count
             && omissions[omitted].address < view->nodes.items[node].address;
           omitted++)
        by_name[omissions[omitted].name] += omissions[omitted].count;
      uint32_t *count = &by_name[view->nodes.items[node].name];
      if (next < graph->node_vertices
          && graph->vertices.items[next].node == node)
        idle->same_name[next++] = *count;
      else
        *count += view_owner (view, node) == node;
    }
  for (uint32_t name = 0; name < names; name++)
    named[view->name_ranks[name]] = name;
  uint32_t totals[2] = { 0, 0 };
  for (size_t rank = 0; rank < names; rank++)
    {
      uint32_t *total = &totals[is_reserved_rank (view, (uint32_t)rank)];
      idle->by_rank[rank] = *total;
      *total += by_name[named[rank]];
    }
  idle->plain = totals[0];
  free (by_name);
  free (named);
}

static uint32_t
idle_before (const struct idle_counts *idle, uint32_t id)
{
  const struct graph *graph = idle->graph;

  const struct view *view = graph->costs->view;
  const struct vertex *vertex = &graph->vertices.items[id];
  if (vertex->node == NO_ID || vertex_total (vertex) > 0)
    return 0;
  return (is_reserved (view, vertex->node) ? idle->plain : 0)
         + (vertex->calls > 0
                ? 0
                : idle->by_rank[view_name_rank (view, vertex->node)]
                      + idle->same_name[id]);
}

void
graph_order_ties (struct graph *graph)
{
  size_t count = graph->vertices.count;
  graph->order = ids_in_order (count);
  if (!graph->costs->has_arcs)
    return;
  size_t size = count * sizeof *graph->order;
  sort_ids_by_key (graph->order, count, name_key, graph);
  graph->by_name = xmemdup (graph->order, size, size);
  sort_ids_by_key (graph->order, count, class_and_calls_key, graph);
}

static void
order_by_time (void *context)
{
  struct graph *graph = context;
  sort_ids_by_key (graph->order, graph->vertices.count, total_key, graph);
}

void
graph_number (struct graph *graph, unsigned jobs)
{
  if (!graph->costs->has_arcs)
    return;
  size_t count = graph->vertices.count;
  struct idle_counts idle = { .graph = graph };
  parallel_both (jobs, (struct errand){ order_by_time, graph },
                 (struct errand){ count_idle, &idle });

  uint32_t numbered = 0;
  for (size_t i = 0; i < count; i++)
    {
      if (i + VERTICES_AHEAD < count)
        {
          const struct vertex *next
              = &graph->vertices.items[graph->order[i + VERTICES_AHEAD]];
          __builtin_prefetch (&next->index);
          __builtin_prefetch (&next->counted_child_ticks);
        }
      struct vertex *vertex = &graph->vertices.items[graph->order[i]];

      if (vertex->node != graph->costs->view->indirect)
        vertex->index = ++numbered + idle_before (&idle, graph->order[i]);
    }
  free (idle.by_rank);
  free (idle.same_name);
}
