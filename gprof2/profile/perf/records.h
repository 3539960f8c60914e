/* Cut a stream into records, and unpack those that are compressed.  */

#ifndef GPROF2_PROFILE_PERF_RECORDS_H
#define GPROF2_PROFILE_PERF_RECORDS_H

#include "gprof2/profile/perf/format.h"
#include "gprof2/profile/perf/stream.h"
#include "lib/cursor.h"

struct perf_record
{
  uint32_t kind;
  uint16_t misc;
  struct cursor body; /* What follows its header.  */
  uint64_t offset;    /* Its own, or that of the record it was packed in.  */
};

/* Set the first three; the rest starts zeroed.  */
struct record_source
{
  struct stream stream;
  bool big_endian;
  uint64_t end; /* Of the records, or UINT64_MAX if only the input's end is. */
  bool is_cut;  /* The input ended too soon.  */

  /* All compressed records are parts of one stream.  */
  struct ZSTD_DCtx_s *decoder;
  struct bytes packed; /* What is left of the latest one.  */
  uint64_t packed_offset;
  bool may_unpack; /* PACKED or the decoder holds more.  */
  uint8_t *unpacked;
  size_t unpacked_next, unpacked_end;
};

enum record_outcome
{
  RECORD_FOUND,
  RECORD_NONE_LEFT,
  RECORD_REFUSED
};

/* The next record, which lasts until the next call.  */
enum record_outcome record_source_next (struct record_source *source,
                                        struct perf_record *record,
                                        struct error *error);

void record_source_close (struct record_source *source);

#endif
