/* Choose and sort the rows of the classic tables.  */

#include "gprof2/classic/graph/table_order.h"

#include "lib/sort.h"

static uint64_t
cost_name_key (const void *context, uint32_t id)
{
  const struct costs *costs = context;
  return view_name_rank (costs->view, (uint32_t)costs->entries.items[id].node);
}

static uint64_t
cost_calls_key (const void *context, uint32_t id)
{
  return ~((const struct costs *)context)->entries.items[id].calls;
}

static uint64_t
cost_ticks_key (const void *context, uint32_t id)
{
  return sort_key_falling (
      ((const struct costs *)context)->entries.items[id].ticks);
}

static bool
is_listed (const struct view *view, uint32_t node, double ticks,
           uint64_t calls, bool lists_idle)
{
  return ticks != 0 || calls > 0 || (lists_idle && node < view->code_nodes);
}

flat_rows
table_order_flat (const struct costs *costs, bool lists_idle)
{
  id_vector ids = { 0 };
  for (uint32_t id = 0; id < costs->entries.count; id++)
    {
      struct cost cost = costs->entries.items[id];
      if (is_listed (costs->view, (uint32_t)cost.node, cost.ticks, cost.calls,
                     lists_idle)
          && selection_accepts (costs->selection, TOPIC_FLAT,
                                (uint32_t)cost.node))
        VECTOR_APPEND (&ids, id);
    }
  sort_ids_by_key (ids.items, ids.count, cost_name_key, costs);
  sort_ids_by_key (ids.items, ids.count, cost_calls_key, costs);
  sort_ids_by_key (ids.items, ids.count, cost_ticks_key, costs);

  flat_rows rows = { 0 };
  double cumulative = 0;
  VECTOR_RESERVE (&rows, ids.count);
  for (size_t i = 0; i < ids.count; i++)
    {
      struct cost cost = costs->entries.items[ids.items[i]];
      cumulative += cost.ticks;
      VECTOR_APPEND (&rows,
                     (struct flat_row){ (uint32_t)cost.node, ids.items[i],
                                        cost.calls, cost.ticks, cumulative });
    }
  free (ids.items);
  return rows;
}

double
table_order_longest_call (const struct graph *graph)
{
  double longest = 0;
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    {
      const struct vertex *vertex = &graph->vertices.items[id];
      double each = vertex->calls > 0 ? (vertex->ticks + vertex->child_ticks)
                                            / (double)vertex->calls
                                      : 0;
      longest = each > longest ? each : longest;
    }
  return longest;
}

static bool
is_idle_but_named (const struct graph *graph, uint32_t id)
{
  return !graph->costs->view->oddities.hides_idle_callers
         && id < graph->node_vertices
         && id_lists_at (graph->out, id).count
                    + id_lists_at (graph->in, id).count
                > 0;
}

bool
table_order_has_entry (const struct graph *graph, uint32_t id, bool by_line,
                       bool lists_idle)
{
  const struct view *view = graph->costs->view;
  const struct vertex *vertex = &graph->vertices.items[id];
  if (!vertex->is_chosen || vertex->index == 0)
    return false;
  /* With -l GNU gives entries to functions alone, and a cycle is none.  */
  if (by_line && view->oddities.lines_stand_alone
      && (vertex->node == NO_ID
          || !view->nodes.items[vertex->node].is_function))
    return false;
  return lists_idle || vertex->calls > 0 || vertex->self_calls > 0
         || vertex->counted_ticks != 0 || vertex->counted_child_ticks != 0
         || is_idle_but_named (graph, id);
}

id_vector
table_order_entries (const struct graph *graph, bool by_line, bool lists_idle)
{
  size_t count = graph->vertices.count;
  bool *has_entry = XNEWVEC (bool, count);
  id_vector rows = { 0 };
  for (uint32_t id = 0; id < count; id++)
    has_entry[id] = table_order_has_entry (graph, id, by_line, lists_idle);
  for (size_t i = 0; i < count; i++)
    if (has_entry[graph->order[i]])
      VECTOR_APPEND (&rows, graph->order[i]);
  free (has_entry);
  return rows;
}

struct edge_order
{
  const struct graph *graph;
  const struct edge *edges;
  int direction;
};

/* A call to itself is least, then calls within its cycle, by count, then the
   rest, by time and count.  */
