/* The costs and the call graph of a model's first dimension.  Every time is
   one of the model's totals, and none is propagated.  A tick is a sample of
   the mean weight.  */

#ifndef GPROF2_CLASSIC_GRAPH_MODEL_GRAPH_H
#define GPROF2_CLASSIC_GRAPH_MODEL_GRAPH_H

#include "gprof2/classic/graph/graph.h"
#include "gprof2/model/model.h"

struct model_graph
{
  struct view *view;
  struct selection *selection;
  struct costs *costs;
  struct graph *graph;
};

/* The result borrows MODEL, which has no inlined frames.  */
struct model_graph model_graph_new (const struct model *model, bool by_line,
                                    const symspec_vector *symspecs,
                                    unsigned jobs);

void model_graph_free (struct model_graph *result);

#endif
