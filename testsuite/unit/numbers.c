/* The number formatters, against printf.  */

#include "lib/writer.h"
#include "testsuite/unit/tap.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static struct writer out;
static char expected[DBL_MAX_10_EXP + 100];

static void
check_written (size_t length)
{
  write_char (&out, '\0');
  CHECK_TEXT (out.buffer.items, expected);
  CHECK_NUMBER (length, strlen (expected));
  out.buffer.count = 0;
}

static int
random_width (void)
{
  return (int)random_below (51) - 25;
}

static void
check_integer (uint64_t value)
{
  int width = random_width ();
  snprintf (expected, sizeof expected, "%*" PRIu64, width, value);
  check_written (write_unsigned (&out, value, width));
  snprintf (expected, sizeof expected, "%" PRIx64, value);
  check_written (write_hex (&out, value));
}

static void
check_fixed (double value)
{
  for (int decimals = 1; decimals <= 2; decimals++)
    {
      int width = random_width ();
      snprintf (expected, sizeof expected, "%*.*f", width, decimals, value);
      check_written (write_fixed (&out, value, width, decimals));
    }
}

static void
check_around (double value)
{
  check_fixed (nextafter (value, -INFINITY));
  check_fixed (value);
  check_fixed (nextafter (value, INFINITY));
}

static void
integers_of_every_length (void)
{
  uint64_t ten = 1;
  for (unsigned shift = 0; shift < 64; shift++, ten *= 10)
    {
      check_integer (ten - 1);
      check_integer (ten);
      check_integer (UINT64_MAX >> shift);
      check_integer (UINT64_C (1) << shift);
    }
}

static void
ties_and_their_neighbours (void)
{
  for (int i = 0; i < 20000; i++)
    {
      check_around (i / 200.0);
      check_around ((double)random_below (4000000000) / (i % 2 ? 200 : 20));
    }
}

static void
any_magnitude (void)
{
  for (int i = 0; i < 20000; i++)
    check_fixed (ldexp ((double)random_bits (), i % 80 - 90));
}

static void
huge_negative_and_not_numbers (void)
{
  static const double values[] = { 0,   -0.0, -0.004,  -1.005,   1e7, 1e8,
                                   1e9, 1e22, DBL_MAX, -DBL_MAX, NAN, -NAN };
  for (size_t i = 0; i < ARRAY_SIZE (values); i++)
    check_around (values[i]);
}

int
main (void)
{
  writer_open_memory (&out);
  RUN (integers_of_every_length);
  RUN (ties_and_their_neighbours);
  RUN (any_magnitude);
  RUN (huge_negative_and_not_numbers);
  writer_abandon (&out);
  return tap_finish ();
}
