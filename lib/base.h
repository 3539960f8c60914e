/* What every file needs: fixed-width types, allocation and ids.  */

#ifndef LIB_BASE_H
#define LIB_BASE_H

#include "config.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* xmalloc and its relatives exit when memory runs out.  */
#include <libiberty.h>

/* Tables are arrays linked by 32-bit ids; this one names no entry.  */
#define NO_ID UINT32_MAX

/* A borrowed run of bytes.  */
struct bytes
{
  const uint8_t *data;
  size_t size;
};

static inline uint64_t
min_u64 (uint64_t a, uint64_t b)
{
  return a < b ? a : b;
}

static inline uint64_t
max_u64 (uint64_t a, uint64_t b)
{
  return a > b ? a : b;
}

/* The largest value of SIZE bytes, from one to eight.  */
static inline uint64_t
largest_in (unsigned size)
{
  return UINT64_MAX >> (64 - 8 * size);
}

#define CACHE_LINE_BYTES 64

/* Start loading what lies OFFSET after START.  That need not be in any object,
   so the sum is not one of pointers.  */
static inline void
prefetch_at (const void *start, size_t offset)
{
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  __builtin_prefetch ((const void *)((uintptr_t)start + offset));
}

/* Start loading the SIZE bytes at START, which need not be valid.  */
static inline void
prefetch_bytes (const void *start, size_t size)
{
  for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
    prefetch_at (start, offset);
}

/* Negative, zero or positive, as a comparator returns.  */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline bool
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static inline bool
ends_with (const char *text, const char *suffix)
{
  size_t length = strlen (text), part = strlen (suffix);
  return length >= part && strcmp (text + length - part, suffix) == 0;
}

static inline struct bytes
bytes_of_text (const char *text)
{
  return (struct bytes){ (const uint8_t *)text, strlen (text) };
}

static inline bool
bytes_start_with (struct bytes bytes, const char *prefix)
{
  return bytes.size >= strlen (prefix)
         && memcmp (bytes.data, prefix, strlen (prefix)) == 0;
}

static inline bool
bytes_equal (struct bytes a, struct bytes b)
{
  return a.size == b.size
         && (a.size == 0 || memcmp (a.data, b.data, a.size) == 0);
}

/* An array of COUNT ids, each NO_ID.  The caller frees it.  */
static inline uint32_t *
ids_new (size_t count)
{
  uint32_t *ids = XNEWVEC (uint32_t, count);
  memset (ids, 0xff, count * sizeof *ids);
  return ids;
}

/* An array of the ids 0 to COUNT - 1.  The caller frees it.  */
static inline uint32_t *
ids_in_order (size_t count)
{
  uint32_t *ids = XNEWVEC (uint32_t, count);
  for (size_t i = 0; i < count; i++)
    ids[i] = (uint32_t)i;
  return ids;
}

#endif
