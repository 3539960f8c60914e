/* The numbers that the reader and the writer share.  docs/formats.md
   describes the layouts.  */

#ifndef GPROF2_PROFILE_GMON_FORMATS_H
#define GPROF2_PROFILE_GMON_FORMATS_H

#define TAGGED_MAGIC "gmon"
#define TAGGED_MAGIC_BYTES 4
#define TAGGED_VERSION 1
#define LIBRARY_VERSION 0x1ffff
#define BSD44_VERSION 0x51879
#define SPARE_BYTES 12
#define BIN_BYTES 2

enum
{
  TAG_HISTOGRAM,
  TAG_ARC,
  TAG_BLOCKS
};

/* The size of a BSD header, which its byte count includes.  */
static inline unsigned
bsd_header_bytes (unsigned address_bytes, bool is_bsd44)
{
  return 2 * address_bytes + 4 + (is_bsd44 ? 4 + 4 + SPARE_BYTES : 0);
}

#endif
