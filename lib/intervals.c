/* Flatten intervals in one sweep.  A new one mostly beats those that are open,
   as an inlined call does its caller, and goes on a stack; any other, in a
   heap.  */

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
  interval_vector stack = { 0 };
  size_t count = intervals->count, next = 0, heaped = 0;
  const struct interval *winner = NULL;
  uint32_t current = NO_ID;
  segments->count = 0;
  while (next < count || winner)
    {
      uint64_t address = min_u64 (next < count ? items[next].low : UINT64_MAX,
                                  winner ? winner->high : UINT64_MAX);
      while (stack.count > 0 && VECTOR_LAST (&stack).high <= address)
        stack.count--;
      while (heaped > 0 && items[0].high <= address)
        heap_pop (items, --heaped);
      for (; next < count && items[next].low == address; next++)
        {
          if (items[next].high <= address)
            continue;
          if (stack.count == 0 || beats (&items[next], &VECTOR_LAST (&stack)))
            VECTOR_APPEND (&stack, items[next]);
          else
            heap_push (items, heaped++, items[next]);
        }
      winner = stack.count > 0 ? &VECTOR_LAST (&stack) : NULL;
      if (heaped > 0 && (!winner || beats (items, winner)))
        winner = items;
      uint32_t value = winner ? winner->value : NO_ID;
      if (value != current)
        VECTOR_APPEND (segments, (struct segment){ address, value });
      current = value;
    }
  free (stack.items);
}
