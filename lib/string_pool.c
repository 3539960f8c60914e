/* Interned strings, and their alphabetical ranks.  */

#include "lib/string_pool.h"

#include "lib/id_map.h"
#include "lib/sort.h"

#define FIRST_CAPACITY 256
#define WORD_BYTES 8

struct string_slot
{
  uint32_t hash;
  uint32_t id_plus_one; /* Zero in an empty slot.  */
};

/* Eight bytes, as a number that orders as they do.  */
static inline uint64_t
load_word (const char *bytes)
{
  uint64_t word;
  memcpy (&word, bytes, WORD_BYTES);
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64 (word)
                                                   : word;
}

/* The word of TEXT from OFFSET, padded with zeros.  */
static inline uint64_t
word_at (const char *text, size_t length, size_t offset)
{
  if (offset >= length)
    return 0;
  if (length >= WORD_BYTES)
    {
      size_t start = min_u64 (offset, length - WORD_BYTES);
      return load_word (text + start) << 8 * (offset - start);
    }
  uint64_t word = 0;
  for (size_t i = offset; i < length; i++)
    word |= (uint64_t)(unsigned char)text[i]
            << 8 * (WORD_BYTES - 1 - (i - offset));
  return word;
}

static struct hashed_text
hash_bytes (const char *text, size_t length)
{
  uint64_t hash = length;
  size_t offset = 0;
  for (; offset + WORD_BYTES < length; offset += WORD_BYTES)
    hash = hash_mix (hash, load_word (text + offset));
  hash = hash_mix (hash, word_at (text, length, offset));
  return (struct hashed_text){ text, (uint32_t)length,
                               (uint32_t)hash_mix (hash, 0) };
}

struct hashed_text
hashed_text_of (const char *text)
{
  return hash_bytes (text, strlen (text));
}

static struct string_slot *
probe (const struct string_pool *pool, struct hashed_text text)
{
  for (size_t at = text.hash;; at++)
    {
      struct string_slot *slot = &pool->slots[at & (pool->capacity - 1)];
      if (slot->id_plus_one == 0)
        return slot;
      if (slot->hash != text.hash)
        continue;
      const struct hashed_text *entry
          = &pool->entries.items[slot->id_plus_one - 1];
      if (entry->length == text.length
          && (entry->text == text.text
              || memcmp (entry->text, text.text, text.length) == 0))
        return slot;
    }
}

void
string_pool_reserve (struct string_pool *pool, size_t count)
{
  if (hash_has_room (pool->capacity, count))
    return;
  free (pool->slots);
  pool->capacity = max_u64 (4 * pool->capacity, FIRST_CAPACITY);
  while (!hash_has_room (pool->capacity, count))
    pool->capacity *= 2;
  VECTOR_RESERVE (&pool->entries, count - pool->entries.count);
  pool->slots = large_table_new (pool->capacity * sizeof *pool->slots);
  for (uint32_t id = 0; id < pool->entries.count; id++)
    {
      struct hashed_text entry = pool->entries.items[id];
      *probe (pool, entry) = (struct string_slot){ entry.hash, id + 1 };
    }
}

static uint32_t
intern (struct string_pool *pool, struct hashed_text text, bool copy)
{
  if (!hash_has_room (pool->capacity, pool->entries.count + 1))
    string_pool_reserve (pool, pool->entries.count + 1);
  struct string_slot *slot = probe (pool, text);
  if (slot->id_plus_one == 0)
    {
      if (copy)
        text.text = arena_text (&pool->copies, text.text, text.length);
      VECTOR_APPEND (&pool->entries, text);
      *slot = (struct string_slot){ text.hash, (uint32_t)pool->entries.count };
    }
  return slot->id_plus_one - 1;
}

uint32_t
string_pool_intern_hashed (struct string_pool *pool, struct hashed_text text)
{
  return intern (pool, text, false);
}

uint32_t
string_pool_copy_hashed (struct string_pool *pool, struct hashed_text text)
{
  return intern (pool, text, true);
}

uint32_t
string_pool_copy (struct string_pool *pool, const char *text, size_t length)
{
  return intern (pool, hash_bytes (text, length), true);
}

void
string_pool_warm (const struct string_pool *pool, struct hashed_text text)
{
  if (pool->capacity > 0)
    __builtin_prefetch (&pool->slots[text.hash & (pool->capacity - 1)]);
}

uint32_t
string_pool_find_hashed (const struct string_pool *pool,
                         struct hashed_text text)
{
  if (pool->capacity == 0)
    return NO_ID;
  const struct string_slot *slot = probe (pool, text);
  return slot->id_plus_one ? slot->id_plus_one - 1 : NO_ID;
}

/* Strings that agree on their first DEPTH bytes.  */
struct tie
{
  size_t first, count, depth;
};

struct word_key
{
  const struct hashed_text *entries;
  size_t depth;
};

static uint64_t
word_key (const void *context, uint32_t id)
{
  const struct word_key *key = context;
  return word_at (key->entries[id].text, key->entries[id].length, key->depth);
}

/* Sort by one word at a time, and then only the ties, so that the long
   common prefixes of mangled names are read once and not at each
   comparison.  Every tie ends, as the strings are distinct.  */
uint32_t *
string_pool_ranks (const struct string_pool *pool)
{
  size_t count = pool->entries.count;
  uint32_t *order = ids_in_order (count);

  VECTOR (struct tie) ties = { 0 };
  VECTOR_APPEND (&ties, (struct tie){ 0, count, 0 });
  while (ties.count > 0)
    {
      struct tie tie = ties.items[--ties.count];
      struct word_key key = { pool->entries.items, tie.depth };
      uint32_t *ids = order + tie.first;
      sort_ids_by_key (ids, tie.count, word_key, &key);
      for (size_t start = 0, end; start < tie.count; start = end)
        {
          uint64_t word = word_key (&key, ids[start]);
          for (end = start + 1;
               end < tie.count && word_key (&key, ids[end]) == word;)
            end++;
          if (end - start > 1 && word != 0)
            VECTOR_APPEND (&ties, (struct tie){ tie.first + start, end - start,
                                                tie.depth + WORD_BYTES });
        }
    }
  free (ties.items);

  uint32_t *ranks = XNEWVEC (uint32_t, count);
  for (uint32_t rank = 0; rank < count; rank++)
    ranks[order[rank]] = rank;
  free (order);
  return ranks;
}

void
string_pool_free (struct string_pool *pool)
{
  free (pool->entries.items);
  free (pool->slots);
  arena_free (&pool->copies);
  *pool = (struct string_pool){ 0 };
}
