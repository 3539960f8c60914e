/* A stage of graph_new: each vertex's index.  */

#ifndef GPROF2_CLASSIC_GRAPH_NUMBERING_H
#define GPROF2_CLASSIC_GRAPH_NUMBERING_H

#include "gprof2/classic/graph/graph.h"

/* Order the vertices by all but time, so this can run beside propagation.  */
void graph_order_ties (struct graph *graph);

void graph_number (struct graph *graph, unsigned jobs);

#endif
