/* The rules of BFD, and of the precise map, that compiled programs leave
   untried.  */

#include "bfd-shim/line_map.h"
#include "testsuite/unit/describe.h"
#include "testsuite/unit/dwarf_writer.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

#define LANG_CXX 4
#define LANG_FORTRAN_77 7
#define LANG_FORTRAN_2018 0x2d

static struct dwarf_writer file = { .encoding = { 5, 8, 4 } }, *const w
                                                               = &file;
static struct image *image;

/* Start a test, with one symbol over all the code.  */
static void
begin (void)
{
  if (image)
    fake_image_free (image);
  image = fake_image_new (0, 0x100);
  fake_image_add (image, "symbol", 'T', 0, 0x100);
  dwarf_writer_clear (w);
}

static void
begin_with_unit (unsigned language)
{
  begin ();
  put_one_line (w, 0x10, 0x80);
  begin_unit (w, language);
}

static const char *
answer (uint64_t address)
{
  decode (w, NULL);
  return describe_gnu_answer (image, w->debug, address);
}

static uint32_t
precise_line (uint64_t address)
{
  decode (w, NULL);
  struct line_map *map = line_map_new (image, w->debug);
  uint32_t line = line_map_find (map, address, 0).line;
  line_map_free (map);
  return line;
}

static void
put_sequence (uint64_t low, uint64_t high, int line)
{
  put_set_address (w, low);
  put_row (w, 0, line - 1);
  put_end_sequence (w, high - low);
}

static void
put_unit_for_lines (void)
{
  end_lines (w);
  begin_unit (w, DW_LANG_C);
  end_unit (w);
}

static void
overlapping_sequences_are_trimmed (void)
{
  begin ();
  begin_lines (w, 1, 1);
  put_sequence (0x10, 0x30, 1);
  put_sequence (0x10, 0x30, 2);
  put_sequence (0x10, 0x20, 3);
  put_sequence (0x18, 0x20, 4);
  put_sequence (0x28, 0x40, 5);
  put_unit_for_lines ();
  CHECK_TEXT (answer (0x18), "symbol /src/a.c:2");
  CHECK_TEXT (answer (0x2f), "symbol /src/a.c:2");
  CHECK_TEXT (answer (0x30), "symbol /src/a.c:5");
  CHECK_TEXT (answer (0x40), NULL);
}

static void
only_the_precise_map_tells_code_at_zero_from_leftovers (void)
{
  begin ();
  begin_lines (w, 1, 1);
  put_sequence (0, 0x44, 1);
  put_unit_for_lines ();
  begin_lines (w, 1, 1);
  put_sequence (0, 0x20, 2);
  put_unit_for_lines ();
  fake_image_add (image, "reset", 'T', 0, 0x20);
  CHECK_TEXT (answer (8), "reset /src/a.c:1");
  CHECK_NUMBER (precise_line (8), 2);
  CHECK_NUMBER (precise_line (0x20), 0);
}

static void
the_shortest_range_wins_and_then_the_later (void)
{
  begin_with_unit (DW_LANG_C);
  LEAF (w, subprogram, TEXT (name, "early"), CODE (0x10, 8));
  LEAF (w, subprogram, TEXT (name, "late"), CODE (0x14, 8));
  LEAF (w, subprogram, TEXT (name, "long"), CODE (0x10, 0x20));
  end_unit (w);
  CHECK_TEXT (answer (0x10), "early /src/a.c:1");
  CHECK_TEXT (answer (0x14), "late /src/a.c:1");
}

static void
touching_ranges_count_as_one (void)
{
  begin_with_unit (DW_LANG_C);
  LEAF (w, subprogram, TEXT (name, "six"), CODE (0x12, 6));
  LEAF (w, subprogram, TEXT (name, "six"), CODE (0x22, 6));
  LEAF (w, subprogram, TEXT (name, "parts"), NUMBER (ranges, sec_offset, 0));
  PUT_BYTES (&w->rnglists, DW_RLE_offset_pair, 0x14, 0x18, DW_RLE_offset_pair,
             0x20, 0x24, DW_RLE_offset_pair, 0x10, 0x14, DW_RLE_offset_pair,
             0x24, 0x28, DW_RLE_end_of_list);
  end_unit (w);
  CHECK_TEXT (answer (0x10), "parts /src/a.c:1");
  CHECK_TEXT (answer (0x14), "six /src/a.c:1");
  CHECK_TEXT (answer (0x24), "six /src/a.c:1");
}

