/* The call graph, with its cycles found and time passed up to callers.  */

#ifndef GPROF2_CLASSIC_GRAPH_GRAPH_H
#define GPROF2_CLASSIC_GRAPH_GRAPH_H

#include "gprof2/classic/graph/costs.h"
#include "lib/id_lists.h"

/* A node that owns an entry, or a cycle as a whole.  Times are in ticks.  */
struct vertex
{
  uint32_t node;              /* NO_ID for a cycle.  */
  uint32_t cycle;             /* Its number, from 1; or zero.  */
  uint32_t index;             /* Its place in the report, from 1; or zero.  */
  bool is_chosen;             /* Symspecs let it be printed.  */
  uint64_t calls, self_calls; /* For a cycle: from outside, and inside.  */
  double ticks, child_ticks;
  double fraction; /* How much of its time -n and -N let count...  */
  double counted_ticks, counted_child_ticks; /* ...and what that makes.  */
};

struct edge
{
  uint32_t site;           /* The calling node.  */
  uint32_t caller, callee; /* Vertices.  */
  uint64_t count;
  double ticks, child_ticks; /* What the callee passes up along it.  */
};

struct graph
{
  const struct costs *costs;
  VECTOR (struct vertex) vertices; /* In node order, then the cycles.  */
  uint32_t node_vertices;          /* How many come before the cycles.  */
  uint32_t *vertex_of_entry;       /* By cost entry: its owner's vertex.  */
  struct edge *edges;              /* One for each of the costs' calls.  */
  struct id_lists out, in;         /* Edges by vertex, in rising order.  */
  struct id_lists members;         /* Vertices by cycle number, as visited.  */
  uint32_t *order;                 /* All vertices, by index.  */
  uint32_t *by_name;               /* The same by name; NULL without arcs.  */
  double counted_ticks;

  /* Only for a recording, whose edges cannot be added up.  */
  struct edge *whole_edges;  /* One for each caller and callee.  */
  struct id_lists whole_out; /* Those, by vertex.  */
  uint64_t *received;        /* By vertex: the counts of the edges to it.  */
};

/* The vertex that accounts for NODE, or NULL if it has no cost.  */
static inline const struct vertex *
graph_vertex_of (const struct graph *graph, uint32_t node)
{
  uint32_t slot = graph->costs->slots[node];
  return slot ? &graph->vertices.items[graph->vertex_of_entry[slot - 1]]
              : NULL;
}

/* The cycle that holds VERTEX, or else VERTEX itself.  */
static inline uint32_t
graph_whole (const struct graph *graph, uint32_t vertex)
{
  uint32_t cycle = graph->vertices.items[vertex].cycle;
  return cycle ? graph->node_vertices + cycle - 1 : vertex;
}

/* Whether EDGE stays within one function or one cycle.  */
static inline bool
graph_is_inner (const struct graph *graph, const struct edge *edge)
{
  return graph_whole (graph, edge->caller)
         == graph_whole (graph, edge->callee);
}

/* Stacks give times within a cycle too, and propagation does not.  */
static inline bool
graph_has_times (const struct graph *graph, const struct edge *edge)
{
  return !graph_is_inner (graph, edge)
         || (graph->costs->is_recorded && edge->caller != edge->callee
             && edge->ticks + edge->child_ticks > 0);
}

static inline double
vertex_total (const struct vertex *vertex)
{
  return vertex->counted_ticks + vertex->counted_child_ticks;
}

#endif
