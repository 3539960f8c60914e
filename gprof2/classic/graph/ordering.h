/* Suggest an order for the linker that puts callers near their callees.  */

#ifndef GPROF2_CLASSIC_GRAPH_ORDERING_H
#define GPROF2_CLASSIC_GRAPH_ORDERING_H

#include "gprof2/classic/graph/graph.h"
#include "gprof2/program/nm_files.h"

/* The names of functions, for -r.  WAS_PRINTED says for each vertex whether
   its call graph entry has been printed.  The names are borrowed from the
   view.  */
text_vector ordering_of_functions (const struct graph *graph,
                                   const bool *was_printed);

/* The names of object files, for -R, borrowed from the view and MAP.  */
text_vector ordering_of_files (const struct graph *graph,
                               const struct link_map *map);

#endif
