/* Group ids into lists.  */

#include "lib/id_lists.h"

struct id_lists
id_lists_new (const uint32_t *groups, const uint32_t *order, size_t count,
              size_t group_count)
{
  /* Counting two places on leaves each start in place once the ids are in.  */
  struct id_lists lists
      = { XCNEWVEC (uint32_t, group_count + 2), XNEWVEC (uint32_t, count) };
  for (size_t id = 0; id < count; id++)
    if (groups[id] != NO_ID)
      lists.starts[groups[id] + 2]++;
  for (size_t group = 2; group < group_count + 2; group++)
    lists.starts[group] += lists.starts[group - 1];
  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t id = order ? order[i] : i;
      if (groups[id] != NO_ID)
        lists.ids[lists.starts[groups[id] + 1]++] = id;
    }
  return lists;
}

void
id_lists_free (struct id_lists lists)
{
  free (lists.starts);
  free (lists.ids);
}
