/* A hash table from pairs of 64-bit numbers to ids.  */

#ifndef LIB_ID_MAP_H
#define LIB_ID_MAP_H

#include "lib/base.h"

/* A zeroed map is empty.  */
struct id_map
{
  struct id_map_slot *slots;
  size_t count, capacity;
};

/* The id stored for (A, B), or NO_ID.  */
uint32_t id_map_find (const struct id_map *map, uint64_t a, uint64_t b);

/* The id stored for (A, B).  If there is none, store FRESH and return it.  */
uint32_t id_map_intern (struct id_map *map, uint64_t a, uint64_t b,
                        size_t fresh);

/* Make room for COUNT ids in all, which spares growing step by step.  */
void id_map_reserve (struct id_map *map, size_t count);

/* Start loading what a search for (A, B) will need.  */
void id_map_warm (const struct id_map *map, uint64_t a, uint64_t b);

/* Empty MAP for reuse, at no more cost than filling it had.  */
void id_map_clear (struct id_map *map);

/* Release MAP and leave it empty.  */
void id_map_free (struct id_map *map);

/* Two ids as one half of a key.  */
static inline uint64_t
id_pair (uint32_t high, uint32_t low)
{
  return (uint64_t)high << 32 | low;
}

/* Whether CAPACITY slots keep the probes for COUNT keys short.  */
static inline bool
hash_has_room (size_t capacity, size_t count)
{
  return 4 * count <= 3 * capacity;
}

/* Fold VALUE into HASH, so that every bit of each affects the low bits.  */
static inline uint64_t
hash_mix (uint64_t hash, uint64_t value)
{
  hash = (hash ^ value) * UINT64_C (0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

#endif
