/* Bytes from a file or a pipe, through a buffer that does not grow with it. */

#ifndef GPROF2_PROFILE_PERF_STREAM_H
#define GPROF2_PROFILE_PERF_STREAM_H

#include "lib/diagnostics.h"

/* Enough for any record.  */
#define STREAM_WINDOW_BYTES ((size_t)1 << 16)

struct stream
{
  char *name; /* For messages.  */
  int descriptor;
  bool owns_descriptor;
  bool can_seek;
  int64_t modified; /* In seconds since the epoch; zero for a pipe.  */
  int failure;      /* The errno of a failed read, or zero.  */
  uint64_t offset;  /* Of the next byte.  */

  uint64_t origin; /* Where offset zero is in a file.  */
  uint8_t *buffer;
  size_t next, end; /* What is unread in BUFFER.  */
};

typedef VECTOR (uint8_t) byte_vector;

bool stream_open (struct stream *stream, const char *path,
                  struct error *error);

/* Read the bytes that were TAKEN from DESCRIPTOR, and then what is left.  */
void stream_adopt (struct stream *stream, int descriptor, struct bytes taken,
                   const char *name);

/* The next SIZE bytes, at most a window; fewer only at the end.  They last
   until the next peek or move.  */
struct bytes stream_peek (struct stream *stream, size_t size);

/* Move on by SIZE bytes, or return false if the input ends first.  */
bool stream_skip (struct stream *stream, uint64_t size);

/* Append the next SIZE bytes to COPY, or as many as there are.  */
void stream_copy (struct stream *stream, uint64_t size, byte_vector *copy);

/* Move to OFFSET, in a stream that can seek.  */
void stream_seek (struct stream *stream, uint64_t offset);

/* Set ERROR to "NAME: PROBLEM, at offset OFFSET", or to why a read failed,
   which is then the cause; and return false.  */
bool stream_refuse (const struct stream *stream, uint64_t offset,
                    const char *problem, struct error *error);

void stream_close (struct stream *stream);

#endif
