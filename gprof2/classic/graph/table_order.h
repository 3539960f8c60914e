/* What the flat profile, the call graph and the index list, in order.  With
   LISTS_IDLE, nodes without time or calls are listed too.  */

#ifndef GPROF2_CLASSIC_GRAPH_TABLE_ORDER_H
#define GPROF2_CLASSIC_GRAPH_TABLE_ORDER_H

#include "gprof2/classic/graph/graph.h"

typedef VECTOR (struct edge) edge_vector;

struct flat_row
{
  uint32_t node, entry; /* In the view, and in the costs.  */
  uint64_t calls;
  double ticks;
  double cumulative_ticks; /* With all the rows above.  */
};

typedef VECTOR (struct flat_row) flat_rows;

/* By falling time, then falling calls, then name.  */
flat_rows table_order_flat (const struct costs *costs, bool lists_idle);

/* The most that any node takes for one call, in ticks.  */
double table_order_longest_call (const struct graph *graph);

/* Whether vertex ID has an entry in the call graph.  BY_LINE is -l.  */
bool table_order_has_entry (const struct graph *graph, uint32_t id,
                            bool by_line, bool lists_idle);

/* The vertices that have one, by index.  */
id_vector table_order_entries (const struct graph *graph, bool by_line,
                               bool lists_idle);

/* Sort the COUNT edge IDS, which are all to one vertex or all from one, as
   its entry lists them.  */
void table_order_sort_edges (const struct graph *graph, uint32_t *ids,
                             size_t count, bool are_callers);

/* Replace ROWS with the callers of vertex ID, one for each site, least
   first.  */
void table_order_callers (const struct graph *graph, uint32_t id,
                          edge_vector *rows);

/* Replace ROWS with its callees, one for each function, greatest first.  */
void table_order_callees (const struct graph *graph, uint32_t id,
                          edge_vector *rows);

/* The vertices of a CYCLE, greatest first.  */
id_vector table_order_members (const struct graph *graph, uint32_t cycle);

/* The vertices of the index of a graph with arcs: by name, and then the
   cycles.  */
id_vector table_order_index (const struct graph *graph, bool lists_idle);

#endif
