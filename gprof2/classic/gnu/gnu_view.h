/* GNU gprof's view of a program, by function or by line.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_VIEW_H
#define GPROF2_CLASSIC_GNU_GNU_VIEW_H

#include "bfd-shim/debug_info.h"
#include "gprof2/profile/gmon/profile.h"
#include "gprof2/classic/gnu/gnu_symbols.h"
#include "gprof2/program/nm_files.h"
#include "gprof2/classic/view/view.h"
#include "lib/parallel.h"

struct gnu_view_request
{
  const struct image *image;      /* Must have a .text section.  */
  const struct debug_info *debug; /* With scopes; NULL for no files.  */
  const struct profile *profile;  /* Lines are made only in its ranges.  */
  const struct symbol_table *listed_symbols; /* From -S, or NULL.  */
  const struct link_map *link_map;           /* From -R, or NULL.  */
  struct gnu_symbol_rules rules;
  bool by_line;
  bool conserves;        /* Leave no code without a node, as GNU may.  */
  bool omits_idle_lines; /* Only the profile's addresses will be looked up.  */
  unsigned jobs;
  struct errand beside; /* Unless zeroed, done while one thread would idle.  */
};

/* The view borrows what REQUEST points to.  Return NULL if no symbol is
   accepted.  */
struct view *gnu_view_new (const struct gnu_view_request *request);

#endif
