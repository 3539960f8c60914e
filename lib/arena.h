/* Memory that is handed out piece by piece and released all at once.  */

#ifndef LIB_ARENA_H
#define LIB_ARENA_H

#include "lib/base.h"

/* A zeroed arena is empty.  One thread at a time may use it.  */
struct arena
{
  struct arena_block *newest;
  char *next;
  size_t left;
  struct arena_ward *wards;
};

/* SIZE uninitialised bytes, aligned for pointers and 64-bit values.  */
void *arena_alloc (struct arena *arena, size_t size);

void *arena_copy (struct arena *arena, const void *data, size_t size);

/* Copy LENGTH bytes of TEXT and terminate them.  */
char *arena_text (struct arena *arena, const char *text, size_t length);

char *arena_format (struct arena *arena, const char *format,
                    ...) ATTRIBUTE_PRINTF_2;

/* Copy the items of the vector V.  */
#define ARENA_COPY_VECTOR(arena, v)                                           \
  arena_copy (arena, (v)->items, (v)->count * sizeof *(v)->items)

/* Return MEMORY, which came from malloc, and is now released with ARENA.  */
void *arena_adopt (struct arena *arena, void *memory);

void arena_free (struct arena *arena);

/* Say that about SIZE bytes will be allocated by up to THREADS.  If that is
   much, the heap is put on huge pages and kept for reuse, which spares most
   page faults and TLB misses.  Call this before any thread starts.  */
void heap_expect (size_t size, unsigned threads);

/* SIZE zeroed bytes for a large table, to be released with free.  */
void *large_table_new (size_t size);

/* The same, but not zeroed, which spares a pass over it.  */
void *large_buffer_new (size_t size);

#endif
