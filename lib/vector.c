/* Growable arrays.  */

#include "lib/vector.h"

#define LEAST_CAPACITY 8

void *
vector_grow (void *items, size_t *capacity, size_t needed, size_t size)
{
  size_t grown = max_u64 (max_u64 (needed, 2 * *capacity), LEAST_CAPACITY);
  if (grown > SIZE_MAX / size)
    xmalloc_failed (SIZE_MAX);
  *capacity = grown;
  return xrealloc (items, grown * size);
}

void
vector_reorder (void *items, size_t count, size_t size, const uint32_t *order)
{
  if (count == 0)
    return;
  char *old = xmemdup (items, count * size, count * size);
  for (size_t i = 0; i < count; i++)
    memcpy ((char *)items + i * size, old + order[i] * size, size);
  free (old);
}
