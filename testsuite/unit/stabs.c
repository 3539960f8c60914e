/* Stabs, in the shapes that GCC on x86 does not produce.  */

#include "bfd-shim/line_map.h"
#include "testsuite/unit/describe.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

#define SOURCE(text, address)                                                 \
  {                                                                           \
    text, address, 0, STAB_SOURCE                                             \
  }
#define INCLUDE(text, address)                                                \
  {                                                                           \
    text, address, 0, STAB_INCLUDE                                            \
  }
#define FUNCTION(text, address)                                               \
  {                                                                           \
    text, address, 0, STAB_FUNCTION                                           \
  }
#define LINE(line, value)                                                     \
  {                                                                           \
    "", value, line, STAB_LINE                                                \
  }
#define STABS(list)                                                           \
  (struct stabs)                                                              \
  {                                                                           \
    .records = { list, ARRAY_SIZE (list), 0 }                                 \
  }

static void
expect (struct stabs stabs, const char *lines, const char *scopes)
{
  struct debug_info *debug = fake_debug_from_stabs (&stabs);
  CHECK_TEXT (describe_lines (debug->units.items), lines);
  CHECK_TEXT (describe_scopes (debug->units.items), scopes);
  debug_info_free (debug);
}

static void
a_function_reaches_to_the_next_by_address (void)
{
  struct stab list[] = {
    SOURCE ("/src/", 0x200),
    SOURCE ("a.c", 0x200),
    FUNCTION ("f:F1", 0x200),
    LINE (7, 4),
    LINE (8, 8),
    FUNCTION ("", 0x10),
    FUNCTION ("g", 0x100),
    INCLUDE ("/usr/b.h", 0x100),
    LINE (65535, 0),
    SOURCE ("", 0x210),
  };
  expect (STABS (list),
          "100=/usr/b.h:65535 200; 200=/src/a.c:7 208=/src/a.c:8 ffffffff; ",
          "g 100-200; f 200-ffffffff; ");
}

static void
a_file_without_functions_has_absolute_lines (void)
{
  struct stab list[]
      = { SOURCE ("a.s", 0x100), LINE (1, 0x100), LINE (2, 0x104),
          SOURCE ("", 0x108), SOURCE ("b.s", 0x108) };
  expect (STABS (list), "100=a.s:1 104=a.s:2 108; ", "");
}

static void
a_line_that_goes_back_takes_effect_late (void)
{
  struct stab list[] = { SOURCE ("a.c", 0), FUNCTION ("f", 0), LINE (1, 0),
                         LINE (2, 8), LINE (3, 4) };
  expect (STABS (list), "0=a.c:1 8=a.c:3 ffffffff; ", "f 0-ffffffff; ");
}

static void
in_a_symbol_table_lines_are_absolute (void)
{
  struct stab list[] = { SOURCE ("a.c", 0x20), FUNCTION ("f:F1", 0x20),
                         LINE (1, 0x20), LINE (2, 0x24), SOURCE ("", 0x30) };
  struct stabs stabs = STABS (list);
  stabs.in_symbol_table = true;
  stabs.leading_char = '_';
  expect (stabs, "20=a.c:1 24=a.c:2 30; ", "_f 20-30; ");
}

static void
only_bfd_loses_the_line_at_a_change_of_file (void)
{
  struct stab list[] = { SOURCE ("a.c", 0x100), FUNCTION ("f", 0x100),
                         LINE (1, 0), INCLUDE ("b.h", 0x104), LINE (2, 8) };
  struct image *image = fake_image_new (0x100, 0x100);
  struct debug_info *debug = fake_debug_from_stabs (&STABS (list));
  struct line_map *map = line_map_new (image, debug);
  CHECK_TEXT (describe_gnu_answer (image, debug, 0x104), NULL);
  CHECK_TEXT (describe_gnu_answer (image, debug, 0x108), "f b.h:2");
  CHECK_NUMBER (line_map_find (map, 0x104, 0x100).line, 1);
  /* A later function that has no stabs gets no lines.  */
  CHECK_NUMBER (line_map_find (map, 0x180, 0x180).line, 0);
  line_map_free (map);
  debug_info_free (debug);
  fake_image_free (image);
}

/* Three objects, each with its own header and strings, in big-endian.  */
static void
a_bad_string_costs_one_unit (void)
{
#define RECORD(string, type, line, value)                                     \
  0, 0, 0, string, type, 0, 0, line, 0, 0, 0, value
#define OBJECT(address, name)                                                 \
  RECORD (1, STAB_HEADER, 0, 7), RECORD (1, STAB_SOURCE, 0, address),         \
      RECORD (99, 0x80, 0, 0), RECORD (name, STAB_FUNCTION, 0, address),      \
      RECORD (0, STAB_LINE, 9, 0)
  static const uint8_t records[]
      = { OBJECT (0x10, 5), OBJECT (0x20, 99), OBJECT (0x30, 5), 1, 2, 3 };
  static const uint8_t strings[] = "\0a.c\0f\0\0b.c\0g\0\0c.c\0h";
  struct stabs stabs = { 0 };
  CHECK_NUMBER (
      stabs_read_section (&stabs, (struct bytes){ records, sizeof records },
                          (struct bytes){ strings, sizeof strings }, true),
      1);
  expect (stabs, "10=a.c:9 30; 30=c.c:9 ffffffff; ",
          "f 10-30; h 30-ffffffff; ");
  free (stabs.records.items);
}

static void
sharing_a_huge_name_has_a_limit (void)
{
  static const uint8_t function[] = { RECORD (1, STAB_FUNCTION, 0, 0) };
  static uint8_t records[200][sizeof function], strings[1 << 21];
  memset (strings, 'f', sizeof strings - 1);
  for (size_t i = 0; i < ARRAY_SIZE (records); i++)
    memcpy (records[i], function, sizeof function);
  struct stabs stabs = { 0 };
  CHECK_NUMBER (
      stabs_read_section (&stabs,
                          (struct bytes){ (uint8_t *)records, sizeof records },
                          (struct bytes){ strings, sizeof strings }, true),
      1);
  CHECK_NUMBER (stabs.records.count, 0);
  free (stabs.records.items);
}

int
main (void)
{
  RUN (a_function_reaches_to_the_next_by_address);
  RUN (a_file_without_functions_has_absolute_lines);
  RUN (a_line_that_goes_back_takes_effect_late);
  RUN (in_a_symbol_table_lines_are_absolute);
  RUN (only_bfd_loses_the_line_at_a_change_of_file);
  RUN (a_bad_string_costs_one_unit);
  RUN (sharing_a_huge_name_has_a_limit);
  return tap_finish ();
}
