/* Read profile files: tagged, BSD, and glibc's for shared libraries.  */

#include "gprof2/profile/gmon/profile.h"

#include "gprof2/profile/gmon/formats.h"
#include "lib/cursor.h"
#include "lib/file.h"
#include "lib/string_pool.h"

#include <errno.h>

/* Each release of OpenOCD stops at some multiple of this.  */
#define OPENOCD_BIN_LIMIT 65536

#define UNFINISHED                                                            \
  "the file is truncated or corrupt; did the program exit normally, with "    \
  "room on the disk?"

struct reader
{
  struct profile *profile;
  struct profile_file file;
  struct profile_layout layout;
  struct bytes bytes;
  struct cursor in;
  size_t record; /* The offset of the record being read.  */
  struct error *error;
  uint64_t last_shape; /* Of the histogram before, hashed.  */
  size_t last_full_bins;
  bool is_capture; /* It has the shape of what OpenOCD writes.  */
};

static void
start_record (struct reader *reader)
{
  reader->record = reader->bytes.size - cursor_left (&reader->in);
}

static bool
check_whole (const struct reader *reader, const char *what)
{
  return !reader->in.failed
         || error_set (reader->error,
                       "%s: ends at offset %zu, inside the %s at offset "
                       "%zu: " UNFINISHED,
                       reader->file.path, reader->bytes.size, what,
                       reader->record);
}

static bool
check_count (const struct reader *reader, uint64_t count, unsigned size,
             const char *what)
{
  return count <= cursor_left (&reader->in) / size
         || error_set (reader->error,
                       "%s: the record at offset %zu claims %" PRIu64
                       " %s, but the file ends at offset %zu: " UNFINISHED,
                       reader->file.path, reader->record, count, what,
                       reader->bytes.size);
}

static uint64_t
read_address (struct reader *reader)
{
  return reader->is_capture
             ? reader->layout.upper_half | cursor_u32 (&reader->in)
             : cursor_uint (&reader->in, reader->layout.address_bytes);
}

/* Nearly all bins are empty, so they are tested a word at a time.  */
static void
collect_bins (struct cursor in, bin_vector *bins)
{
  for (uint64_t index = 0; !cursor_at_end (&in);)
    {
      index += cursor_skip_zero_words (&in) / BIN_BYTES;
      VECTOR_RESERVE (bins, sizeof (uint64_t) / BIN_BYTES);
      for (size_t i = 0;
           i < sizeof (uint64_t) / BIN_BYTES && !cursor_at_end (&in); i++)
        {
          struct bin bin = { index++, cursor_u16 (&in) };
          bins->items[bins->count] = bin;
          bins->count += bin.count > 0;
        }
    }
}

/* In a sum, the next record continues each full bin.  */
static void
sketch_bins (struct reader *reader, const struct histogram *histogram)
{
  struct profile_file *file = &reader->file;
  uint64_t shape = hash_mix (hashed_text_of (histogram->dimension.name).hash,
                             histogram->low);
  size_t full_bins = 0;
  for (size_t i = 0; i < histogram->bins.count; i++)
    {
      struct bin bin = histogram->bins.items[i];
      file->sketch.buckets[hash_mix (shape, bin.index) % SKETCH_BUCKETS]
          += (uint32_t)bin.count;
      file->sketch.samples += bin.count;
      full_bins += bin.count == UINT16_MAX;
    }
  if (shape == reader->last_shape)
    file->full_bins -= reader->last_full_bins;
  file->full_bins += full_bins;
  reader->last_shape = shape;
  reader->last_full_bins = full_bins;
}

/* Whether BINS, of a big-endian target, are little-endian.  OpenOCD makes one
   for every two bytes, up to a power of two.  Small counts are the usual ones,
   so the right order gives the lesser sum.  */
static bool
has_swapped_bins (const struct histogram *histogram, struct cursor bins)
{
  uint64_t count = histogram->bin_count, as_read = 0, swapped = 0,
           most = (histogram->high - histogram->low) / 2;
  if (count > most || (count < most && count % OPENOCD_BIN_LIMIT != 0))
    return false;
  while (!cursor_at_end (&bins))
    {
      uint64_t first = cursor_u8 (&bins), second = cursor_u8 (&bins);
      as_read += first << 8 | second;
      swapped += second << 8 | first;
    }
  return swapped < as_read;
}

