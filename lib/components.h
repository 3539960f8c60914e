/* The strongly connected components of a directed graph.  */

#ifndef LIB_COMPONENTS_H
#define LIB_COMPONENTS_H

#include "lib/id_lists.h"

struct components
{
  uint32_t *of; /* By vertex.  Edges lead to the same or a lower number.  */
  uint32_t count;
  /* By vertex: the number of its cycle, from 1, or NO_ID.  A cycle is a
     component of several vertices; they are numbered in the order of the
     vertices at which the search entered them.  */
  uint32_t *cycle_of;
  uint32_t cycle_count;
  uint32_t *visited; /* The vertices, as the search met them.  */
};

/* OUT lists the edges of each of COUNT vertices, and TARGETS gives each
   edge's end.  The search starts from the vertices in order, and takes the
   latest edge first.  */
struct components components_find (struct id_lists out,
                                   const uint32_t *targets, uint32_t count);

void components_free (struct components *components);

#endif
