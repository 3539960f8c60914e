/* Fuzz the profile reader: what it accepts is written and read again, and
   nothing may be lost.  An input is a byte of flags, then the file.  */

#include "gprof2/profile/gmon/geometry.h"
#include "testsuite/fuzz/targets.h"

#include <unistd.h>

/* Larger counts are written as thousands of records, which is only slow.  */
#define LARGEST_TAGGED_COUNT (UINT64_C (1) << 36)

enum
{
  FLAG_BIG_ENDIAN = 1,
  FLAG_32_BITS = 2,
  FLAG_32_BIT_LONG = 4,
  FORMAT_SHIFT = 3 /* The next two bits hold a profile_format.  */
};

static bool
same_bytes (const void *a, const void *b, size_t size)
{
  return size == 0 || memcmp (a, b, size) == 0;
}

#define REQUIRE_SAME_ITEMS(a, b)                                              \
  REQUIRE (                                                                   \
      (a).count == (b).count                                                  \
      && same_bytes ((a).items, (b).items, (a).count * sizeof *(a).items))

static void
require_same (const struct profile *a, const struct profile *b)
{
  REQUIRE_SAME_ITEMS (a->arcs, b->arcs);
  REQUIRE_SAME_ITEMS (a->blocks, b->blocks);
  REQUIRE (a->histograms.count == b->histograms.count);
  for (size_t i = 0; i < a->histograms.count; i++)
    {
      const struct histogram *x = &a->histograms.items[i];
      const struct histogram *y = &b->histograms.items[i];
      REQUIRE (x->low == y->low && x->high == y->high && x->rate == y->rate
               && x->bin_count == y->bin_count
               && dimension_equal (&x->dimension, &y->dimension));
      REQUIRE_SAME_ITEMS (x->bins, y->bins);
    }
}

static void
write_and_read (const struct profile *profile, struct profile_layout layout,
                enum profile_format format)
{
  char *path = make_temp_file (".gmon");
  struct profile again = { 0 };
  struct error error = { 0 };
  struct profile_input input = profile_input_open (path);
  bool ok = profile_write (profile, path, layout, format, &error)
            && profile_read (&again, &input, layout, FORMAT_AUTO, &error);
  unlink (path);
  REQUIRE (ok);
  require_same (profile, &again);
  profile_free (&again);
  free (path);
}

static void
check_bins (const struct histogram *histogram, unsigned address_bytes)
{
  struct bin_geometry geometry = bin_geometry_of (histogram, address_bytes);
  for (size_t i = 0; i < histogram->bins.count; i++)
    {
      struct bin bin = histogram->bins.items[i];
      REQUIRE (bin.count > 0 && bin.index < histogram->bin_count);
      REQUIRE (i == 0 || histogram->bins.items[i - 1].index < bin.index);
      REQUIRE (geometry.scale
               || (bin_start (geometry, bin.index) >= histogram->low
                   && bin_start (geometry, bin.index + 1) <= histogram->high));
    }
}

static void
check (const struct profile *profile, struct profile_layout layout,
       bool is_bsd)
{
  for (size_t i = 0; i < profile->histograms.count; i++)
    check_bins (&profile->histograms.items[i], layout.address_bytes);
  REQUIRE (profile_call_window (profile, layout.address_bytes) > 0);
  uint64_t largest = 0;
  for (size_t i = 0; i < profile->arcs.count; i++)
    largest = max_u64 (largest, profile->arcs.items[i].count);
  if (largest <= LARGEST_TAGGED_COUNT)
    write_and_read (profile, layout, FORMAT_TAGGED);
  if (is_bsd)
    write_and_read (profile, layout, FORMAT_BSD);
}

void
fuzz_profile (struct bytes input)
{
  uint8_t flags = fuzz_take_flags (&input);
  struct profile_layout layout
      = { .address_bytes = flags & FLAG_32_BITS ? 4 : 8,
          .big_endian = flags & FLAG_BIG_ENDIAN,
          .has_32_bit_long = flags & FLAG_32_BIT_LONG };
  struct profile profile = { 0 };
  struct error error = { 0 };
  if (profile_parse (&profile, "input", input, layout,
                     flags >> FORMAT_SHIFT & 3, &error))
    check (&profile, layout, !bytes_start_with (input, "gmon"));
  else
    REQUIRE (starts_with (error.message, "input: "));
  error_free (&error);
  profile_free (&profile);
}
