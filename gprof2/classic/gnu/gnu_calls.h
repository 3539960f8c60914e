/* How GNU gprof finds the two ends of a call.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_CALLS_H
#define GPROF2_CLASSIC_GNU_GNU_CALLS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/classic/view/selection.h"

/* The nodes of ARC, either of which may be NO_ID.  GNU takes the caller's
   address as it stands, though it was rounded and lies after the call.  */
static inline struct call
gnu_call_of (const struct view *view, struct arc arc)
{
  uint32_t callee = view_node_at (view, arc.to);
  return (struct call){ view_node_at (view, arc.from),
                        callee == NO_ID ? NO_ID
                                        : view->nodes.items[callee].function,
                        arc.count };
}

/* Whether -c works on MACHINE.  */
bool gnu_finds_static_calls (enum machine machine);

/* Append what -c finds in .text, within the histograms of PROFILE.  */
void gnu_add_static_calls (const struct view *view,
                           const struct profile *profile, call_vector *calls);

#endif
