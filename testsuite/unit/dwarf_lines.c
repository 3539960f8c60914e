/* Line programs, in every encoding.  */

#include "testsuite/unit/describe.h"
#include "testsuite/unit/dwarf_writer.h"
#include "testsuite/unit/tap.h"

static void
begin_at_100 (struct dwarf_writer *w, uint8_t instruction_bytes,
              uint8_t operations)
{
  begin_lines (w, instruction_bytes, operations);
  put_set_address (w, 0x100);
  put_row (w, 0, 0);
}

static const char *
lines_of (struct dwarf_writer *w)
{
  end_lines (w);
  begin_unit (w, DW_LANG_C);
  end_unit (w);
  const struct debug_unit *unit = decode (w, NULL);
  CHECK_TEXT (w->damage.first_cause, NULL);
  return describe_lines (unit);
}

static void
each_way_to_advance (struct dwarf_writer *w)
{
  begin_at_100 (w, 4, 1);
  put_row (w, 2, LINE_BASE + LINE_RANGE - 1);
  put_row (w, 1, LINE_BASE);
  PUT_BYTES (&w->line, DW_LNS_const_add_pc, DW_LNS_advance_line, 0x7e,
             DW_LNS_copy, DW_LNS_fixed_advance_pc);
  put_number (w, &w->line, 0x101, 2);
  put_row (w, 0, 1);
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), "100=/src/a.c:1 108=/src/a.c:9 10c=/src/a.c:6 "
                            "15c=/src/a.c:4 25d=/src/a.c:5 261; ");
}

static void
vliw_operations_share_an_address (struct dwarf_writer *w)
{
  if (w->encoding.version < 4)
    return;
  begin_at_100 (w, 16, 3);
  put_row (w, 2, 1);
  put_row (w, 2, 1);
  put_row (w, 2, 1);
  put_row (w, 2, 1);
  put_set_address (w, 0x200);
  put_row (w, 2, 1);
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), "100=/src/a.c:2 110=/src/a.c:3 120=/src/a.c:5 "
                            "200=/src/a.c:6 210; ");
}

static void
unknown_opcodes_are_passed (struct dwarf_writer *w)
{
  begin_at_100 (w, 1, 1);
  PUT_BYTES (&w->line, 13, 0x81, 1, 1, DW_LNS_set_column, 0x80, 1,
             DW_LNS_negate_stmt, DW_LNS_extended, 3, 0x80, 1, 1);
  put_row (w, 1, 1);
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), "100=/src/a.c:1 101=/src/a.c:2 102; ");
}

static void
files_are_joined_to_their_directories (struct dwarf_writer *w)
{
  begin_at_100 (w, 1, 1);
  PUT_BYTES (&w->line, DW_LNS_extended, 7, DW_LNE_define_file, '/', 'd', 0, 1,
             0, 0);
  for (uint8_t file = 2; file <= 5; file++)
    {
      PUT_BYTES (&w->line, DW_LNS_set_file, file);
      put_row (w, 1, 0);
    }
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), "100=/src/a.c:1 101=/src/inc/b.h:1 102=/usr/c.h:1 "
                            "103=/d:1 104=<unknown>:1 105; ");
}

static void
only_dwarf_5_has_a_file_zero (struct dwarf_writer *w)
{
  begin_at_100 (w, 1, 1);
  PUT_BYTES (&w->line, DW_LNS_set_file, 0, DW_LNS_copy);
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), w->encoding.version == 5
                                ? "100=/src/zero.c:1 101; "
                                : "100=<unknown>:1 101; ");
}

static void
rows_are_sorted_and_the_last_at_an_address_stands (struct dwarf_writer *w)
{
  begin_at_100 (w, 1, 1);
  put_row (w, 8, 1);
  put_row (w, 8, 1);
  put_set_address (w, 0xf0);
  put_row (w, 0, 1);
  put_row (w, 16, 1);
  put_row (w, 4, 0);
  put_end_sequence (w, 12);
  CHECK_TEXT (lines_of (w),
              "f0=/src/a.c:4 100=/src/a.c:5 108=/src/a.c:2 110; ");
}

static void
each_sequence_starts_afresh (struct dwarf_writer *w)
{
  begin_at_100 (w, 1, 1);
  PUT_BYTES (&w->line, DW_LNS_set_file, 3, DW_LNS_advance_line, 9);
  put_end_sequence (w, 0);
  put_end_sequence (w, 4);
  put_row (w, 1, 0);
  put_end_sequence (w, 1);
  CHECK_TEXT (lines_of (w), "1=/src/a.c:1 2; ");
}

static void
a_table_goes_to_the_first_unit_that_names_it (struct dwarf_writer *w)
{
  put_one_line (w, 0x100, 1);
  begin_unit (w, DW_LANG_C);
  end_unit (w);
  CHECK_TEXT (lines_of (w), "100=/src/a.c:1 101; ");
  CHECK_TEXT (describe_lines (&w->debug->units.items[1]), "");
}

int
main (void)
{
  RUN_IN_EACH_ENCODING (each_way_to_advance);
  RUN_IN_EACH_ENCODING (vliw_operations_share_an_address);
  RUN_IN_EACH_ENCODING (unknown_opcodes_are_passed);
  RUN_IN_EACH_ENCODING (files_are_joined_to_their_directories);
  RUN_IN_EACH_ENCODING (only_dwarf_5_has_a_file_zero);
  RUN_IN_EACH_ENCODING (rows_are_sorted_and_the_last_at_an_address_stands);
  RUN_IN_EACH_ENCODING (each_sequence_starts_afresh);
  RUN_IN_EACH_ENCODING (a_table_goes_to_the_first_unit_that_names_it);
  return tap_finish ();
}
