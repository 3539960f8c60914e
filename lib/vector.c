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
