/* Write a profile.  A count too large for its field is spread over repeated
   records, which every reader adds up.  */

#include "gprof2/profile/gmon/profile.h"

#include "gprof2/profile/gmon/formats.h"
#include "lib/writer.h"

/* Only a damaged count needs more records than this.  */
#define MOST_REPEATS ((uint64_t)1 << 16)

struct emitter
{
  struct writer out;
  struct profile_layout layout;
};

static void
emit (struct emitter *emitter, uint64_t value, unsigned size)
{
  char *field = writer_claim (&emitter->out, size);
  for (unsigned i = 0; i < size; i++, value >>= 8)
    field[emitter->layout.big_endian ? size - 1 - i : i] = (char)value;
}

static void
emit_address (struct emitter *emitter, uint64_t value)
{
  emit (emitter, value, emitter->layout.address_bytes);
}

static void
emit_zeros (struct emitter *emitter, uint64_t size)
{
  for (uint64_t part; (part = min_u64 (size, UINT16_MAX)) > 0; size -= part)
    memset (writer_claim (&emitter->out, part), 0, part);
}

static uint64_t
records_for (uint64_t count, unsigned size)
{
  return count == 0 ? 1 : (count - 1) / largest_in (size) + 1;
}

/* What goes in the record that follows EARLIER full ones.  */
static uint64_t
portion (uint64_t count, uint64_t earlier, unsigned size)
{
  return earlier < records_for (count, size)
             ? min_u64 (count - earlier * largest_in (size), largest_in (size))
             : 0;
}

static uint64_t
records_for_histogram (const struct histogram *histogram)
{
  uint64_t most = 0;
  for (size_t i = 0; i < histogram->bins.count; i++)
    most = max_u64 (most, histogram->bins.items[i].count);
  return records_for (most, BIN_BYTES);
}

static void
emit_bins (struct emitter *emitter, const struct histogram *histogram,
           uint64_t earlier)
{
  uint64_t next = 0;
  for (size_t i = 0; i < histogram->bins.count; i++)
    {
      struct bin bin = histogram->bins.items[i];
      emit_zeros (emitter, (bin.index - next) * BIN_BYTES);
      emit (emitter, portion (bin.count, earlier, BIN_BYTES), BIN_BYTES);
      next = bin.index + 1;
    }
  emit_zeros (emitter, (histogram->bin_count - next) * BIN_BYTES);
}

static void
emit_histogram (struct emitter *emitter, const struct histogram *histogram)
{
  for (uint64_t i = 0, records = records_for_histogram (histogram);
       i < records; i++)
    {
      emit (emitter, TAG_HISTOGRAM, 1);
      emit_address (emitter, histogram->low);
      emit_address (emitter, histogram->high);
      emit (emitter, histogram->bin_count, 4);
      emit (emitter, histogram->rate, 4);
      write_bytes (&emitter->out, histogram->dimension.name,
                   DIMENSION_NAME_BYTES);
      write_char (&emitter->out, histogram->dimension.abbreviation);
      emit_bins (emitter, histogram, i);
    }
}

static void
emit_arcs (struct emitter *emitter, const struct profile *profile,
           bool is_tagged)
{
  unsigned field = is_tagged ? 4 : emitter->layout.address_bytes;
  unsigned size = emitter->layout.has_32_bit_long ? 4 : field;
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      struct arc arc = profile->arcs.items[i];
      for (uint64_t j = 0; j < records_for (arc.count, size); j++)
        {
          if (is_tagged)
            emit (emitter, TAG_ARC, 1);
          emit_address (emitter, arc.from);
          emit_address (emitter, arc.to);
          emit (emitter, portion (arc.count, j, size), field);
        }
    }
}

static void
emit_blocks (struct emitter *emitter, const struct profile *profile)
{
  unsigned size = emitter->layout.address_bytes;
  uint64_t total = 0;
  for (size_t i = 0; i < profile->blocks.count; i++)
    total += records_for (profile->blocks.items[i].count, size);
  emit (emitter, TAG_BLOCKS, 1);
  emit (emitter, total, 4);
  for (size_t i = 0; i < profile->blocks.count; i++)
    {
      struct block block = profile->blocks.items[i];
      for (uint64_t j = 0; j < records_for (block.count, size); j++)
        {
          emit_address (emitter, block.address);
          emit_address (emitter, portion (block.count, j, size));
        }
    }
}

static void
emit_tagged (struct emitter *emitter, const struct profile *profile)
{
  write_text (&emitter->out, TAGGED_MAGIC);
  emit (emitter, TAGGED_VERSION, 4);
  emit_zeros (emitter, SPARE_BYTES);
  for (size_t i = 0; i < profile->histograms.count; i++)
    emit_histogram (emitter, &profile->histograms.items[i]);
  emit_arcs (emitter, profile, true);
  if (profile->has_blocks)
    emit_blocks (emitter, profile);
}

static void
emit_bsd (struct emitter *emitter, const struct profile *profile,
          enum profile_format format)
{
  const struct histogram *histogram = profile->histograms.items;
  bool is_bsd44 = format == FORMAT_BSD44 || histogram->rate != DEFAULT_RATE;
  emit_address (emitter, histogram->low);
  emit_address (emitter, histogram->high);
  emit (emitter,
        bsd_header_bytes (emitter->layout.address_bytes, is_bsd44)
            + (uint64_t)histogram->bin_count * BIN_BYTES,
        4);
  if (is_bsd44)
    {
      emit (emitter, BSD44_VERSION, 4);
      emit (emitter, histogram->rate, 4);
      emit_zeros (emitter, SPARE_BYTES);
    }
  emit_bins (emitter, histogram, 0);
  emit_arcs (emitter, profile, false);
}

static bool
has_impossible_count (const struct profile *profile)
{
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (records_for (profile->arcs.items[i].count, 4) > MOST_REPEATS)
      return true;
  return false;
}

bool
profile_write (const struct profile *profile, const char *path,
               struct profile_layout layout, enum profile_format format,
               struct error *error)
{
  struct emitter emitter = { .layout = layout };
  bool is_bsd = format == FORMAT_BSD || format == FORMAT_BSD44;
  if (is_bsd
      && (profile->histograms.count != 1
          || records_for_histogram (profile->histograms.items) > 1))
    return error_set (
        error,
        "%s: a BSD profile holds one histogram of 16-bit bins, and this sum "
        "would overflow it; leave out -O to write the tagged format",
        path);
  if (!is_bsd && has_impossible_count (profile))
    return error_set (error,
                      "%s: not written: a call count is above 2^48, so one of "
                      "the profiles is corrupt",
                      path);
  if (!writer_open_file (&emitter.out, path, error))
    return false;
  if (is_bsd)
    emit_bsd (&emitter, profile, format);
  else
    emit_tagged (&emitter, profile);
  return writer_close (&emitter.out, error);
}
