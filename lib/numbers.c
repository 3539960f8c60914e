/* The writer's number formatters.  A line-level report holds millions of
   numbers, and printf would take most of its time.  */

#include "lib/writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#define MOST_DIGITS 24
#define BLOCK_BYTES 16

/* Below this, scaling errs by far less than NEAR_TIE.  */
#define LARGEST_SCALED 1e9
#define NEAR_TIE 1e-6

/* Claim a blank field for LENGTH bytes of text, and return where the text
   ends.  Blanks go in a block at a time, which beats counting them out.  */
static inline char *
claim_field (struct writer *out, size_t length, int width)
{
  size_t total = max_u64 (length, (uint64_t)abs (width));
  char *field = writer_claim (out, total + BLOCK_BYTES);
  out->buffer.count -= BLOCK_BYTES;
  memset (field, ' ', BLOCK_BYTES);
  if (total > BLOCK_BYTES)
    memset (field, ' ', total);
  return field + (width < 0 ? length : total);
}

static inline size_t
count_digits (uint64_t value)
{
  size_t count = 1;
  for (; value >= 10000; value /= 10000)
    count += 4;
  return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

static inline void
prepend_decimal (char *end, uint64_t value)
{
  do
    *--end = (char)('0' + value % 10);
  while ((value /= 10) > 0);
}

size_t
write_unsigned (struct writer *out, uint64_t value, int width)
{
  size_t length = count_digits (value);
  prepend_decimal (claim_field (out, length, width), value);
  return max_u64 (length, (uint64_t)abs (width));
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
  memcpy (claim_field (out, (size_t)length, width) - length, text,
          (size_t)length);
  return max_u64 ((uint64_t)length, (uint64_t)abs (width));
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

  uint32_t whole = decimals == 1 ? units / 10 : units / 100;
  size_t length = count_digits (whole) + 1 + (size_t)decimals;
  char *end = claim_field (out, length, width);
  *--end = (char)('0' + units % 10);
  if (decimals == 2)
    *--end = (char)('0' + units / 10 % 10);
  *--end = '.';
  prepend_decimal (end, whole);
  return max_u64 (length, (uint64_t)abs (width));
}