static int
compare_edges (const void *context, uint32_t left, uint32_t right)
{
  const struct edge_order *order = context;
  const struct edge *a = &order->edges[left], *b = &order->edges[right];
  int result = COMPARE (a->caller != a->callee, b->caller != b->callee);
  if (result == 0)
    result = COMPARE (graph_has_times (order->graph, a),
                      graph_has_times (order->graph, b));
  if (result == 0)
    result = COMPARE (a->ticks + a->child_ticks, b->ticks + b->child_ticks);
  return order->direction * (result ? result : COMPARE (a->count, b->count));
}

void
table_order_sort_edges (const struct graph *graph, uint32_t *ids, size_t count,
                        bool are_callers)
{
  sort_ids (ids, count, compare_edges,
            &(struct edge_order){ graph, graph->edges, are_callers ? 1 : -1 });
}

static void
gather (const struct edge *edges, struct id_list list, edge_vector *rows)
{
  rows->count = 0;
  for (uint32_t i = 0; i < list.count; i++)
    VECTOR_APPEND (rows, edges[list.ids[i]]);
}

static void
sort_rows (const struct graph *graph, edge_vector *rows, int direction)
{
  size_t count = rows->count;
  if (count < 2)
    return;
  struct edge *unsorted = xmemdup (rows->items, count * sizeof *unsorted,
                                   count * sizeof *unsorted);
  uint32_t *ids = ids_in_order (count);
  sort_ids (ids, count, compare_edges,
            &(struct edge_order){ graph, unsorted, direction });
  for (size_t i = 0; i < count; i++)
    rows->items[i] = unsorted[ids[i]];
  free (ids);
  free (unsorted);
}

void
table_order_callers (const struct graph *graph, uint32_t id, edge_vector *rows)
{
  gather (graph->edges, id_lists_at (graph->in, id), rows);
  sort_rows (graph, rows, 1);
}

static void
merge_sites (edge_vector *rows)
{
  struct id_map known = { 0 };
  size_t count = 0;
  for (size_t i = 0; i < rows->count; i++)
    {
      struct edge edge = rows->items[i];
      uint32_t id = id_map_intern (&known, edge.callee, 0, count);
      if (id == count)
        {
          rows->items[count++] = edge;
          continue;
        }
      rows->items[id].count += edge.count;
      rows->items[id].ticks += edge.ticks;
      rows->items[id].child_ticks += edge.child_ticks;
    }
  rows->count = count;
  id_map_free (&known);
}

void
table_order_callees (const struct graph *graph, uint32_t id, edge_vector *rows)
{
  if (graph->whole_edges)
    gather (graph->whole_edges, id_lists_at (graph->whole_out, id), rows);
  else
    gather (graph->edges, id_lists_at (graph->out, id), rows);
  if (rows->count > 1 && !graph->whole_edges
      && !graph->costs->view->oddities.lines_stand_alone)
    merge_sites (rows);
  sort_rows (graph, rows, -1);
}

static int
compare_members (const void *context, uint32_t left, uint32_t right)
{
  const struct vertex *a = (const struct vertex *)context + left,
                      *b = (const struct vertex *)context + right;
  int result = COMPARE (vertex_total (b), vertex_total (a));
  return result ? result
                : COMPARE (b->calls + b->self_calls, a->calls + a->self_calls);
}

id_vector
table_order_members (const struct graph *graph, uint32_t cycle)
{
  struct id_list members = id_lists_at (graph->members, cycle);
  id_vector rows = { 0 };
  for (uint32_t i = 0; i < members.count; i++)
    VECTOR_APPEND (&rows, members.ids[i]);
  sort_ids (rows.items, rows.count, compare_members, graph->vertices.items);
  return rows;
}

id_vector
table_order_index (const struct graph *graph, bool lists_idle)
{
  bool *has_cell = XCNEWVEC (bool, graph->vertices.count);
  id_vector rows = { 0 };
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    {
      const struct vertex *vertex = &graph->vertices.items[id];
      has_cell[id] = is_listed (graph->costs->view, vertex->node,
                                vertex->ticks, vertex->calls, lists_idle)
                     || is_idle_but_named (graph, id);
    }
  for (size_t i = 0; i < graph->vertices.count; i++)
    if (has_cell[graph->by_name[i]])
      VECTOR_APPEND (&rows, graph->by_name[i]);
  for (uint32_t id = graph->node_vertices; id < graph->vertices.count; id++)
    VECTOR_APPEND (&rows, id);
  free (has_cell);
  return rows;
}
