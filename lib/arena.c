/* Arenas.  libiberty's objalloc would do, but its 4 KB chunks cannot sit on
   huge pages, and page faults are the largest cost of a big program.  */

#include "lib/arena.h"

#include "lib/text.h"

#include <stdarg.h>
#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define ALIGNMENT 8
#define FIRST_BLOCK_BYTES ((size_t)16 << 10)
#define HUGE_PAGE_BYTES ((size_t)2 << 20)
#define LARGEST_BLOCK_BYTES (8 * HUGE_PAGE_BYTES)

#define LEAST_HUGE_HEAP_BYTES (16 * HUGE_PAGE_BYTES)

struct arena_block
{
  struct arena_block *older;
  uint64_t size;
};

struct arena_ward
{
  struct arena_ward *older;
  void *memory;
};

static void
prefer_huge_pages (void *start, size_t size)
{
#ifdef MADV_HUGEPAGE
  size_t before = -(uintptr_t)start & (HUGE_PAGE_BYTES - 1);
  if (size >= before + HUGE_PAGE_BYTES)
    madvise ((char *)start + before, (size - before) & ~(HUGE_PAGE_BYTES - 1),
             MADV_HUGEPAGE);
#else
  (void)start;
  (void)size;
#endif
}

void
heap_expect (size_t size, unsigned threads)
{
#ifdef __GLIBC__
  struct rlimit space;
  if (size < LEAST_HUGE_HEAP_BYTES || getrlimit (RLIMIT_AS, &space) != 0
      || space.rlim_cur != RLIM_INFINITY)
    return;
  /* Each further arena of malloc's starts on small pages, and two threads
     seldom meet at one's lock.  */
  mallopt (M_ARENA_MAX, (int)(threads + 1) / 2);
  mallopt (M_MMAP_MAX, 0);
  mallopt (M_TRIM_THRESHOLD, -1);
  /* This only grows the heap: no page of it is touched.  */
  void *room = malloc (size);
  if (room)
    prefer_huge_pages (room, size);
  free (room);
#else
  (void)size;
  (void)threads;
#endif
}

void *
large_table_new (size_t size)
{
  void *table = xcalloc (size, 1);
  prefer_huge_pages (table, size);
  return table;
}

void *
large_buffer_new (size_t size)
{
  void *buffer = xmalloc (size);
  prefer_huge_pages (buffer, size);
  return buffer;
}

static void
add_block (struct arena *arena, size_t needed)
{
  size_t size = arena->newest
                    ? min_u64 (4 * arena->newest->size, LARGEST_BLOCK_BYTES)
                    : FIRST_BLOCK_BYTES;
  size = max_u64 (size, needed);
  struct arena_block *block = large_buffer_new (sizeof *block + size);
  *block = (struct arena_block){ arena->newest, size };
  *arena = (struct arena){ block, (char *)(block + 1), size, arena->wards };
}

void *
arena_alloc (struct arena *arena, size_t size)
{
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->newest || size > arena->left)
    add_block (arena, size);
  void *piece = arena->next;
  arena->next += size;
  arena->left -= size;
  return piece;
}

void *
arena_copy (struct arena *arena, const void *data, size_t size)
{
  return size ? memcpy (arena_alloc (arena, size), data, size) : NULL;
}

char *
arena_text (struct arena *arena, const char *text, size_t length)
{
  char *copy = memcpy (arena_alloc (arena, length + 1), text, length);
  copy[length] = '\0';
  return copy;
}

char *
arena_format (struct arena *arena, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *text = text_vformat (format, arguments);
  va_end (arguments);
  char *copy = arena_text (arena, text, strlen (text));
  free (text);
  return copy;
}

void *
arena_adopt (struct arena *arena, void *memory)
{
  const struct arena_ward ward = { arena->wards, memory };
  arena->wards = arena_copy (arena, &ward, sizeof ward);
  return memory;
}

void
arena_free (struct arena *arena)
{
  for (const struct arena_ward *ward = arena->wards; ward; ward = ward->older)
    free (ward->memory);
  while (arena->newest)
    {
      struct arena_block *older = arena->newest->older;
      free (arena->newest);
      arena->newest = older;
    }
  *arena = (struct arena){ 0 };
}
