/* A stage of graph_new: the cycles.  */

#ifndef GPROF2_CLASSIC_GRAPH_CYCLES_H
#define GPROF2_CLASSIC_GRAPH_CYCLES_H

#include "gprof2/classic/graph/graph.h"

/* Add the cycles; CALLEES is by edge.  Return the nodes' vertices with
   callees before callers, which the caller frees.  */
uint32_t *graph_find_cycles (struct graph *graph, const uint32_t *callees);

#endif
