/* Deflate pieces side by side.  Each ends on a byte boundary, so that they
   join into one stream.  */

#include "gprof2/report/export/gzip.h"

#include "lib/parallel.h"

#define ZLIB_CONST
#include <zlib.h>

#define PIECE_BYTES ((size_t)256 << 10)
#define FLUSH_BYTES 16 /* What a flush may add to zlib's bound.  */
#define MEMORY_LEVEL 8

struct piece
{
  struct bytes plain;
  bool is_last;
  uint8_t *packed;
  size_t packed_size;
  uLong checksum;
};

static void
deflate_piece (void *context, unsigned worker, size_t task)
{
  struct piece *piece = (struct piece *)context + task;
  z_stream stream
      = { .next_in = piece->plain.data, .avail_in = (uInt)piece->plain.size };
  if (deflateInit2 (&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS,
                    MEMORY_LEVEL, Z_DEFAULT_STRATEGY)
      != Z_OK)
    xmalloc_failed (PIECE_BYTES);
  stream.avail_out
      = (uInt)deflateBound (&stream, stream.avail_in) + FLUSH_BYTES;
  stream.next_out = piece->packed = XNEWVEC (uint8_t, stream.avail_out);
  deflate (&stream, piece->is_last ? Z_FINISH : Z_SYNC_FLUSH);
  piece->packed_size = stream.total_out;
  piece->checksum = crc32 (0, piece->plain.data, (uInt)piece->plain.size);
  deflateEnd (&stream);
  (void)worker;
}

static void
write_little_32 (struct writer *out, uint64_t value)
{
  for (int shift = 0; shift < 32; shift += 8)
    write_char (out, (char)(value >> shift));
}

void
write_gzipped (struct writer *out, struct bytes data, unsigned jobs)
{
  /* Deflated; no name and no time; from an unknown system.  */
  static const uint8_t header[] = { 0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff };
  size_t count = data.size / PIECE_BYTES + 1;
  struct piece *pieces = XNEWVEC (struct piece, count);
  uLong checksum = 0;
  for (size_t i = 0; i < count; i++)
    pieces[i] = (struct piece){
      .plain = { data.data + i * PIECE_BYTES,
                 min_u64 (PIECE_BYTES, data.size - i * PIECE_BYTES) },
      .is_last = i + 1 == count
    };
  parallel_run (parallel_jobs_for (jobs, count, 1), count, deflate_piece,
                pieces);
  write_bytes (out, header, sizeof header);
  for (size_t i = 0; i < count; i++)
    {
      write_bytes (out, pieces[i].packed, pieces[i].packed_size);
      checksum = crc32_combine (checksum, pieces[i].checksum,
                                (z_off_t)pieces[i].plain.size);
      free (pieces[i].packed);
    }
  write_little_32 (out, checksum);
  write_little_32 (out, data.size);
  free (pieces);
}
