/* The part of the call graph that fits in a picture.  */

#ifndef GPROF2_ANALYSIS_PRUNING_H
#define GPROF2_ANALYSIS_PRUNING_H

#include "gprof2/model/model.h"

/* A line of the picture, from FROM to the callee of the model's ARC.  FROM
   is the arc's caller, or if that is hidden, a function that leads to it.  */
struct link
{
  uint32_t from, arc;
};

struct pruned_graph
{
  id_vector functions;
  VECTOR (struct link) links;
  size_t hidden_arcs;
  struct amount hidden_self; /* Of the functions that are left out.  */
  struct arena arena;
};

/* Keep the functions that cost most, by themselves or in total, each linked
   to the way it is mostly reached.  A small graph is kept whole.  */
struct pruned_graph pruned_graph_of (const struct model *model);

void pruned_graph_free (struct pruned_graph *graph);

/* The largest share that the model's arc ID has of any dimension.  One within
   a cycle carries no cost, so its share of the callee's calls stands in.  */
double arc_weight (const struct model *model, uint32_t id);

#endif
