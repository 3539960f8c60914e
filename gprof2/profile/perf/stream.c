/* Read with a buffer.  A mapping would count the whole file as memory.  */

#include "gprof2/profile/perf/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_BYTES (4 * STREAM_WINDOW_BYTES)

void
stream_adopt (struct stream *stream, int descriptor, struct bytes taken,
              const char *name)
{
  *stream = (struct stream){ .name = xstrdup (name),
                             .descriptor = descriptor,
                             .buffer = XNEWVEC (uint8_t, BUFFER_BYTES),
                             .end = taken.size };
  if (taken.size > 0)
    memcpy (stream->buffer, taken.data, taken.size);
  struct stat status;
  if (fstat (descriptor, &status) == 0 && S_ISREG (status.st_mode))
    {
      stream->can_seek = true;
      stream->modified = status.st_mtime;
      stream->origin = (uint64_t)lseek (descriptor, 0, SEEK_CUR) - taken.size;
    }
}

bool
stream_open (struct stream *stream, const char *path, struct error *error)
{
  *stream = (struct stream){ 0 };
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return error_set (error, "%s: cannot open the recording: %s", path,
                      strerror (errno));
  stream_adopt (stream, descriptor, (struct bytes){ 0 }, path);
  stream->owns_descriptor = true;
  return true;
}

static void
fill (struct stream *stream, size_t size)
{
  memmove (stream->buffer, stream->buffer + stream->next,
           stream->end - stream->next);
  stream->end -= stream->next;
  stream->next = 0;
  while (stream->end < size && !stream->failure)
    {
      ssize_t got = read (stream->descriptor, stream->buffer + stream->end,
                          BUFFER_BYTES - stream->end);
      if (got == 0)
        break;
      if (got > 0)
        stream->end += (size_t)got;
      else if (errno != EINTR)
        stream->failure = errno;
    }
}

struct bytes
stream_peek (struct stream *stream, size_t size)
{
  if (stream->end - stream->next < size)
    fill (stream, size);
  return (struct bytes){ stream->buffer + stream->next,
                         min_u64 (size, stream->end - stream->next) };
}

/* Return how many of SIZE bytes there were.  COPY may be NULL.  */
static uint64_t
pass (struct stream *stream, uint64_t size, byte_vector *copy)
{
  uint64_t passed = 0;
  while (passed < size)
    {
      struct bytes part
          = stream_peek (stream, min_u64 (size - passed, STREAM_WINDOW_BYTES));
      if (part.size == 0)
        break;
      if (copy)
        VECTOR_EXTEND (copy, part.data, part.size);
      stream->next += part.size;
      stream->offset += part.size;
      passed += part.size;
    }
  return passed;
}

bool
stream_skip (struct stream *stream, uint64_t size)
{
  return pass (stream, size, NULL) == size;
}

void
stream_copy (struct stream *stream, uint64_t size, byte_vector *copy)
{
  pass (stream, size, copy);
}

/* An offset that no file can have is past the end.  */
void
stream_seek (struct stream *stream, uint64_t offset)
{
  stream->offset = offset;
  stream->next = 0;
  stream->end = 0;
  if (offset > (uint64_t)INT64_MAX - stream->origin
      || lseek (stream->descriptor, (off_t)(stream->origin + offset), SEEK_SET)
             < 0)
    lseek (stream->descriptor, 0, SEEK_END);
}

bool
stream_refuse (const struct stream *stream, uint64_t offset,
               const char *problem, struct error *error)
{
  if (stream->failure)
    return error_set (error, "%s: cannot be read, at offset %" PRIu64 ": %s",
                      stream->name, offset, strerror (stream->failure));
  return error_set (error, "%s: %s, at offset %" PRIu64, stream->name, problem,
                    offset);
}

void
stream_close (struct stream *stream)
{
  if (stream->owns_descriptor)
    close (stream->descriptor);
  free (stream->buffer);
  free (stream->name);
  *stream = (struct stream){ 0 };
}
