/* A profile charged to the nodes of a view.  Time is counted in ticks of the
   first histogram's clock.  */

#ifndef GPROF2_CLASSIC_GRAPH_COSTS_H
#define GPROF2_CLASSIC_GRAPH_COSTS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/placement/placement.h"
#include "gprof2/classic/view/selection.h"
#include "lib/parallel.h"

struct cost
{
  uint64_t node; /* Wide, to serve as a key.  */
  double ticks;
  uint64_t calls; /* Received, other than from its own function.  */
};

struct node_block
{
  uint64_t node;
  struct block block;
};

struct costs
{
  const struct view *view;
  const struct selection *selection;
  struct dimension dimension;
  const char
      *long_unit;     /* Where its name is not cut to gmon.out's; or NULL.  */
  double rate;        /* Ticks for each unit of DIMENSION.  */
  uint64_t bin_bytes; /* As the reports state it.  */
  double total_ticks;
  bool has_arcs;
  bool is_recorded; /* From a recording, where most calls are not counted.  */

  /* Sorted, and only for nodes that have time or calls, or own one that has:
     in a large program few of the millions of lines do.  */
  VECTOR (struct cost) entries;
  uint32_t *slots; /* By node: its index in ENTRIES plus one, or zero.  */

  call_vector calls; /* One for each site and callee, in the order met.  */
  VECTOR (struct node_block) blocks; /* Sorted by node.  */
};

struct costs_request
{
  const struct view *view;
  const struct selection *selection;
  const struct profile *profile;
  bool lists_idle; /* Give every node an entry.  */
  bool reads_blocks;
  unsigned jobs;
};

/* Charge by GNU's rules.  CONSERVES is as in struct gnu_sharer, and keeps
   each histogram's own rate.  BESIDE, unless it is zeroed, is done meanwhile.
   The result borrows the view and selection.  */
struct costs *costs_new_gnu (const struct costs_request *request,
                             bool conserves, bool finds_static_calls,
                             struct errand beside);

/* Charge PLACEMENT's calls, and its samples in the dimension of the profile's
   histogram FIRST, if there is one.  */
struct costs *costs_new_precise (const struct costs_request *request,
                                 const struct placement *placement,
                                 size_t first);

/* NODE's entry, or zeros.  */
static inline struct cost
costs_of (const struct costs *costs, uint32_t node)
{
  return costs->slots[node] ? costs->entries.items[costs->slots[node] - 1]
                            : (struct cost){ .node = node };
}

/* Point *BLOCKS to NODE's blocks, in the order met, and return how many.  */
size_t costs_blocks_of (const struct costs *costs, uint32_t node,
                        const struct node_block **blocks);

void costs_free (struct costs *costs);

#endif
