/* Judge whether a profile belongs to a program.  */

#include "gprof2/placement/provenance.h"

#include "gprof2/profile/gmon/geometry.h"
#include "lib/sort.h"

#define ROUNDING_BYTES 16
/* The longest way back from a return address to the start of its call, on a
   machine whose calls return past a delay slot.  */
#define DELAYED_CALL_BYTES 8
/* A rebuild moves most functions, so a spread of callees shows it.  */
#define MOST_CALLEES_CHECKED 64

bool
provenance_is_near (uint64_t a, uint64_t b)
{
  return a - b + ROUNDING_BYTES <= 2 * (uint64_t)ROUNDING_BYTES;
}

bool
provenance_touches_code (const struct code *code, uint64_t low, uint64_t high)
{
  const struct image *image = code->image;
  size_t upto = COUNT_UPTO (image->code.items, image->code.count, high - 1);
  const struct section *section
      = upto > 0 ? &image->code.items[upto - 1] : NULL;
  return (section && low < section->address + section->size)
         || functions_at (code->functions, low) != NO_ID;
}

uint64_t
provenance_count_strays (const struct code *code,
                         const struct histogram *histogram, uint64_t bias,
                         uint64_t most)
{
  struct bin_geometry geometry
      = bin_geometry_of (histogram, code->image->address_bytes);
  uint64_t strays = 0;
  for (size_t i = 0; i < histogram->bins.count && strays <= most; i++)
    {
      struct bin bin = histogram->bins.items[i];
      uint64_t start = bin_start (geometry, bin.index),
               low = (start - bias) & largest_in (code->image->address_bytes);
      if (!provenance_touches_code (
              code, low, low + (bin_end (geometry, bin.index) - start)))
        strays += bin.count;
    }
  return strays;
}

bool
provenance_is_callee_address (struct code_reader *reader, uint64_t address)
{
  const struct code *code = reader->code;
  /* A Thumb return address has its low bit set.  */
  if (code->image->machine == MACHINE_ARM)
    address &= ~(uint64_t)1;
  if (functions_span_at (code->functions, address).low == address)
    return true;
  for (bool more = code_reader_first (
           reader, address - min_u64 (address, DELAYED_CALL_BYTES), address);
       more; more = code_reader_next (reader, address))
    {
      struct instruction call = reader->instruction;
      if ((call.kind == INSTRUCTION_DIRECT_CALL
           || call.kind == INSTRUCTION_INDIRECT_CALL)
          && reader->address + call.length + call.delay == address)
        return true;
    }
  return false;
}

/* A C library counts every call from the range that it samples, whatever the
   callee, and libraries lie beyond that range.  */
bool
provenance_enters_library (const struct code *code,
                           const struct profile *profile, struct arc arc)
{
  const struct histogram *histogram = profile->histograms.items;
  return profile->histograms.count > 0
         && code->image->dynamic.symbols.count + code->image->slots.count > 0
         && arc.from >= histogram->low && arc.from < histogram->high
         && arc.to >= histogram->high
         && provenance_touches_code (code, arc.from, arc.from + ROUNDING_BYTES)
         && !provenance_touches_code (code, arc.to, arc.to + 1);
}

bool
provenance_matches_nothing (const struct code *code,
                            const struct profile *profile)
{
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (provenance_touches_code (code, profile->arcs.items[i].to,
                                 profile->arcs.items[i].to + 1)
        || provenance_enters_library (code, profile, profile->arcs.items[i]))
      return false;
  uint64_t samples = profile_sample_count (profile), strays = 0;
  for (size_t i = 0; i < profile->histograms.count; i++)
    strays += provenance_count_strays (code, &profile->histograms.items[i], 0,
                                       UINT64_MAX);
  return samples + profile->arcs.count > 0 && strays == samples;
}

/* glibc rounds every caller, which a profile made by other means does not.  */
static bool
is_real_run (const struct image *image, const struct profile *profile)
{
  return profile->arcs.count > 0 && profile->histograms.count > 0
         && !profile->has_library_file
         && profile_call_window (profile, image->address_bytes)
                == 2 * image->address_bytes;
}

