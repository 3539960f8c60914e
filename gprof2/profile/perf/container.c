/* Find the attrs, the data and the features, without a seek if need be.  */

#include "gprof2/profile/perf/container.h"

/* For each side of the data.  Those of perf take well under a megabyte.  */
#define MOST_SECTION_BYTES ((uint64_t)256 << 20)

static struct file_section
read_section (struct cursor *in)
{
  struct file_section section = { .offset = cursor_uint (in, 8) };
  section.size = cursor_uint (in, 8);
  return section;
}

/* The cursor fails if SECTION is not all there.  */
static struct cursor
section_cursor (const struct container *container, struct file_section section,
                bool big_endian)
{
  uint64_t data_end = container->data.offset + container->data.size;
  bool is_after = section.size > 0 && section.offset >= data_end;
  const byte_vector *side = is_after ? &container->after : &container->before;
  struct cursor in = cursor_at (
      (struct bytes){ side->items, side->count },
      section.size > 0 ? section.offset - (is_after ? data_end : 0) : 0,
      big_endian);
  return cursor_take (&in, section.size);
}

/* The bits are an array of longs, whose size the file does not give.  That
   matters if they are big-endian; the host's name is always among them.  */
static void
read_feature_bits (struct container *container, struct cursor in)
{
  uint64_t *words = container->features;
  for (size_t i = 0; i < ARRAY_SIZE (container->features); i++)
    words[i] = cursor_uint (&in, 8);
  if (in.big_endian && !(words[0] >> FEATURE_HOST_NAME & 1)
      && (words[0] >> (32 + FEATURE_HOST_NAME) & 1))
    for (size_t i = 0; i < ARRAY_SIZE (container->features); i++)
      words[i] = words[i] << 32 | words[i] >> 32;
}

static void
read_features (struct container *container, bool big_endian,
               struct facts *facts)
{
  struct cursor table = cursor_at (
      (struct bytes){ container->after.items, container->after.count }, 0,
      big_endian);
  for (unsigned bit = 0; bit < PERF_FEATURE_BITS; bit++)
    if (container->features[bit / 64] >> bit % 64 & 1)
      {
        struct cursor in
            = section_cursor (container, read_section (&table), big_endian);
        if (table.failed || in.failed)
          container->lacks_features = true;
        else
          facts_add_feature (facts, bit, in);
      }
}

/* Return what is wrong, or NULL.  */
static const char *
read_attrs (const struct container *container, struct file_section section,
            uint64_t entry_bytes, const struct record_source *source,
            struct attrs *attrs)
{
  struct cursor table
      = section_cursor (container, section, source->big_endian);
  if (table.failed && !source->stream.can_seek
      && section.offset > container->data.offset)
    return "cannot come through a pipe, so name the file: it describes its "
           "events after its samples";
  if (table.failed || section.size == 0
      || entry_bytes < PERF_FIRST_ATTR_BYTES + PERF_SECTION_BYTES
      || section.size % entry_bytes != 0)
    return "is damaged or cut short: the table of its events is missing";
  if (section.size / entry_bytes > MOST_ATTRS)
    return TOO_MANY_ATTRS;
  uint64_t room = container->before.count + container->after.count;
  while (!cursor_at_end (&table))
    {
      struct cursor attr
          = cursor_take (&table, entry_bytes - PERF_SECTION_BYTES);
      struct cursor ids = section_cursor (container, read_section (&table),
                                          source->big_endian);
      if (ids.failed || cursor_left (&ids) > room)
        return "is damaged or cut short: the ids of an event are missing";
      room -= cursor_left (&ids);
      attrs_add (attrs, attr, ids);
    }
  return NULL;
}

/* IN is the header, after its magic and its size.  */
static bool
open_file (struct container *container, struct cursor in,
           struct record_source *source, struct facts *facts,
           struct error *error)
{
  struct stream *stream = &source->stream;
  uint64_t entry_bytes = cursor_uint (&in, 8);
  struct file_section attrs = read_section (&in), data = read_section (&in);
  cursor_skip (&in, PERF_SECTION_BYTES); /* Names that perf no longer uses.  */
  read_feature_bits (container, in);
  if (data.offset < PERF_FILE_HEADER_BYTES || data.offset > MOST_SECTION_BYTES
      || data.size > INT64_MAX)
    return stream_refuse (
        stream, 0, "is damaged: its header puts the data out of reach", error);
  container->data = data;
  container->is_unfinished = data.size == 0;
  container->has_features_left = data.size > 0 && !stream->can_seek;
  source->end = data.size > 0 ? data.offset + data.size : UINT64_MAX;
  stream_copy (stream, data.offset, &container->before);
  if (data.size > 0 && stream->can_seek)
    {
      stream_seek (stream, source->end);
      stream_copy (stream, MOST_SECTION_BYTES, &container->after);
      stream_seek (stream, data.offset);
    }
  const char *problem
      = read_attrs (container, attrs, entry_bytes, source, &facts->attrs);
  if (problem)
    return stream_refuse (stream, attrs.offset, problem, error);
  if (data.size > 0 && stream->can_seek)
    read_features (container, source->big_endian, facts);
  return true;
}

bool
container_open (struct container *container, struct record_source *source,
                struct facts *facts, struct error *error)
{
  struct stream *stream = &source->stream;
  struct bytes header = stream_peek (stream, PERF_PIPE_HEADER_BYTES);
  if (bytes_start_with (header, "PERFFILE"))
    return error_set (error,
                      "%s: is in the format of perf 3.3 and earlier, which "
                      "gprof2 does not read",
                      stream->name);
  source->big_endian = bytes_start_with (header, "2ELIFREP");
  source->end = UINT64_MAX;
  struct cursor in = cursor_at (header, 0, source->big_endian);
  if (cursor_uint (&in, 8) != PERF_FILE_MAGIC)
    return stream_refuse (stream, 0, "has no magic number of perf's", error);
  uint64_t size = cursor_uint (&in, 8);
  if (size == PERF_PIPE_HEADER_BYTES)
    return stream_skip (stream, size);
  if (!in.failed && size < PERF_FILE_HEADER_BYTES)
    return stream_refuse (
        stream, 8, "is damaged: no perf writes a header of this size", error);
  header = stream_peek (stream, PERF_FILE_HEADER_BYTES);
  if (header.size < PERF_FILE_HEADER_BYTES)
    return stream_refuse (stream, header.size, "is cut short in its header",
                          error);
  return open_file (
      container,
      cursor_at (header, PERF_PIPE_HEADER_BYTES, source->big_endian), source,
      facts, error);
}

void
container_finish (struct container *container, struct record_source *source,
                  struct facts *facts)
{
  if (!container->has_features_left || source->is_cut)
    return;
  stream_copy (&source->stream, MOST_SECTION_BYTES, &container->after);
  read_features (container, source->big_endian, facts);
}

void
container_free (struct container *container)
{
  free (container->before.items);
  free (container->after.items);
}
