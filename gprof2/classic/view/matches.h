/* Match any number of patterns against a view, in one pass over its nodes.  */

#ifndef GPROF2_CLASSIC_VIEW_MATCHES_H
#define GPROF2_CLASSIC_VIEW_MATCHES_H

#include "gprof2/program/symspec.h"
#include "gprof2/classic/view/view.h"
#include "gprof2/text/wanted_names.h"
#include "lib/id_map.h"

/* The nodes from FIRST through LAST.  FIRST is wide to serve as a key.  */
struct node_run
{
  uint64_t first;
  uint32_t last;
  uint32_t owner; /* For the user of the run.  */
};

typedef VECTOR (struct node_run) run_vector;

/* What one pattern matches, in rising order.  */
struct match
{
  run_vector runs;
  uint32_t previous; /* The last node that matched.  */
};

/* Set VIEW; the rest starts zeroed.  */
struct matcher
{
  const struct view *view;
  struct string_pool base_names;
  uint32_t *file_classes;    /* By file: the base name that selects it.  */
  struct wanted_names names; /* Unless symspecs are symbols.  */
  struct id_map patterns;
  unsigned shapes; /* A bit for each combination of parts in use.  */
  VECTOR (struct match) matches;
};

/* Return the id of PATTERN's match, or NO_ID if it can match nothing.  */
uint32_t matcher_add (struct matcher *matcher, struct pattern pattern);

/* Fill the runs of every match.  */
void matcher_run (struct matcher *matcher);

void matcher_free (struct matcher *matcher);

#endif