/* glibc samples from the image's base to etext, wherever that is loaded.  */
bool
provenance_is_of_other_program (const struct code *code,
                                const struct profile *profile)
{
  const struct image *image = code->image;
  const struct histogram *histogram = profile->histograms.items;
  if (profile->histograms.count == 0)
    return false;
  return histogram->low == image->base
         || (image->etext != 0 && histogram->low % PAGE_BYTES == 0
             && histogram_is_from_glibc (histogram, image->address_bytes)
             && is_real_run (image, profile)
             && !provenance_is_near (histogram->high - histogram->low,
                                     image->etext - image->base));
}

/* Whether the program has glibc's start-up code for -pg.  */
static bool
is_started_by_glibc (const struct image *image)
{
  return image->has_gmon_start && image->etext != 0;
}

static bool
starts_at_entry (const struct image *image, const struct histogram *histogram)
{
  return is_started_by_glibc (image) && histogram->low != image->base
         && histogram->low == image->entry / 4 * 4;
}

bool
provenance_starts_at_entry (const struct code *code,
                            const struct profile *profile)
{
  return profile->histograms.count > 0 && !profile->has_library_file
         && starts_at_entry (code->image, profile->histograms.items);
}

/* Before 2.35, glibc sampled from _start, which a rebuild can move.  A range
   that someone chose starts with a function, and has no rounded callers.  */
static bool
is_from_old_glibc (const struct code *code, const struct profile *profile,
                   const struct histogram *histogram)
{
  const struct image *image = code->image;
  return is_started_by_glibc (image)
         && histogram_is_from_glibc (histogram, image->address_bytes)
         && (starts_at_entry (image, histogram)
             || (histogram->low > image->base
                 && (is_real_run (image, profile)
                     || (profile->arcs.count == 0 && image->text
                         && histogram->low > image->text->address
                         && functions_span_at (code->functions, histogram->low)
                                    .low
                                != histogram->low))));
}

/* Whether HISTOGRAM is a C library's, and so should end at etext.  A capture
   by a debugger can end anywhere.  */
static bool
covers_whole_program (const struct code *code, const struct profile *profile,
                      const struct histogram *histogram)
{
  const struct image *image = code->image;
  bool is_only = image->has_sampled_start && profile->histograms.count == 1;
  if (image->container == CONTAINER_COFF)
    return is_only;
  if (is_from_old_glibc (code, profile, histogram))
    return true;
  return histogram->low == image->base
         && (histogram_is_from_glibc (histogram, image->address_bytes)
             || (is_only
                 && provenance_is_near (histogram->high - histogram->low,
                                        4 * (uint64_t)histogram->bin_count)));
}

static bool
has_wrong_end (const struct code *code, const struct profile *profile)
{
  const struct image *image = code->image;
  for (size_t i = 0; i < profile->histograms.count && image->etext != 0
                     && !profile->has_library_file;
       i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      /* A PE program's profile may still be shifted, by whole pages.  */
      uint64_t shift = image->container == CONTAINER_COFF
                           ? provenance_nearest_pages (histogram->low
                                                       - image->sampled_start)
                           : 0;
      if (covers_whole_program (code, profile, histogram)
          && (histogram->high - shift + 3) / 4 != (image->etext + 3) / 4)
        return true;
    }
  return false;
}

/* A callee tells nothing in a library, or in a function whose symbol was
   discarded; nor, as x86's prologues vary, just after a function's start.  */
static bool
is_telling (const struct code *code, uint64_t callee)
{
  struct function_span span = functions_span_at (code->functions, callee - 1);
  return span.function != NO_ID
         && (code->image->machine != MACHINE_X86
             || callee - span.low >= ROUNDING_BYTES);
}

/* Where no callee passes on a machine other than x86, its mcount or its
   instruction set may simply be one that we do not know.  One arc alone
   may look rounded by chance.  */
