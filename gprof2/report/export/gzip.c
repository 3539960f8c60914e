/* Compress with libdeflate.  */

#include "gprof2/report/export/gzip.h"

#include <libdeflate.h>

#define FASTEST_LEVEL 1

void
write_gzipped (struct writer *out, struct bytes data)
{
  struct libdeflate_compressor *compressor
      = libdeflate_alloc_compressor (FASTEST_LEVEL);
  if (!compressor)
    xmalloc_failed (data.size);
  size_t room = libdeflate_gzip_compress_bound (compressor, data.size);
  uint8_t *packed = XNEWVEC (uint8_t, room);
  write_bytes (out, packed,
               libdeflate_gzip_compress (compressor, data.data, data.size,
                                         packed, room));
  free (packed);
  libdeflate_free_compressor (compressor);
}
