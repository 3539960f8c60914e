/* From costs to their call graph.  */

#ifndef GPROF2_CLASSIC_GRAPH_GRAPH_BUILD_H
#define GPROF2_CLASSIC_GRAPH_GRAPH_BUILD_H

#include "gprof2/classic/graph/graph.h"
#include "lib/parallel.h"

/* The graph borrows COSTS.  BESIDE is done while one thread would idle.  */
struct graph *graph_new (const struct costs *costs, unsigned jobs,
                         struct errand beside);

/* The same, but with no indexes yet, for a caller that has better times.  */
struct graph *graph_new_unnumbered (const struct costs *costs, unsigned jobs);

void graph_free (struct graph *graph);

#endif