static bool
read_bins (struct reader *reader, struct histogram histogram)
{
  if (!check_count (reader, histogram.bin_count, BIN_BYTES, "histogram bins"))
    return false;
  if (histogram.high < histogram.low)
    return error_set (reader->error,
                      "%s: the histogram at offset %zu ends below its start: "
                      "the file is corrupt",
                      reader->file.path, reader->record);
  struct cursor bins
      = cursor_take (&reader->in, (uint64_t)histogram.bin_count * BIN_BYTES);
  if (reader->is_capture && bins.big_endian
      && has_swapped_bins (&histogram, bins))
    {
      reader->file.has_misread_bins = reader->layout.keeps_swapped_bins;
      bins.big_endian = reader->layout.keeps_swapped_bins;
    }
  collect_bins (bins, &histogram.bins);
  histogram.path = reader->file.path;
  sketch_bins (reader, &histogram);
  profile_add_histogram (reader->profile, histogram);
  return true;
}

static bool
read_histogram (struct reader *reader)
{
  struct histogram histogram
      = { .precedes_arcs
          = !reader->profile->has_arcs && !reader->profile->has_blocks };
  histogram.low = read_address (reader);
  histogram.high = read_address (reader);
  histogram.bin_count = cursor_u32 (&reader->in);
  histogram.rate = cursor_u32 (&reader->in);
  for (int i = 0; i < DIMENSION_NAME_BYTES; i++)
    histogram.dimension.name[i] = (char)cursor_u8 (&reader->in);
  histogram.dimension.abbreviation = (char)cursor_u8 (&reader->in);
  reader->file.histogram_records++;
  return check_whole (reader, "histogram header")
         && read_bins (reader, histogram);
}

static struct arc
read_arc (struct reader *reader, unsigned count_bytes)
{
  struct arc arc;
  arc.from = read_address (reader);
  arc.to = read_address (reader);
  arc.count = cursor_uint (&reader->in, count_bytes);
  return arc;
}

static bool
add_arc (struct reader *reader, struct arc arc)
{
  if (!check_whole (reader, "call arc"))
    return false;
  profile_add_arc (reader->profile, arc);
  reader->profile->has_arcs = true;
  reader->file.arc_records++;
  reader->file.sketch.calls
      += hash_mix (hash_mix (hash_mix (0, arc.from), arc.to), arc.count);
  return true;
}

/* Version 0 put the count first, and added names and a line.  */
static struct block
read_block (struct reader *reader)
{
  uint64_t first = read_address (reader);
  uint64_t second = read_address (reader);
  if (reader->file.version > 0)
    return (struct block){ first, second };
  cursor_string (&reader->in);
  cursor_string (&reader->in);
  cursor_skip (&reader->in, 4);
  return (struct block){ second, first };
}

static bool
read_blocks (struct reader *reader)
{
  uint32_t count = cursor_u32 (&reader->in);
  if (reader->file.version == 0)
    cursor_string (&reader->in);
  if (!check_count (reader, count, 2 * reader->layout.address_bytes,
                    "basic blocks"))
    return false;
  for (; count > 0 && !reader->in.failed; count--)
    profile_add_block (reader->profile, read_block (reader));
  reader->profile->has_blocks = true;
  reader->file.block_records++;
  return check_whole (reader, "basic-block record");
}

static bool
fail_tag (const struct reader *reader, uint32_t tag)
{
  return error_set (reader->error,
                    "%s: unknown record tag %" PRIu32
                    " at offset %zu: the file is corrupt",
                    reader->file.path, tag, reader->record);
}

static bool
read_tagged_records (struct reader *reader)
{
  bool ok = true;
  while (ok && !cursor_at_end (&reader->in))
    {
      start_record (reader);
      uint8_t tag = cursor_u8 (&reader->in);
      ok = tag == TAG_HISTOGRAM ? read_histogram (reader)
           : tag == TAG_ARC     ? add_arc (reader, read_arc (reader, 4))
           : tag == TAG_BLOCKS  ? read_blocks (reader)
                                : fail_tag (reader, tag);
    }
  return ok;
}

static bool
expect_wide_tag (struct reader *reader, uint32_t expected)
{
  start_record (reader);
  uint32_t tag = cursor_u32 (&reader->in);
  return check_whole (reader, "record")
         && (tag == expected || fail_tag (reader, tag));
}

