/* The nodes of GNU gprof's view: one for each symbol that wins its address,
   and with -l one for each change in BFD's answer.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_NODES_H
#define GPROF2_CLASSIC_GNU_GNU_NODES_H

#include "gprof2/classic/gnu/gnu_answers.h"

/* Nodes in the making.  The caller sets all but the last field.  */
struct gnu_nodes
{
  struct view *view;          /* With its image, and the symbols' names.  */
  node_vector symbols;        /* In the table's order.  */
  struct gnu_answers answers; /* Zeroed if nothing was asked.  */
  bool has_lines;             /* Addresses were swept, too.  */
  bool conserves;             /* As in struct gnu_view_request.  */
  uint64_t symbols_end;       /* The last address of the last symbol.  */
};

/* Give the symbols their files and lines, once the answers are in.  */
void gnu_nodes_adopt_answers (struct gnu_nodes *making, unsigned jobs);

/* Finish the view, on one thread, and release the symbols and answers.  There
   must be a symbol.  */
void gnu_nodes_finish (struct gnu_nodes *making);

#endif
