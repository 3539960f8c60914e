/* Stable sorts.  */

#include "lib/sort.h"

/* Up to this many items, insertion beats counting.  */
#define FEW_ITEMS 48
/* From this many, wider digits repay their larger table.  */
#define MANY_ITEMS 2048
#define NARROW_DIGIT_BITS 8
#define WIDE_DIGIT_BITS 11
#define LEADING_BITS (2 * WIDE_DIGIT_BITS)

static void
insertion_sort (struct keyed_id *pairs, size_t count)
{
  for (size_t i = 1; i < count; i++)
    {
      struct keyed_id moving = pairs[i];
      size_t at = i;
      for (; at > 0 && pairs[at - 1].key > moving.key; at--)
        pairs[at] = pairs[at - 1];
      pairs[at] = moving;
    }
}

static void
distribute (const struct keyed_id *from, struct keyed_id *to, size_t count,
            unsigned shift, unsigned bits)
{
  uint32_t starts[1 << WIDE_DIGIT_BITS];
  uint32_t mask = (1U << bits) - 1, total = 0;
  memset (starts, 0, sizeof *starts << bits);
  for (size_t i = 0; i < count; i++)
    starts[from[i].key >> shift & mask]++;
  for (uint32_t digit = 0; digit <= mask; digit++)
    {
      uint32_t here = starts[digit];
      starts[digit] = total;
      total += here;
    }
  for (size_t i = 0; i < count; i++)
    to[starts[from[i].key >> shift & mask]++] = from[i];
}

/* Sort by the VARYING bits.  Return the one of PAIRS and SPARE that holds the
   result.  */
static struct keyed_id *
radix_sort (struct keyed_id *pairs, struct keyed_id *spare, size_t count,
            uint64_t varying)
{
  unsigned bits = count < MANY_ITEMS ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
  for (unsigned shift = 0; shift < 64;)
    {
      if (!(varying >> shift & 1))
        {
          shift++;
          continue;
        }
      struct keyed_id *sorted = spare;
      distribute (pairs, sorted, count, shift, bits);
      spare = pairs;
      pairs = sorted;
      shift += bits;
    }
  return pairs;
}

static uint64_t
varying_bits (const struct keyed_id *pairs, size_t count)
{
  uint64_t varying = 0;
  for (size_t i = 1; i < count; i++)
    varying |= pairs[i].key ^ pairs[0].key;
  return varying;
}

static void
sort_run (struct keyed_id *pairs, struct keyed_id *spare, size_t count)
{
  if (count <= FEW_ITEMS)
    insertion_sort (pairs, count);
  else if (radix_sort (pairs, spare, count, varying_bits (pairs, count))
           == spare)
    memcpy (pairs, spare, count * sizeof *pairs);
}

/* Sort the COUNT PAIRS, which have room for as many again behind them.
   Return the half that holds the result.  The leading bits of wide keys, such
   as times, settle nearly everything, so only ties are sorted on the rest.  */
static const struct keyed_id *
sort_pairs (struct keyed_id *pairs, size_t count)
{
  if (count <= FEW_ITEMS)
    {
      insertion_sort (pairs, count);
      return pairs;
    }
  uint64_t varying = varying_bits (pairs, count);
  int trailing = __builtin_popcountll (varying) > LEADING_BITS
                     ? 64 - __builtin_clzll (varying) - LEADING_BITS
                     : 0;
  struct keyed_id *sorted = radix_sort (pairs, pairs + count, count,
                                        varying >> trailing << trailing);
  struct keyed_id *spare = sorted == pairs ? pairs + count : pairs;
  for (size_t start = 0, end; trailing > 0 && start < count; start = end)
    {
      for (end = start + 1;
           end < count
           && (sorted[end].key ^ sorted[start].key) >> trailing == 0;)
        end++;
      sort_run (sorted + start, spare, end - start);
    }
  return sorted;
}

static bool
is_sorted (const void *items, size_t count, size_t size)
{
  for (size_t i = 1; i < count; i++)
    if (keyed_at (items, i - 1, size) > keyed_at (items, i, size))
      return false;
  return true;
}

void
sort_keyed (void *items, size_t count, size_t size)
{
  if (is_sorted (items, count, size))
    return;
  struct keyed_id *pairs = xmalloc (count * (2 * sizeof *pairs + size));
  char *unsorted = memcpy (pairs + 2 * count, items, count * size);
  for (size_t i = 0; i < count; i++)
    pairs[i] = (struct keyed_id){ keyed_at (items, i, size), (uint32_t)i };
  const struct keyed_id *sorted = sort_pairs (pairs, count);
  for (size_t i = 0; i < count; i++)
    memcpy ((char *)items + i * size, unsorted + sorted[i].id * size, size);
  free (pairs);
}

void
sort_ids_by_key (uint32_t *ids, size_t count, sort_key_fn *key,
                 const void *context)
{
  if (count < 2)
    return;
  struct keyed_id few[FEW_ITEMS];
  struct keyed_id *pairs
      = count <= FEW_ITEMS ? few : XNEWVEC (struct keyed_id, 2 * count);
  for (size_t i = 0; i < count; i++)
    pairs[i] = (struct keyed_id){ key (context, ids[i]), ids[i] };
  if (!is_sorted (pairs, count, sizeof *pairs))
    {
      const struct keyed_id *sorted = sort_pairs (pairs, count);
      for (size_t i = 0; i < count; i++)
        ids[i] = sorted[i].id;
    }
  if (pairs != few)
    free (pairs);
}

/* Halving bounds the recursion at 32 levels.  */
static void
merge_sort (uint32_t *ids, size_t count, uint32_t *spare,
            sort_compare_fn *compare, const void *context)
{
  if (count < 2)
    return;
  size_t half = count / 2;
  merge_sort (ids, half, spare, compare, context);
  merge_sort (ids + half, count - half, spare, compare, context);
  memcpy (spare, ids, half * sizeof *ids);
  for (size_t left = 0, right = half, out = 0; left < half; out++)
    ids[out]
        = right == count || compare (context, spare[left], ids[right]) <= 0
              ? spare[left++]
              : ids[right++];
}

void
sort_ids (uint32_t *ids, size_t count, sort_compare_fn *compare,
          const void *context)
{
  if (count < 2)
    return;
  uint32_t *spare = XNEWVEC (uint32_t, count / 2);
  merge_sort (ids, count, spare, compare, context);
  free (spare);
}
