/* Pass the choices of symspecs down the call graph, and time up.  A callee's
   time is shared among its callers by their counts, and a cycle acts as one
   function.  Sums run over the latest edge first, as GNU gprof's do.  */

#include "gprof2/classic/graph/propagate.h"

/* The order is known ahead but jumps about, so what a vertex will need is
   fetched in two steps, this many places before it.  */
#define FAR_AHEAD 16
#define NEAR_AHEAD 8

static inline void
warm (const struct graph *graph, const struct id_lists *edges, uint32_t far,
      uint32_t near)
{
  struct id_list list = id_lists_at (*edges, near);
  __builtin_prefetch (&graph->vertices.items[far]);
  __builtin_prefetch (&graph->vertices.items[far].counted_child_ticks);
  __builtin_prefetch (id_lists_at (*edges, far).ids);
  if (list.count > 0)
    __builtin_prefetch (&graph->edges[list.ids[0]]);
}

static double
share_of (uint64_t part, uint64_t whole)
{
  return (double)part / (double)whole;
}

static void
inherit_through (struct graph *graph, uint32_t member, struct vertex *whole)
{
  struct id_list in = id_lists_at (graph->in, member);
  for (uint32_t i = in.count; i-- > 0;)
    {
      const struct edge *edge = &graph->edges[in.ids[i]];
      const struct vertex *caller = &graph->vertices.items[edge->caller];
      if (graph_is_inner (graph, edge))
        continue;
      whole->is_chosen |= caller->is_chosen;
      if (whole->calls > 0)
        whole->fraction
            += caller->fraction * share_of (edge->count, whole->calls);
    }
}

static void
inherit (struct graph *graph, uint32_t id)
{
  struct vertex *vertices = graph->vertices.items, *whole = &vertices[id];
  if (whole->node != NO_ID)
    {
      inherit_through (graph, id, whole);
      return;
    }
  struct id_list members = id_lists_at (graph->members, whole->cycle);
  for (uint32_t i = 0; i < members.count; i++)
    inherit_through (graph, members.ids[i], whole);
  for (uint32_t i = 0; i < members.count; i++)
    {
      vertices[members.ids[i]].is_chosen = whole->is_chosen;
      vertices[members.ids[i]].fraction = whole->fraction;
    }
}

static void
apply_symspecs (const struct selection *selection, struct vertex *vertex)
{
  vertex->is_chosen
      = vertex->is_chosen
            ? !selection_rejects (selection, TOPIC_GRAPH, vertex->node)
            : selection_accepts (selection, TOPIC_GRAPH, vertex->node);
  if (vertex->fraction == 0)
    vertex->fraction = selection_accepts (selection, TOPIC_TIME, vertex->node);
  else if (selection_rejects (selection, TOPIC_TIME, vertex->node))
    vertex->fraction = 0;
}

static void
pass_choices_down (struct graph *graph, const uint32_t *callees_first)
{
  uint32_t inherited = NO_ID;
  for (uint32_t i = graph->node_vertices; i-- > 0;)
    {
      struct vertex *vertex = &graph->vertices.items[callees_first[i]];
      warm (graph, &graph->in, callees_first[i - min_u64 (i, FAR_AHEAD)],
            callees_first[i - min_u64 (i, NEAR_AHEAD)]);
      uint32_t whole = graph_whole (graph, callees_first[i]);
      if (whole != inherited)
        inherit (graph, inherited = whole);
      apply_symspecs (graph->costs->selection, vertex);
      vertex->counted_ticks = vertex->ticks * vertex->fraction;
      graph->counted_ticks += vertex->counted_ticks;
    }
}

static void
sum_cycle (struct graph *graph, struct vertex *cycle)
{
  struct id_list members = id_lists_at (graph->members, cycle->cycle);
  for (uint32_t i = 0; i < members.count; i++)
    {
      const struct vertex *member = &graph->vertices.items[members.ids[i]];
      if (member->fraction != 0)
        cycle->ticks += member->ticks;
      if (graph->costs->view->oddities.orphans_root_cycles)
        continue;
      cycle->is_chosen |= member->is_chosen;
      cycle->fraction = member->fraction > cycle->fraction ? member->fraction
                                                           : cycle->fraction;
    }
  cycle->counted_ticks = cycle->fraction * cycle->ticks;
}

static void
collect_time (struct graph *graph, uint32_t id)
{
  struct vertex *vertices = graph->vertices.items, *caller = &vertices[id],
                *cycle = &vertices[graph_whole (graph, id)];
  struct id_list out = id_lists_at (graph->out, id);
  for (uint32_t i = caller->fraction == 0 ? 0 : out.count; i-- > 0;)
    {
      struct edge *edge = &graph->edges[out.ids[i]];
      const struct vertex *callee
          = &vertices[graph_whole (graph, edge->callee)];
      if (edge->count == 0 || graph_is_inner (graph, edge)
          || vertices[edge->callee].fraction == 0 || callee->calls == 0)
        continue;
      double ticks = callee->ticks * share_of (edge->count, callee->calls);
      double child_ticks
          = callee->child_ticks * share_of (edge->count, callee->calls);
      double passed = ticks + child_ticks, counted = caller->fraction * passed;
      edge->ticks = ticks * caller->fraction;
      edge->child_ticks = child_ticks * caller->fraction;
      caller->child_ticks += passed;
      caller->counted_child_ticks += counted;
      if (cycle == caller)
        continue;
      cycle->child_ticks += passed;
      cycle->counted_child_ticks += counted;
    }
}

void
graph_propagate (struct graph *graph, const uint32_t *callees_first)
{
  pass_choices_down (graph, callees_first);
  for (size_t id = graph->node_vertices; id < graph->vertices.count; id++)
    sum_cycle (graph, &graph->vertices.items[id]);
  for (uint32_t i = 0; i < graph->node_vertices; i++)
    {
      uint32_t last = graph->node_vertices - 1;
      warm (graph, &graph->out, callees_first[min_u64 (i + FAR_AHEAD, last)],
            callees_first[min_u64 (i + NEAR_AHEAD, last)]);
      collect_time (graph, callees_first[i]);
    }
}
