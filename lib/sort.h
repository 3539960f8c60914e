/* Stable sorts, and searches in what they sort.  A "keyed" item is a
   structure whose first member is a uint64_t, usually an address.  */

#ifndef LIB_SORT_H
#define LIB_SORT_H

#include "lib/base.h"

struct keyed_id
{
  uint64_t key;
  uint32_t id;
};

/* Sort COUNT keyed items of SIZE bytes by rising key, in linear time.  */
void sort_keyed (void *items, size_t count, size_t size);

#define SORT_KEYED(v) sort_keyed ((v)->items, (v)->count, sizeof *(v)->items)

typedef uint64_t sort_key_fn (const void *context, uint32_t id);

/* Sort IDS by rising KEY.  For several keys, sort by the least significant
   first.  */
void sort_ids_by_key (uint32_t *ids, size_t count, sort_key_fn *key,
                      const void *context);

/* A key that rises as VALUE falls.  */
static inline uint64_t
sort_key_falling (double value)
{
  uint64_t bits = 0;
  if (value != 0)
    memcpy (&bits, &value, sizeof bits);
  return bits >> 63 ? bits : (UINT64_MAX >> 1) - bits;
}

typedef int sort_compare_fn (const void *context, uint32_t a, uint32_t b);

/* Sort IDS by COMPARE.  This merges the same halves as glibc's qsort, so
   the two agree even where COMPARE is not transitive.  */
void sort_ids (uint32_t *ids, size_t count, sort_compare_fn *compare,
               const void *context);

static inline uint64_t
keyed_at (const void *items, size_t index, size_t size)
{
  uint64_t key;
  memcpy (&key, (const char *)items + index * size, sizeof key);
  return key;
}

/* How many of the sorted keyed ITEMS have a key of at most KEY.  The loop has
   no branch on the data, so that searches can overlap, and it makes three
   probes at once, which halves the waits for memory.  */
static inline size_t
keyed_count_upto (const void *items, size_t count, size_t size, uint64_t key)
{
  size_t low = 0;
  for (size_t step; (step = count / 4) > 0; count -= 3 * step)
    low += step
           * (size_t)((keyed_at (items, low + step, size) <= key)
                      + (keyed_at (items, low + 2 * step, size) <= key)
                      + (keyed_at (items, low + 3 * step, size) <= key));
  for (; count > 1; count -= count / 2)
    low += count / 2
           & -(size_t)(keyed_at (items, low + count / 2, size) <= key);
  return low + (count > 0 && keyed_at (items, low, size) <= key);
}

#define COUNT_UPTO(items, count, key)                                         \
  keyed_count_upto (items, count, sizeof *(items), key)

#define KEYED_NEAR_ITEMS 8

/* The same, in constant time if the answer is HINT or a little more.  */
static inline size_t
keyed_count_near (const void *items, size_t count, size_t size, uint64_t key,
                  size_t hint)
{
  if (hint > count || (hint > 0 && keyed_at (items, hint - 1, size) > key)
      || (hint + KEYED_NEAR_ITEMS < count
          && keyed_at (items, hint + KEYED_NEAR_ITEMS, size) <= key))
    return keyed_count_upto (items, count, size, key);
  while (hint < count && keyed_at (items, hint, size) <= key)
    hint++;
  return hint;
}

#define COUNT_NEAR(items, count, key, hint)                                   \
  keyed_count_near (items, count, sizeof *(items), key, hint)

#endif
