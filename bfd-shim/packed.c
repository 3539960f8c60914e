/* Unpack compressed sections.  */

#include "bfd-shim/packed.h"

#include "lib/vector.h"

#include <libdeflate.h>
#include <lzma.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

/* The most that deflate can shrink anything.  The other methods can do better,
   but not with debug data, so a larger claim is damage.  */
#define BEST_RATIO 1032

/* Twice what xz -9 needs.  */
#define MOST_XZ_MEMORY ((uint64_t)130 << 20)
#define XZ_BYTES_AT_ONCE ((size_t)64 << 10)

/* A linker may have joined several streams.  */
static bool
inflate_streams (struct bytes in, uint8_t *out, size_t size)
{
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor ();
  if (!inflater)
    xmalloc_failed (size);
  for (size_t taken, made;
       size > 0
       && libdeflate_zlib_decompress_ex (inflater, in.data, in.size, out, size,
                                         &taken, &made)
              == LIBDEFLATE_SUCCESS;
       out += made, size -= made)
    in = (struct bytes){ in.data + taken, in.size - taken };
  libdeflate_free_decompressor (inflater);
  return size == 0;
}

static struct bytes
unpack (struct packed *packed)
{
  struct bytes in = packed->bytes;
  if (packed->plain_size / BEST_RATIO > in.size
      || packed->plain_size > SIZE_MAX / 2)
    return (struct bytes){ 0 };
  size_t size = (size_t)packed->plain_size;
  uint8_t *out = arena_alloc (&packed->memory, size);
  bool ok = packed->packing == PACKING_ZLIB
                ? inflate_streams (in, out, size)
                : ZSTD_decompress (out, size, in.data, in.size) == size;
  if (packed->is_mapped)
    release_mapped_bytes (in);
  return ok ? (struct bytes){ out, size } : (struct bytes){ 0 };
}

struct bytes
packed_contents (struct packed *packed)
{
  if (packed->packing != PACKING_NONE)
    {
      packed->bytes = unpack (packed);
      packed->packing = PACKING_NONE;
      packed->is_mapped = false;
    }
  return packed->bytes;
}

void
packed_free (struct packed *packed)
{
  arena_free (&packed->memory);
  *packed = (struct packed){ 0 };
}

struct bytes
unpack_xz (struct bytes packed, struct arena *arena)
{
  lzma_stream stream = { .next_in = packed.data, .avail_in = packed.size };
  VECTOR (uint8_t) plain = { 0 };
  lzma_ret status = packed.size == 0
                        ? LZMA_DATA_ERROR
                        : lzma_stream_decoder (&stream, MOST_XZ_MEMORY, 0);
  while (status == LZMA_OK && plain.count / BEST_RATIO <= packed.size)
    {
      VECTOR_RESERVE (&plain, XZ_BYTES_AT_ONCE);
      stream.next_out = plain.items + plain.count;
      stream.avail_out = XZ_BYTES_AT_ONCE;
      status = lzma_code (&stream, LZMA_FINISH);
      plain.count = stream.total_out;
    }
  lzma_end (&stream);
  if (status != LZMA_STREAM_END)
    plain.count = 0;
  struct bytes result = { ARENA_COPY_VECTOR (arena, &plain), plain.count };
  free (plain.items);
  return result;
}

void
release_mapped_bytes (struct bytes bytes)
{
  size_t page = (size_t)sysconf (_SC_PAGESIZE);
  size_t before = -(uintptr_t)bytes.data & (page - 1);
  if (bytes.size >= before + page)
    madvise ((void *)(bytes.data + before),
             (bytes.size - before) & ~(page - 1), MADV_DONTNEED);
}