/* Arcs count from the histogram's start, where no code is, and a caller
   outside the library is zero.  Unused room follows; once glibc will take no
   more arcs, it goes on counting them.  */
static bool
read_library_records (struct reader *reader)
{
  if (!expect_wide_tag (reader, TAG_HISTOGRAM))
    return false;
  struct cursor header = reader->in;
  uint64_t low = cursor_uint (&header, reader->layout.address_bytes);
  if (!read_histogram (reader) || !expect_wide_tag (reader, TAG_ARC))
    return false;
  uint32_t count = cursor_u32 (&reader->in);
  if (!check_whole (reader, "arc table"))
    return false;
  uint64_t mask = largest_in (reader->layout.address_bytes);
  for (; count > 0 && !reader->file.has_full_arc_table; count--)
    {
      start_record (reader);
      struct arc arc = read_arc (reader, 4);
      if (arc.to == 0 && !reader->in.failed)
        reader->file.has_full_arc_table = true;
      else if (!add_arc (reader,
                         (struct arc){ arc.from ? (low + arc.from) & mask : 0,
                                       (low + arc.to) & mask, arc.count }))
        return false;
    }
  reader->profile->has_arcs = reader->profile->has_library_file = true;
  return true;
}

/* Whether IN holds one histogram of seconds with 32-bit addresses, and no
   more.  That is what OpenOCD writes, for a 64-bit target too.  */
static bool
holds_capture (struct cursor in)
{
  uint8_t tag = cursor_u8 (&in);
  cursor_skip (&in, 2 * sizeof (uint32_t));
  uint64_t bin_count = cursor_u32 (&in);
  cursor_skip (&in, sizeof (uint32_t));
  struct cursor dimension = cursor_take (&in, DIMENSION_NAME_BYTES + 1);
  return !in.failed && tag == TAG_HISTOGRAM
         && cursor_left (&in) == bin_count * BIN_BYTES
         && memcmp (dimension.next, "seconds", sizeof "seconds") == 0;
}

static bool
read_tagged (struct reader *reader)
{
  cursor_skip (&reader->in, TAGGED_MAGIC_BYTES);
  uint32_t version = reader->file.version = cursor_u32 (&reader->in);
  cursor_skip (&reader->in, SPARE_BYTES);
  if (!check_whole (reader, "header"))
    return false;
  if (version == LIBRARY_VERSION)
    return read_library_records (reader);
  reader->is_capture = holds_capture (reader->in);
  if (version <= TAGGED_VERSION)
    return read_tagged_records (reader);
  return error_set (reader->error,
                    "%s: has the unknown profile version %" PRIu32,
                    reader->file.path, version);
}

static bool
fail_format (const struct reader *reader)
{
  return error_set (reader->error,
                    "%s: is not a profile, or is a truncated one (it ends at "
                    "offset %zu); name the gmon.out that the program wrote",
                    reader->file.path, reader->bytes.size);
}

static void
compare_with_first (struct profile *profile, const struct histogram *histogram)
{
  if (profile->histograms.count == 0)
    return;
  const struct histogram *first = profile->histograms.items;
  profile->has_unlike_bsd_file |= first->low != histogram->low
                                  || first->high != histogram->high
                                  || first->rate != histogram->rate;
}

static bool
read_bsd (struct reader *reader, enum profile_format format)
{
  struct histogram histogram
      = { .rate = DEFAULT_RATE, .dimension = { "seconds", 's' } };
  histogram.low = read_address (reader);
  histogram.high = read_address (reader);
  uint32_t size = cursor_u32 (&reader->in);
  struct cursor rest = reader->in;
  bool is_bsd44 = cursor_u32 (&rest) == BSD44_VERSION;
  if (is_bsd44)
    {
      histogram.rate = cursor_u32 (&rest);
      cursor_skip (&rest, SPARE_BYTES);
      reader->in = rest;
    }
  else if (format == FORMAT_BSD44)
    return error_set (reader->error,
                      "%s: is not in the 4.4BSD format; leave out -O",
                      reader->file.path);

  unsigned header = bsd_header_bytes (reader->layout.address_bytes, is_bsd44);
  if (!is_bsd44
      && (reader->in.failed || size < header || size > reader->bytes.size
          || histogram.high < histogram.low))
    return fail_format (reader);
  if (!check_whole (reader, "header"))
    return false;
  histogram.bin_count = (size - header) / BIN_BYTES;
  compare_with_first (reader->profile, &histogram);
  if (!read_bins (reader, histogram))
    return false;
  reader->file.histogram_records = histogram.bin_count > 0;
  reader->profile->has_arcs = true;
  bool ok = true;
  while (ok && !cursor_at_end (&reader->in))
    {
      start_record (reader);
      struct arc arc = read_arc (reader, reader->layout.address_bytes);
      if (reader->layout.has_32_bit_long)
        arc.count = (uint32_t)arc.count;
      ok = add_arc (reader, arc);
    }
  return ok;
}