static const char *
first_answer_in (unsigned language)
{
  begin_with_unit (language);
  LEAF (w, subprogram, TEXT (name, "f"), CODE (0x10, 8));
  end_unit (w);
  return answer (0x10);
}

static void
a_plain_name_is_final_only_where_nothing_is_mangled (void)
{
  CHECK_TEXT (first_answer_in (LANG_CXX), "symbol /src/a.c:1");
  CHECK_TEXT (first_answer_in (DW_LANG_C17), "f /src/a.c:1");
  CHECK_TEXT (first_answer_in (LANG_FORTRAN_77), "f /src/a.c:1");
  CHECK_TEXT (first_answer_in (LANG_FORTRAN_2018), "f /src/a.c:1");
}

static void
the_origin_of_an_origin_is_not_followed (void)
{
  begin_with_unit (DW_LANG_C);
  uint64_t named = LEAF (w, subprogram, TEXT (name, "f"));
  uint64_t between
      = LEAF (w, subprogram, NUMBER (abstract_origin, ref4, named));
  LEAF (w, subprogram, NUMBER (abstract_origin, ref4, between),
        CODE (0x10, 8));
  end_unit (w);
  CHECK_TEXT (answer (0x10), "symbol /src/a.c:1");
  CHECK_TEXT (describe_scopes (w->debug->units.items), "f 10-18; ");
}

/* A list with an indexed entry, then a second unit from 0x90.  */
static void
end_with_indexed_range (void)
{
  put_address (w, &w->addr, 0x10);
  PUT_BYTES (&w->rnglists, DW_RLE_startx_length, 0, 8, DW_RLE_end_of_list);
  end_unit (w);
  put_one_line (w, 0x90, 8);
  begin_unit (w, DW_LANG_C);
  end_unit (w);
}

static void
an_indexed_range_disables_its_unit (void)
{
  begin_with_unit (DW_LANG_C);
  LEAF (w, subprogram, NUMBER (ranges, sec_offset, 0));
  end_with_indexed_range ();
  CHECK_TEXT (answer (0x20), NULL);
  CHECK_TEXT (answer (0x90), "symbol /src/a.c:1");
  CHECK_NUMBER (precise_line (0x20), 1);
}

static void
an_indexed_range_in_a_root_hides_later_units (void)
{
  begin ();
  put_one_line (w, 0x10, 8);
  begin_bare_unit (w, 0);
  PARENT (w, compile_unit, NUMBER (stmt_list, sec_offset, 0),
          NUMBER (ranges, sec_offset, 0));
  end_with_indexed_range ();
  CHECK_TEXT (answer (0x90), NULL);
  CHECK_NUMBER (precise_line (0x90), 1);
}

static void
mapping_symbols_name_nothing (void)
{
  begin_with_unit (DW_LANG_C);
  end_unit (w);
  fake_image_add (image, "$x", 't', 0x10, 0)->is_function = false;
  CHECK_TEXT (answer (0x10), "$x /src/a.c:1");
  image->machine = MACHINE_AARCH64;
  CHECK_TEXT (answer (0x10), "symbol /src/a.c:1");
}

int
main (void)
{
  RUN (overlapping_sequences_are_trimmed);
  RUN (only_the_precise_map_tells_code_at_zero_from_leftovers);
  RUN (the_shortest_range_wins_and_then_the_later);
  RUN (touching_ranges_count_as_one);
  RUN (a_plain_name_is_final_only_where_nothing_is_mangled);
  RUN (the_origin_of_an_origin_is_not_followed);
  RUN (an_indexed_range_disables_its_unit);
  RUN (an_indexed_range_in_a_root_hides_later_units);
  RUN (mapping_symbols_name_nothing);
  fake_image_free (image);
  dwarf_writer_clear (w);
  return tap_finish ();
}
