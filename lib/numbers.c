/* The writer's number formatters.  A line-level report holds millions of
   numbers, and printf would take most of its time.  */

#include "lib/writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#define MOST_DIGITS 24

/* Below this, scaling errs by far less than NEAR_TIE.  */
#define LARGEST_SCALED 1e9
#define NEAR_TIE 1e-6

static size_t
write_padded (struct writer *out, const char *text, size_t length, int width)
{
  size_t total = max_u64 (length, (uint64_t)abs (width));
  char *field = writer_claim (out, total);
  memset (field, ' ', total);
  memcpy (width < 0 ? field : field + total - length, text, length);
  return total;
}

/* Put VALUE's digits before END, and return where they start.  */
static char *
prepend_decimal (char *end, uint64_t value)
{
  do
    *--end = (char)('0' + value % 10);
  while ((value /= 10) > 0);
  return end;
}

size_t
write_unsigned (struct writer *out, uint64_t value, int width)
{
  char digits[MOST_DIGITS], *end = digits + sizeof digits;
  const char *start = prepend_decimal (end, value);
  return write_padded (out, start, (size_t)(end - start), width);
}

size_t
write_hex (struct writer *out, uint64_t value)
{
  size_t length = (size_t)(67 - __builtin_clzll (value | 1)) / 4;
  char *digits = writer_claim (out, length);
  for (size_t i = length; i-- > 0; value >>= 4)
    digits[i] = "0123456789abcdef"[value & 15];
  return length;
}

static size_t
write_fixed_exactly (struct writer *out, double value, int width, int decimals)
{
  char text[DBL_MAX_10_EXP + MOST_DIGITS];
  int length = snprintf (text, sizeof text, "%.*f", decimals, value);
  return write_padded (out, text, (size_t)length, width);
}

size_t
write_fixed (struct writer *out, double value, int width, int decimals)
{
  double scaled = value * (decimals == 1 ? 10 : 100);
  if (signbit (value) || !(scaled < LARGEST_SCALED))
    return write_fixed_exactly (out, value, width, decimals);
  uint32_t units = (uint32_t)scaled;
  double rest = scaled - units;
  if (fabs (rest - 0.5) >= NEAR_TIE)
    units += rest > 0.5;
  else
    {
      /* printf rounds the exact product, and a true tie to even.  */
      double excess = fma (value, decimals == 1 ? 10 : 100, -(units + 0.5));
      units += excess > 0 || (excess == 0 && units % 2 == 1);
    }

  char digits[MOST_DIGITS], *end = digits + sizeof digits, *start = end;
  for (int i = 0; i < decimals; i++, units /= 10)
    *--start = (char)('0' + units % 10);
  *--start = '.';
  start = prepend_decimal (start, units);
  return write_padded (out, start, (size_t)(end - start), width);
}