static bool
parse (struct profile *profile, const char *path, struct bytes bytes,
       struct profile_layout layout, enum profile_format format,
       struct error *error)
{
  struct reader reader = { .profile = profile,
                           .file = { .path = path },
                           .layout = layout,
                           .bytes = bytes,
                           .in = cursor_at (bytes, 0, layout.big_endian),
                           .error = error };
  bool has_magic = bytes_start_with (bytes, TAGGED_MAGIC);
  if (format != FORMAT_AUTO && has_magic != (format == FORMAT_TAGGED))
    return error_set (error, "%s: is not in the %s format; leave out -O", path,
                      format == FORMAT_TAGGED ? "tagged (magic)" : "BSD");
  if (!(has_magic ? read_tagged (&reader) : read_bsd (&reader, format)))
    return false;
  VECTOR_APPEND (&profile->files, reader.file);
  return true;
}

/* If BYTES make sense for another target, replace ERROR to say so.  */
static void
blame_other_target (const char *path, struct bytes bytes,
                    struct profile_layout own, enum profile_format format,
                    struct error *error)
{
  for (unsigned change = 1; change < 4; change++)
    {
      struct profile_layout other
          = { .address_bytes
              = change & 1 ? 12 - own.address_bytes : own.address_bytes,
              .big_endian = change & 2 ? !own.big_endian : own.big_endian };
      struct profile trial = { 0 };
      struct error ignored = { 0 };
      bool fits = parse (&trial, path, bytes, other, format, &ignored);
      /* One cut record can pass for a whole, narrower one.  */
      fits = fits
             && (change & 2 || trial.arcs.count > 1
                 || (trial.histograms.count > 0
                     && trial.histograms.items[0].bin_count > 0));
      profile_free (&trial);
      error_free (&ignored);
      if (fits)
        {
          error_set (error,
                     "%s: is a %u-bit %s-endian profile, but the program is "
                     "%u-bit %s-endian; name the program that wrote it",
                     path, 8 * other.address_bytes,
                     other.big_endian ? "big" : "little",
                     8 * own.address_bytes, own.big_endian ? "big" : "little");
          return;
        }
    }
}

bool
profile_parse (struct profile *profile, const char *path, struct bytes bytes,
               struct profile_layout layout, enum profile_format format,
               struct error *error)
{
  if (bytes.size == 0)
    return error_set (error,
                      "%s: is empty (it ends at offset 0); did the program "
                      "exit normally, with room on the disk?",
                      path);
  if (parse (profile, path, bytes, layout, format, error))
    return true;
  if (bytes_start_with (bytes, "\177ELF") || bytes_start_with (bytes, "MZ"))
    return error_set (error,
                      "%s: is a program, not a profile; are the arguments "
                      "swapped?  Name one program, then its profiles",
                      path);
  blame_other_target (path, bytes, layout, format, error);
  return false;
}

bool
profile_read_both (struct profile *profile, struct profile *alone,
                   const struct profile_input *input,
                   struct profile_layout layout, enum profile_format format,
                   struct error *error)
{
  const char *path = input->path;
  struct file file;
  if (!profile_input_load (input, &file, error))
    {
      if (error->code == ERROR_NO_SUCH_FILE)
        error_set (error,
                   "%s: %s; was the program built with -pg, and did it exit "
                   "normally?",
                   path, strerror (ENOENT));
      return false;
    }
  bool ok
      = profile_parse (profile, path, file.bytes, layout, format, error)
        && (!alone
            || profile_parse (alone, path, file.bytes, layout, format, error));
  file_close (&file);
  return ok;
}

bool
profile_read (struct profile *profile, const struct profile_input *input,
              struct profile_layout layout, enum profile_format format,
              struct error *error)
{
  return profile_read_both (profile, NULL, input, layout, format, error);
}
