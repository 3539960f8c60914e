/* Interned strings: equal texts get one id, so they compare as integers.  */

#ifndef LIB_STRING_POOL_H
#define LIB_STRING_POOL_H

#include "lib/arena.h"
#include "lib/vector.h"

/* A terminated string with its hash, which a worker thread can compute
   ahead of the serial interning.  */
struct hashed_text
{
  const char *text;
  uint32_t length, hash;
};

/* A zeroed pool is empty.  Ids count up from zero.  */
struct string_pool
{
  VECTOR (struct hashed_text) entries;
  struct string_slot *slots;
  size_t capacity;
  struct arena copies;
};

struct hashed_text hashed_text_of (const char *text);

/* Start loading TEXT, which may be NULL.  Mangled names fill a few lines of
   the cache.  */
static inline void
text_prefetch (const char *text)
{
  prefetch_bytes (text, 3 * (size_t)CACHE_LINE_BYTES);
}

/* The id of TEXT, which is borrowed and must outlive POOL.  */
uint32_t string_pool_intern_hashed (struct string_pool *pool,
                                    struct hashed_text text);

static inline uint32_t
string_pool_intern (struct string_pool *pool, const char *text)
{
  return string_pool_intern_hashed (pool, hashed_text_of (text));
}

/* The id of TEXT, which is copied if it is new.  */
uint32_t string_pool_copy_hashed (struct string_pool *pool,
                                  struct hashed_text text);

/* The id of the LENGTH bytes at TEXT, which are copied if they are new.  */
uint32_t string_pool_copy (struct string_pool *pool, const char *text,
                           size_t length);

/* Make room for COUNT strings in all, which spares growing step by step.  */
void string_pool_reserve (struct string_pool *pool, size_t count);

/* Start loading what a search for TEXT will need first.  */
void string_pool_warm (const struct string_pool *pool,
                       struct hashed_text text);

/* The id of TEXT, or NO_ID if POOL lacks it.  */
uint32_t string_pool_find_hashed (const struct string_pool *pool,
                                  struct hashed_text text);

static inline uint32_t
string_pool_find (const struct string_pool *pool, const char *text)
{
  return string_pool_find_hashed (pool, hashed_text_of (text));
}

static inline const char *
string_pool_text (const struct string_pool *pool, uint32_t id)
{
  return pool->entries.items[id].text;
}

/* For each id, the position of its text in strcmp order.  The caller frees
   the array.  */
uint32_t *string_pool_ranks (const struct string_pool *pool);

void string_pool_free (struct string_pool *pool);

#endif
