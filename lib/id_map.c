/* A hash table with linear probing.  Unlike libiberty's, it keeps keys in
   its slots, so a look-up costs one cache miss and no call.  */

#include "lib/id_map.h"

#include "lib/arena.h"

#define FIRST_CAPACITY 64
#define MOST_SLOTS_CLEARED_PER_ID 32

struct id_map_slot
{
  uint64_t a, b;
  uint32_t id;
  bool used;
};

static inline uint64_t
hash_of (uint64_t a, uint64_t b)
{
  return hash_mix (hash_mix (0, a), b);
}

static struct id_map_slot *
probe (const struct id_map *map, uint64_t a, uint64_t b)
{
  for (uint64_t at = hash_of (a, b);; at++)
    {
      struct id_map_slot *slot = &map->slots[at & (map->capacity - 1)];
      if (!slot->used || (slot->a == a && slot->b == b))
        return slot;
    }
}

void
id_map_reserve (struct id_map *map, size_t count)
{
  struct id_map old = *map;
  if (hash_has_room (old.capacity, count))
    return;
  map->capacity = FIRST_CAPACITY;
  while (!hash_has_room (map->capacity, count))
    map->capacity *= 2;
  map->slots = large_table_new (map->capacity * sizeof *map->slots);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].used)
      *probe (map, old.slots[i].a, old.slots[i].b) = old.slots[i];
  free (old.slots);
}

void
id_map_warm (const struct id_map *map, uint64_t a, uint64_t b)
{
  if (map->capacity > 0)
    __builtin_prefetch (&map->slots[hash_of (a, b) & (map->capacity - 1)]);
}

uint32_t
id_map_find (const struct id_map *map, uint64_t a, uint64_t b)
{
  if (map->count == 0)
    return NO_ID;
  const struct id_map_slot *slot = probe (map, a, b);
  return slot->used ? slot->id : NO_ID;
}

uint32_t
id_map_intern (struct id_map *map, uint64_t a, uint64_t b, size_t fresh)
{
  if (!hash_has_room (map->capacity, map->count + 1))
    id_map_reserve (map, map->count + 1);
  struct id_map_slot *slot = probe (map, a, b);
  if (!slot->used)
    {
      *slot = (struct id_map_slot){ a, b, (uint32_t)fresh, true };
      map->count++;
    }
  return slot->id;
}

void
id_map_clear (struct id_map *map)
{
  if (map->count * MOST_SLOTS_CLEARED_PER_ID <= map->capacity)
    id_map_free (map);
  else
    memset (map->slots, 0, map->capacity * sizeof *map->slots);
  map->count = 0;
}

void
id_map_free (struct id_map *map)
{
  free (map->slots);
  *map = (struct id_map){ 0 };
}