static bool
has_impossible_callee (const struct code *code, const struct profile *profile)
{
  const struct image *image = code->image;
  if (!is_real_run (image, profile)
      || (profile->histograms.items[0].low != image->base
          && !is_from_old_glibc (code, profile, profile->histograms.items))
      || image->code.items[0].contents.size == 0)
    return false;
  struct code_reader reader;
  size_t counts[2] = { 0, 0 };
  code_reader_open (&reader, code);
  for (size_t i = 0; reader.decoder && i < profile->arcs.count;
       i += 1 + profile->arcs.count / MOST_CALLEES_CHECKED)
    if (is_telling (code, profile->arcs.items[i].to))
      counts[provenance_is_callee_address (&reader,
                                           profile->arcs.items[i].to)]++;
  code_reader_close (&reader);
  return counts[false] > 0
         && (counts[true] > 0
             || (image->machine == MACHINE_X86 && profile->arcs.count > 1));
}

const char *
provenance_sign_of_other_build (const struct code *code,
                                const struct profile *profile)
{
  if (has_wrong_end (code, profile))
    return "its histogram does not end where the code does";
  return has_impossible_callee (code, profile)
             ? "it records calls where the program makes none"
             : NULL;
}

bool
provenance_has_damaged_range (const struct code *code,
                              const struct profile *profile)
{
  const struct image *image = code->image;
  for (size_t i = 0; i < profile->histograms.count && image->etext != 0
                     && image->has_sampled_start && !profile->has_library_file;
       i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      uint64_t span = 4 * (uint64_t)histogram->bin_count,
               start = starts_at_entry (image, histogram)
                           ? histogram->low
                           : image->sampled_start;
      if (provenance_is_near (span, image->etext - start)
          && provenance_is_near (histogram->low, start)
                 != provenance_is_near (histogram->high, image->etext)
          && !provenance_is_near (span, histogram->high - histogram->low))
        return true;
    }
  return false;
}

bool
provenance_mixes_builds (const struct code *code,
                         const struct profile *profile)
{
  const struct image *image = code->image;
  const struct histogram *first = profile->histograms.items;
  if (!is_real_run (image, profile)
      || !covers_whole_program (code, profile, first))
    return false;
  for (size_t i = 1; i < profile->histograms.count; i++)
    if (covers_whole_program (code, profile, &first[i])
        && first[i].high != first->high)
      return true;
  return false;
}

/* Whether CODE has something at ADDRESS.  Set *END to where that may change.
 */
typedef bool span_test_fn (const struct code *code, uint64_t address,
                           uint64_t *end);

static bool
has_span (const struct code *code, uint64_t low, uint64_t high,
          span_test_fn *test)
{
  while (low < high)
    if (test (code, low, &low))
      return true;
  return false;
}

/* Whether PROFILE has samples or calls, but none in a span that passes TEST.
 */
static bool
never_touches (const struct code *code, const struct profile *profile,
               span_test_fn *test)
{
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (has_span (code, profile->arcs.items[i].to,
                  profile->arcs.items[i].to + 1, test))
      return false;
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, code->image->address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        if (has_span (
                code, bin_start (geometry, histogram->bins.items[j].index),
                bin_end (geometry, histogram->bins.items[j].index), test))
          return false;
    }
  return profile->arcs.count + profile_sample_count (profile) > 0;
}

/* Code whose symbol was discarded has lines too.  */
static bool
has_line (const struct code *code, uint64_t address, uint64_t *end)
{
  struct line_span span = line_map_find (
      code->lines, address, functions_span_at (code->functions, address).low);
  *end = span.high;
  return span.line != 0;
}

bool
provenance_lacks_lines (const struct code *code, const struct profile *profile)
{
  return never_touches (code, profile, has_line);
}

static bool
has_symbol (const struct code *code, uint64_t address, uint64_t *end)
{
  struct function_span span = functions_span_at (code->functions, address);
  *end = span.high;
  return span.function != NO_ID;
}

bool
provenance_lacks_symbols (const struct code *code,
                          const struct profile *profile)
{
  return never_touches (code, profile, has_symbol);
}
