/* The parts of .text that GNU gprof's rules will look up for a profile.  Of a
   large program's millions of lines, only those there need to be nodes.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_TOUCHES_H
#define GPROF2_CLASSIC_GNU_GNU_TOUCHES_H

#include "gprof2/classic/view/view.h"
#include "gprof2/profile/gmon/profile.h"

/* A bit for every few bytes, so it may hold a little more than it must.  */
struct gnu_touches
{
  uint64_t start;
  uint64_t *words;
  size_t word_count;
};

/* Find what PROFILE touches in VIEW's image, whose .text must be in the file,
   and what decides the fate of its SYMBOLS.  CONSERVES is as in struct
   gnu_sharer.  */
struct gnu_touches gnu_touches_find (const struct view *view,
                                     const node_vector *symbols,
                                     const struct profile *profile,
                                     bool conserves);

/* The first touched address from ADDRESS on, which is in .text; or LIMIT, if
   there is none before that.  */
uint64_t gnu_touches_next (const struct gnu_touches *touches, uint64_t address,
                           uint64_t limit);

void gnu_touches_free (struct gnu_touches *touches);

#endif
