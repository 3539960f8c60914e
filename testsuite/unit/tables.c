/* The id map, the string pool and the arena.  */

#include "lib/id_map.h"
#include "lib/string_pool.h"
#include "testsuite/unit/tap.h"

#define SIDE 90

static void
a_map_keeps_the_first_id_as_it_grows (void)
{
  struct id_map map = { 0 };
  CHECK_NUMBER (id_map_find (&map, 0, 0), NO_ID);
  for (uint32_t pass = 0; pass < 2; pass++)
    for (uint32_t id = 0; id < SIDE * SIDE; id++)
      CHECK_NUMBER (id_map_intern (&map, (uint64_t)(id / SIDE) << 56,
                                   id % SIDE, id + pass),
                    id);
  CHECK_NUMBER (map.count, SIDE * SIDE);
  CHECK_NUMBER (id_map_find (&map, UINT64_C (1) << 56, 2), SIDE + 2);
  CHECK_NUMBER (id_map_find (&map, 2, UINT64_C (1) << 56), NO_ID);
  for (uint32_t round = 0; round < 3; round++)
    {
      id_map_clear (&map);
      CHECK_NUMBER (id_map_intern (&map, 0, 0, 7 + round), 7 + round);
    }
  id_map_free (&map);
  CHECK_NUMBER (id_map_find (&map, 0, 0), NO_ID);
}

static void
equal_texts_share_an_id (void)
{
  struct string_pool pool = { 0 };
  char changing[] = "mainly";
  CHECK_NUMBER (string_pool_find (&pool, "main"), NO_ID);
  CHECK_NUMBER (string_pool_copy (&pool, changing, 4), 0);
  changing[0] = 'r';
  CHECK_NUMBER (string_pool_intern (&pool, ""), 1);
  CHECK_NUMBER (string_pool_intern (&pool, "main"), 0);
  CHECK_TEXT (string_pool_text (&pool, 0), "main");
  CHECK_NUMBER (string_pool_find (&pool, "mai"), NO_ID);
  string_pool_free (&pool);
}

/* The texts have long common prefixes, and bytes that are negative chars.  */
static void
ranks_follow_strcmp (void)
{
  struct string_pool pool = { 0 };
  for (int i = 0; i < 5000; i++)
    {
      char text[40];
      size_t length = random_below (sizeof text);
      for (size_t j = 0; j < length; j++)
        text[j] = "\1b\377aaaaaaaaaaaaa"[random_below (16)];
      uint32_t id = string_pool_copy (&pool, text, length);
      CHECK_NUMBER (string_pool_find (&pool, string_pool_text (&pool, id)),
                    id);
    }
  size_t count = pool.entries.count;
  uint32_t *ranks = string_pool_ranks (&pool), *order = ids_new (count);
  for (uint32_t id = 0; id < count; id++)
    order[ranks[id]] = id;
  for (size_t i = 1; i < count; i++)
    CHECK (strcmp (string_pool_text (&pool, order[i - 1]),
                   string_pool_text (&pool, order[i]))
           < 0);
  free (ranks);
  free (order);
  string_pool_free (&pool);
}

static void
arena_pieces_are_aligned_and_apart (void)
{
  struct arena arena = { 0 };
  struct bytes pieces[200];
  for (int i = 0; i < 200; i++)
    {
      size_t size = i % 50 == 9 ? 3000000 : 1 + random_below (999);
      pieces[i] = (struct bytes){ memset (arena_alloc (&arena, size), i, size),
                                  size };
    }
  for (int i = 0; i < 200; i++)
    CHECK ((uintptr_t)pieces[i].data % 8 == 0 && pieces[i].data[0] == i
           && pieces[i].data[pieces[i].size - 1] == i);
  CHECK_TEXT (arena_format (&arena, "%zu %s", (size_t)7, "units"), "7 units");
  arena_free (&arena);
}

int
main (void)
{
  RUN (a_map_keeps_the_first_id_as_it_grows);
  RUN (equal_texts_share_an_id);
  RUN (ranks_follow_strcmp);
  RUN (arena_pieces_are_aligned_and_apart);
  return tap_finish ();
}
