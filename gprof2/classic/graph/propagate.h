/* A stage of graph_new: the choices of symspecs, and the times.  */

#ifndef GPROF2_CLASSIC_GRAPH_PROPAGATE_H
#define GPROF2_CLASSIC_GRAPH_PROPAGATE_H

#include "gprof2/classic/graph/graph.h"

void graph_propagate (struct graph *graph, const uint32_t *callees_first);

#endif
