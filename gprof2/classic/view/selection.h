/* The nodes and arcs of a view that symspecs choose.  */

#ifndef GPROF2_CLASSIC_VIEW_SELECTION_H
#define GPROF2_CLASSIC_VIEW_SELECTION_H

#include "gprof2/classic/view/matches.h"
#include "lib/diagnostics.h"

/* Calls from one node to another.  */
struct call
{
  uint32_t site, callee;
  uint64_t count;
};

typedef VECTOR (struct call) call_vector;

struct selection
{
  struct matcher matcher;
  /* Sorted runs for each topic.  For arcs they hold the callers, and a run's
     owner is the match of its callees.  */
  run_vector included[TOPIC_COUNT], excluded[TOPIC_COUNT];
  VECTOR (const char *) misses; /* The symspecs that match nothing.  */
};

/* Apply the COUNT SYMSPECS to VIEW, which the result borrows.  */
struct selection *selection_new (const struct view *view,
                                 const struct symspec *symspecs, size_t count);

/* Name each symspec that was to choose something, and matches nothing.  */
void selection_note_misses (const struct selection *selection,
                            struct notes *notes);

bool runs_hold (const run_vector *runs, uint32_t node);

/* Whether NODE counts for TOPIC: it is included, or nothing is and it is not
   excluded.  */
static inline bool
selection_accepts (const struct selection *selection, enum topic topic,
                   uint32_t node)
{
  if (selection->included[topic].count > 0)
    return runs_hold (&selection->included[topic], node);
  return selection->excluded[topic].count == 0
         || !runs_hold (&selection->excluded[topic], node);
}

/* Whether NODE is excluded for TOPIC, and not included too.  */
static inline bool
selection_rejects (const struct selection *selection, enum topic topic,
                   uint32_t node)
{
  return selection->excluded[topic].count > 0
         && runs_hold (&selection->excluded[topic], node)
         && !runs_hold (&selection->included[topic], node);
}

/* Drop the CALLS that the symspecs for arcs do not accept.  */
void selection_filter_calls (const struct selection *selection,
                             call_vector *calls);

void selection_free (struct selection *selection);

#endif
