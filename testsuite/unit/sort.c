/* Sorts, searches and interval maps, against their definitions.  */

#include "lib/sort.h"
#include "lib/intervals.h"
#include "testsuite/unit/tap.h"

#include <math.h>

static uint64_t
key_of (const void *context, uint32_t id)
{
  return ((const uint64_t *)context)[id];
}

static int
compare_keys (const void *context, uint32_t a, uint32_t b)
{
  return COMPARE (key_of (context, a), key_of (context, b));
}

static void
check_sorts (size_t count, uint64_t mask)
{
  uint64_t *keys = XNEWVEC (uint64_t, count);
  struct keyed_id *items = XNEWVEC (struct keyed_id, count);
  uint32_t *by_key = ids_in_order (count), *merged = ids_in_order (count);
  for (uint32_t i = 0; i < count; i++)
    items[i] = (struct keyed_id){ keys[i] = random_bits () & mask, i };
  sort_keyed (items, count, sizeof *items);
  sort_ids_by_key (by_key, count, key_of, keys);
  sort_ids (merged, count, compare_keys, keys);
  for (size_t i = 0; i < count; i++)
    {
      CHECK (items[i].key == keys[items[i].id] && items[i].id == by_key[i]
             && items[i].id == merged[i]);
      CHECK (i == 0 || items[i - 1].key < items[i].key
             || (items[i - 1].key == items[i].key
                 && items[i - 1].id < items[i].id));
    }
  free (keys);
  free (items);
  free (by_key);
  free (merged);
}

/* The counts lie on each side of where the method changes.  */
static void
all_three_sorts_are_stable (void)
{
  static const size_t counts[] = { 0, 1, 2, 48, 49, 2047, 2048, 9000 };
  static const uint64_t masks[]
      = { 0, 7, 0xfff000, 0x8000000000000101, UINT64_MAX };
  for (size_t i = 0; i < ARRAY_SIZE (counts); i++)
    for (size_t j = 0; j < ARRAY_SIZE (masks); j++)
      check_sorts (counts[i], masks[j]);
}

static void
falling_keys_order_doubles (void)
{
  static const double falling[]
      = { INFINITY, 1e300, 1, 5e-324, 0, -5e-324, -1, -INFINITY };
  for (size_t i = 1; i < ARRAY_SIZE (falling); i++)
    CHECK (sort_key_falling (falling[i - 1]) < sort_key_falling (falling[i]));
  CHECK_NUMBER (sort_key_falling (-0.0), sort_key_falling (0.0));
}

static void
searches_count_whatever_the_hint (void)
{
  static const uint64_t keys[] = { 1, 3, 3, 3, 4, 8, 8, 9 };
  for (size_t count = 0; count <= ARRAY_SIZE (keys); count++)
    for (uint64_t key = 0; key <= 10; key++)
      {
        size_t expected = 0;
        while (expected < count && keys[expected] <= key)
          expected++;
        CHECK_NUMBER (COUNT_UPTO (keys, count, key), expected);
        for (size_t hint = 0; hint <= count + 2; hint++)
          CHECK_NUMBER (COUNT_NEAR (keys, count, key, hint), expected);
      }
}

#define SPACE 40

static void
check_flattening (uint64_t base)
{
  interval_vector intervals = { 0 };
  segment_vector segments = { 0 };
  struct interval best[SPACE + 1];
  for (size_t at = 0; at <= SPACE; at++)
    best[at] = (struct interval){ .rank = UINT64_MAX, .value = NO_ID };
  for (uint64_t left = random_below (30); left > 0; left--)
    {
      struct interval added = { .low = base + random_below (SPACE + 1) };
      added.high = base + random_below (SPACE + 1);
      added.rank = random_below (4);
      added.value = (uint32_t)random_below (6);
      VECTOR_APPEND (&intervals, added);
      for (uint64_t at = added.low - base; at < added.high - base; at++)
        if (added.rank < best[at].rank
            || (added.rank == best[at].rank && added.value > best[at].value))
          best[at] = added;
    }
  intervals_flatten (&intervals, &segments);
  for (size_t at = 0; at <= SPACE; at++)
    {
      size_t upto = COUNT_UPTO (segments.items, segments.count, base + at);
      CHECK_NUMBER (upto ? segments.items[upto - 1].value : NO_ID,
                    best[at].value);
    }
  for (size_t i = 1; i < segments.count; i++)
    CHECK (segments.items[i - 1].low < segments.items[i].low
           && segments.items[i - 1].value != segments.items[i].value);
  free (intervals.items);
  free (segments.items);
}

static void
the_best_interval_wins_each_address (void)
{
  for (int round = 0; round < 2000; round++)
    check_flattening (round % 2 ? 0 : UINT64_MAX - SPACE);
}

int
main (void)
{
  RUN (all_three_sorts_are_stable);
  RUN (falling_keys_order_doubles);
  RUN (searches_count_whatever_the_hint);
  RUN (the_best_interval_wins_each_address);
  return tap_finish ();
}
