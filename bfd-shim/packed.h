/* The contents of a section, which may be compressed.  Nothing here calls
   BFD, so a section can be unpacked on any thread.  Private to bfd-shim.  */

#ifndef BFD_SHIM_PACKED_H
#define BFD_SHIM_PACKED_H

#include "lib/arena.h"

enum packing
{
  PACKING_NONE,
  PACKING_ZLIB,
  PACKING_ZSTD
};

/* Zeroed, it is an absent section.  */
struct packed
{
  struct bytes bytes;
  enum packing packing; /* Of BYTES.  */
  uint64_t plain_size;  /* As the header claims, while it is packed.  */
  bool is_mapped;       /* BYTES are in a mapped file.  */
  struct arena memory;
};

/* The plain contents, which last until packed_free.  They are empty if the
   compressed data is damaged.  Only the first call does any work.  */
struct bytes packed_contents (struct packed *packed);

void packed_free (struct packed *packed);

/* The xz stream PACKED, unpacked into ARENA; empty if it is damaged.  */
struct bytes unpack_xz (struct bytes packed, struct arena *arena);

/* Say that BYTES of a mapped file will not be read again soon, so that they
   stop counting as this process's memory.  */
void release_mapped_bytes (struct bytes bytes);

#endif
