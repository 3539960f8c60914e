/* Keep mappings sorted and apart.  */

#include "gprof2/profile/address_space.h"

#include "lib/sort.h"

void
address_space_map (struct address_space *space, struct mapping mapping)
{
  if (mapping.low >= mapping.high)
    return;
  VECTOR_RESERVE (&space->mappings, 2);
  struct mapping *items = space->mappings.items, pieces[3];
  size_t count = space->mappings.count, piece_count = 0;
  size_t first = COUNT_UPTO (items, count, mapping.low),
         end = COUNT_UPTO (items, count, mapping.high - 1);
  if (first > 0 && items[first - 1].high > mapping.low)
    first--;
  if (first < end && items[first].low < mapping.low)
    {
      pieces[piece_count] = items[first];
      pieces[piece_count++].high = mapping.low;
    }
  if (mapping.file != NO_ID)
    pieces[piece_count++] = mapping;
  if (first < end && items[end - 1].high > mapping.high)
    {
      struct mapping rest = items[end - 1];
      rest.position += mapping.high - rest.low;
      rest.low = mapping.high;
      pieces[piece_count++] = rest;
    }
  memmove (items + first + piece_count, items + end,
           (count - end) * sizeof *items);
  memcpy (items + first, pieces, piece_count * sizeof *items);
  space->mappings.count = first + piece_count + count - end;
}

bool
address_space_find (const struct address_space *space, uint64_t address,
                    struct location *location)
{
  size_t upto
      = COUNT_UPTO (space->mappings.items, space->mappings.count, address);
  if (upto == 0 || address >= space->mappings.items[upto - 1].high)
    return false;
  const struct mapping *mapping = &space->mappings.items[upto - 1];
  *location = (struct location){ address - mapping->low + mapping->position,
                                 mapping->file };
  return true;
}

struct address_space
address_space_copy (const struct address_space *space)
{
  struct address_space copy = { 0 };
  VECTOR_EXTEND (&copy.mappings, space->mappings.items, space->mappings.count);
  return copy;
}

void
address_space_free (struct address_space *space)
{
  free (space->mappings.items);
  *space = (struct address_space){ 0 };
}
