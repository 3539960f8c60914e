/* The checked cursor.  */

#include "lib/cursor.h"
#include "testsuite/unit/tap.h"

#define CURSOR(text)                                                          \
  cursor_at ((struct bytes){ (const uint8_t *)(text), sizeof (text) - 1 }, 0, \
             false)

static void
integers_of_each_size_at_each_distance_from_the_end (void)
{
  uint8_t data[12];
  for (size_t i = 0; i < sizeof data; i++)
    data[i] = (uint8_t)random_bits ();
  for (int big = 0; big < 2; big++)
    for (unsigned size = 0; size <= 8; size++)
      for (size_t at = 0; at <= sizeof data; at++)
        {
          struct cursor in
              = cursor_at ((struct bytes){ data, sizeof data }, at, big);
          bool fits = at + size <= sizeof data;
          uint64_t expected = 0;
          for (unsigned i = 0; fits && i < size; i++)
            expected |= (uint64_t)data[at + i] << 8 * (big ? size - 1 - i : i);
          CHECK_NUMBER (cursor_uint (&in, size), expected);
          CHECK (in.failed == !fits);
          CHECK_NUMBER (cursor_left (&in), fits ? sizeof data - at - size : 0);
        }
}

static void
a_failure_lasts (void)
{
  struct cursor in = CURSOR ("ab\0");
  cursor_skip (&in, UINT64_MAX);
  CHECK_NUMBER (cursor_u8 (&in), 0);
  CHECK_NUMBER (cursor_uleb (&in), 0);
  CHECK_TEXT (cursor_string (&in), "");
  CHECK (in.failed && cursor_take (&in, 0).failed);
}

static void
absent_bytes_are_empty (void)
{
  struct cursor in = cursor_at ((struct bytes){ 0 }, 0, false);
  CHECK (cursor_at_end (&in) && !in.failed);
  CHECK (cursor_at ((struct bytes){ 0 }, 1, false).failed);
}

static void
a_part_cannot_read_past_its_end (void)
{
  struct cursor in = CURSOR ("abcdefghijklmnop"), part = cursor_take (&in, 3);
  CHECK_NUMBER (cursor_u32 (&part), 0);
  CHECK (part.failed && !in.failed);
  CHECK_NUMBER (cursor_u8 (&in), 'd');
  CHECK (cursor_take (&in, 13).failed && in.failed);
}

static void
leb128 (void)
{
  struct cursor in = CURSOR ("\x7f\x7f\xe5\x8e\x26\xc0\xbb\x78\x80\x80\x00"
                             "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f"
                             "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
                             "\x80");
  CHECK_NUMBER (cursor_uleb (&in), 127);
  CHECK_NUMBER (cursor_sleb (&in), -1);
  CHECK_NUMBER (cursor_uleb (&in), 624485);
  CHECK_NUMBER (cursor_sleb (&in), -123456);
  CHECK_NUMBER (cursor_uleb (&in), 0);
  CHECK_NUMBER (cursor_sleb (&in), INT64_MIN);
  CHECK_NUMBER (cursor_uleb (&in), UINT64_MAX);
  CHECK (!in.failed);
  cursor_uleb (&in);
  CHECK (in.failed);
}

static void
strings_need_a_terminator (void)
{
  struct cursor in = CURSOR ("one\0two");
  struct bytes table = string_table_trim ((struct bytes){ in.next, 7 });
  CHECK_TEXT (cursor_string (&in), "one");
  CHECK_TEXT (cursor_string (&in), "");
  CHECK (in.failed);
  CHECK_TEXT (string_table_at (table, 1), "ne");
  CHECK_TEXT (string_table_at (table, 4), NULL);
}

int
main (void)
{
  RUN (integers_of_each_size_at_each_distance_from_the_end);
  RUN (a_failure_lasts);
  RUN (absent_bytes_are_empty);
  RUN (a_part_cannot_read_past_its_end);
  RUN (leb128);
  RUN (strings_need_a_terminator);
  return tap_finish ();
}
