/* The precise view of a program, by function or by line.  */

#ifndef GPROF2_CLASSIC_VIEW_PRECISE_VIEW_H
#define GPROF2_CLASSIC_VIEW_PRECISE_VIEW_H

#include "gprof2/program/nm_files.h"
#include "gprof2/placement/placement.h"
#include "gprof2/classic/view/view.h"

struct precise_view_request
{
  const struct code *code;
  bool by_line;
  /* Unless this is NULL, only the functions that it touches are divided into
     lines, since no other would be listed.  */
  const struct placement *placement;
  const struct link_map *link_map; /* From -R, or NULL.  */
};

/* The view borrows what REQUEST points to.  Without a link map, node N is
   the entry of function N, and any lines follow those.  */
struct view *precise_view_new (const struct precise_view_request *request);

#endif
