/* Find the bounds of records, in the input and in its zstd stream.  */

#include "gprof2/profile/perf/records.h"

#include <safe-ctype.h>
#include <zstd.h>

#define UNPACKED_BYTES (4 * STREAM_WINDOW_BYTES)

/* Parse the header at the start of BYTES, and return the size that it gives.
   The body fails if it is not all there.  */
static size_t
parse (struct perf_record *record, struct bytes bytes, bool big_endian)
{
  struct cursor in = cursor_at (bytes, 0, big_endian);
  record->kind = cursor_u32 (&in);
  record->misc = cursor_u16 (&in);
  size_t size = cursor_u16 (&in);
  record->body = cursor_take (&in, size - PERF_RECORD_HEADER_BYTES);
  return size;
}

static enum record_outcome
refuse (const struct record_source *source, uint64_t offset,
        const char *problem, struct error *error)
{
  stream_refuse (&source->stream, offset, problem, error);
  return RECORD_REFUSED;
}

static bool
unpack (struct record_source *source)
{
  source->unpacked_end -= source->unpacked_next;
  memmove (source->unpacked, source->unpacked + source->unpacked_next,
           source->unpacked_end);
  source->unpacked_next = 0;
  ZSTD_inBuffer in = { source->packed.data, source->packed.size, 0 };
  ZSTD_outBuffer out
      = { source->unpacked, UNPACKED_BYTES, source->unpacked_end };
  if (ZSTD_isError (ZSTD_decompressStream (source->decoder, &out, &in)))
    return false;
  source->packed.data += in.pos;
  source->packed.size -= in.pos;
  source->unpacked_end = out.pos;
  source->may_unpack = in.pos < in.size || out.pos == out.size;
  return true;
}

/* A record may go on in the next compressed one.  */
static enum record_outcome
next_unpacked (struct record_source *source, struct perf_record *record,
               struct error *error)
{
  record->offset = source->packed_offset;
  for (;;)
    {
      struct bytes rest = { source->unpacked + source->unpacked_next,
                            source->unpacked_end - source->unpacked_next };
      size_t size = parse (record, rest, source->big_endian);
      if (!record->body.failed)
        {
          source->unpacked_next += size;
          return RECORD_FOUND;
        }
      if (rest.size >= PERF_RECORD_HEADER_BYTES
          && size < PERF_RECORD_HEADER_BYTES)
        return refuse (source, record->offset,
                       "is damaged: a compressed record is shorter than its "
                       "header",
                       error);
      if (!source->may_unpack)
        return RECORD_NONE_LEFT;
      if (!unpack (source))
        return refuse (source, record->offset,
                       "is damaged: zstd cannot unpack a compressed record",
                       error);
    }
}

static bool
start_unpacking (struct record_source *source, struct perf_record *record)
{
  struct cursor in = record->body;
  if (record->kind == RECORD_COMPRESSED2)
    {
      uint64_t size = cursor_uint (&in, 8);
      in = cursor_take (&in, size);
    }
  if (!source->decoder)
    {
      source->decoder = ZSTD_createDCtx ();
      if (!source->decoder)
        xmalloc_failed (ZSTD_DStreamOutSize ());
      source->unpacked = XNEWVEC (uint8_t, UNPACKED_BYTES);
    }
  source->packed = (struct bytes){ in.next, cursor_left (&in) };
  source->packed_offset = record->offset;
  source->may_unpack = true;
  return !in.failed;
}

static bool
is_text (struct bytes bytes)
{
  for (size_t i = 0; i < bytes.size; i++)
    if (!ISPRINT (bytes.data[i]) && !ISSPACE (bytes.data[i]))
      return false;
  return bytes.size > 0;
}

/* With 2>&1, perf's messages are in its stream.  No header reads as text.  */
static void
skip_messages (struct stream *stream)
{
  while (is_text (stream_peek (stream, PERF_RECORD_HEADER_BYTES)))
    {
      struct bytes text = stream_peek (stream, STREAM_WINDOW_BYTES);
      const uint8_t *end = memchr (text.data, '\n', text.size);
      text.size = end ? (size_t)(end + 1 - text.data) : text.size;
      if (!is_text (text))
        return;
      stream_skip (stream, text.size);
    }
}

static enum record_outcome
stop (struct record_source *source, bool is_cut, struct error *error)
{
  if (source->stream.failure)
    return refuse (source, source->stream.offset, "", error);
  source->is_cut |= is_cut || source->unpacked_next < source->unpacked_end;
  return RECORD_NONE_LEFT;
}

static enum record_outcome
next_plain (struct record_source *source, struct perf_record *record,
            struct error *error)
{
  struct stream *stream = &source->stream;
  bool is_open_ended = source->end == UINT64_MAX;
  if (is_open_ended)
    skip_messages (stream);
  if (stream->offset >= source->end)
    return stop (source, false, error);
  record->offset = stream->offset;
  struct bytes head = stream_peek (stream, PERF_RECORD_HEADER_BYTES);
  if (head.size < PERF_RECORD_HEADER_BYTES)
    return stop (source, head.size > 0 || !is_open_ended, error);
  size_t size = parse (record, head, source->big_endian);
  /* After a crash, the end of a file that was being written reads as zeros. */
  if (is_open_ended && size == 0 && record->kind == 0)
    return stop (source, true, error);
  if (size < PERF_RECORD_HEADER_BYTES)
    return refuse (source, record->offset,
                   "is damaged: a record is shorter than its header", error);
  if (size > source->end - stream->offset)
    return refuse (source, record->offset,
                   "is damaged: a record runs past the end of the data",
                   error);
  parse (record, stream_peek (stream, size), source->big_endian);
  if (record->body.failed)
    return stop (source, true, error);
  stream_skip (stream, size);
  return RECORD_FOUND;
}

/* The size of what follows RECORD without being counted in it.  */
static uint64_t
payload_of (struct perf_record *record)
{
  if (record->kind == RECORD_AUXTRACE)
    return cursor_uint (&record->body, 8);
  return ((uint64_t)cursor_u32 (&record->body) + 7) & ~(uint64_t)7;
}

enum record_outcome
record_source_next (struct record_source *source, struct perf_record *record,
                    struct error *error)
{
  for (;;)
    {
      enum record_outcome outcome = source->decoder
                                        ? next_unpacked (source, record, error)
                                        : RECORD_NONE_LEFT;
      if (outcome != RECORD_NONE_LEFT)
        return outcome;
      outcome = next_plain (source, record, error);
      if (outcome != RECORD_FOUND)
        return outcome;
      switch (record->kind)
        {
        case RECORD_COMPRESSED:
        case RECORD_COMPRESSED2:
          if (!start_unpacking (source, record))
            return refuse (source, record->offset,
                           "is damaged: a compressed record is shorter than "
                           "it says",
                           error);
          break;
        case RECORD_AUXTRACE:
        case RECORD_TRACING_DATA:
          if (!stream_skip (&source->stream, payload_of (record)))
            return stop (source, true, error);
          break;
        default:
          return RECORD_FOUND;
        }
    }
}

void
record_source_close (struct record_source *source)
{
  ZSTD_freeDCtx (source->decoder);
  free (source->unpacked);
  stream_close (&source->stream);
}
