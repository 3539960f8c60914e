/* Ids grouped into lists, by a counting sort.  */

#ifndef LIB_ID_LISTS_H
#define LIB_ID_LISTS_H

#include "lib/base.h"

/* The lists lie back to back: list N is from STARTS[N] to STARTS[N + 1].  */
struct id_lists
{
  uint32_t *starts, *ids;
};

struct id_list
{
  const uint32_t *ids;
  uint32_t count;
};

/* Group the ids below COUNT into GROUP_COUNT lists by their GROUPS, leaving
   out those in group NO_ID.  ORDER, unless NULL, is the order to list them. */
struct id_lists id_lists_new (const uint32_t *groups, const uint32_t *order,
                              size_t count, size_t group_count);

static inline struct id_list
id_lists_at (struct id_lists lists, size_t number)
{
  return (struct id_list){ lists.ids + lists.starts[number],
                           lists.starts[number + 1] - lists.starts[number] };
}

void id_lists_free (struct id_lists lists);

#endif
