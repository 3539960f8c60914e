/* Flatten intervals in one sweep, with the open ones in a heap.  */

#include "lib/intervals.h"

#include "lib/sort.h"

static bool
beats (const struct interval *a, const struct interval *b)
{
  return a->rank != b->rank ? a->rank < b->rank : a->value > b->value;
}

static void
heap_push (struct interval *heap, size_t count, struct interval added)
{
  size_t at = count;
  for (; at > 0 && beats (&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = added;
}

/* Drop the top of a heap that then holds COUNT intervals.  */
static void
heap_pop (struct interval *heap, size_t count)
{
  struct interval moved = heap[count];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < count; at = child)
    {
      if (child + 1 < count && beats (&heap[child + 1], &heap[child]))
        child++;
      if (!beats (&heap[child], &moved))
        break;
      heap[at] = heap[child];
    }
  heap[at] = moved;
}

void
intervals_flatten (interval_vector *intervals, segment_vector *segments)
{
  SORT_KEYED (intervals);
  /* The heap lives in the part of the array that has been consumed.  */
  struct interval *items = intervals->items;
  size_t count = intervals->count, next = 0, open = 0;
  uint32_t current = NO_ID;
  segments->count = 0;
  while (next < count || open > 0)
    {
      uint64_t address = min_u64 (next < count ? items[next].low : UINT64_MAX,
                                  open > 0 ? items[0].high : UINT64_MAX);
      while (open > 0 && items[0].high <= address)
        heap_pop (items, --open);
      for (; next < count && items[next].low == address; next++)
        if (items[next].high > address)
          heap_push (items, open++, items[next]);
      uint32_t winner = open > 0 ? items[0].value : NO_ID;
      if (winner != current)
        VECTOR_APPEND (segments, (struct segment){ address, winner });
      current = winner;
    }
}
