/* Find the call instruction behind an arc whose address was rounded.  */

#ifndef GPROF2_PLACEMENT_CALL_SITES_H
#define GPROF2_PLACEMENT_CALL_SITES_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

struct site_finder
{
  struct code_reader reader;
  enum grain grain;
  unsigned window;
  bool *was_called;               /* By function.  */
  struct id_map profiler_returns; /* Where calls to mcount return.  */
  const struct profile *profile;
};

/* FINDER borrows CODE and PROFILE.  */
void site_finder_open (struct site_finder *finder, const struct code *code,
                       const struct profile *profile, enum grain grain);

/* Append ARC to CALLS, with FROM at its call instruction, as far as the
   grain can tell.  Equally likely calls share the count.  Arcs are cheapest
   in rising order of FROM.  */
void site_finder_resolve (struct site_finder *finder, struct arc arc,
                          arc_vector *calls);

void site_finder_close (struct site_finder *finder);

/* Append an arc with no count for each direct call in CODE to the start of
   a function.  */
void call_sites_add_static (const struct code *code, arc_vector *calls);

#endif
