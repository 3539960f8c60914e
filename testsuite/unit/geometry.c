/* Bins and call windows, against the arithmetic of the profile's writer.  */

#include "gprof2/profile/gmon/geometry.h"
#include "testsuite/unit/tap.h"

#define LOW 0x400000

/* What glibc sets up for SIZE bytes of code.  */
static struct histogram
glibc_histogram (uint64_t size, unsigned word, uint32_t *scale)
{
  uint64_t buffer = (size / 2 + word - 1) / word * word;
  *scale = (uint32_t)((float)buffer / (float)size * 65536);
  return (struct histogram){ .low = LOW,
                             .high = LOW + size,
                             .bin_count = (uint32_t)(buffer / 2) };
}

static void
check_holds (struct bin_geometry geometry, uint64_t bin, uint64_t offset)
{
  CHECK (bin_start (geometry, bin) <= LOW + offset
         && LOW + offset < bin_end (geometry, bin));
}

static void
each_address_is_in_the_bin_that_glibc_gives_it (void)
{
  for (unsigned round = 0; round < 4000; round++)
    {
      unsigned word = round % 2 ? 4 : 8;
      uint64_t size = 4 * (5 + random_below (UINT64_C (1) << round % 29));
      uint32_t scale;
      struct histogram histogram = glibc_histogram (size, word, &scale);
      struct bin_geometry geometry = bin_geometry_of (&histogram, word);
      CHECK_NUMBER (geometry.scale, scale);
      uint64_t first = random_below (size - 16);
      for (uint64_t offset = first; offset <= first + 16; offset++)
        check_holds (geometry, offset / 2 * scale >> 16, offset);
    }
}

static void
other_writers_have_uniform_bins (void)
{
  for (unsigned round = 0; round < 20000; round++)
    {
      uint64_t size = 1 + 2 * random_below (UINT64_C (1) << round % 32);
      struct histogram histogram = { .low = LOW, .high = LOW + size };
      histogram.bin_count = (uint32_t)(1 + random_below (size));
      struct bin_geometry geometry = bin_geometry_of (&histogram, 8);
      uint64_t offset = random_below (size);
      check_holds (geometry, offset * histogram.bin_count / size, offset);
      CHECK_NUMBER (bin_start (geometry, histogram.bin_count), histogram.high);
    }
}

static void
a_range_of_all_memory_does_not_overflow (void)
{
  struct histogram histogram = { .high = UINT64_MAX, .bin_count = UINT32_MAX };
  CHECK_NUMBER (bin_start (bin_geometry_of (&histogram, 8), UINT32_MAX - 1),
                UINT64_MAX - UINT32_MAX - 2);
}

static void
the_call_window_is_the_alignment_of_the_callers (void)
{
  struct profile profile = { 0 };
  profile_add_histogram (&profile,
                         (struct histogram){ .low = 4, .high = 400 });
  profile_add_arc (&profile, (struct arc){ 4 + 64, 0, 1 });
  CHECK_NUMBER (profile_call_window (&profile, 8), 16);
  CHECK_NUMBER (profile_call_window (&profile, 4), 8);
  profile_add_arc (&profile, (struct arc){ 4 + 12, 0, 1 });
  CHECK_NUMBER (profile_call_window (&profile, 8), 4);
  profile_add_arc (&profile, (struct arc){ 4 + 13, 0, 1 });
  CHECK_NUMBER (profile_call_window (&profile, 8), 1);
  profile_free (&profile);
}

int
main (void)
{
  RUN (each_address_is_in_the_bin_that_glibc_gives_it);
  RUN (other_writers_have_uniform_bins);
  RUN (a_range_of_all_memory_does_not_overflow);
  RUN (the_call_window_is_the_alignment_of_the_callers);
  return tap_finish ();
}
