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

/* What a random program should give, worked out as it is written.  */
struct expected
{
  struct line_row now; /* With the program's file number.  */
  VECTOR (struct line_row) rows;
};

static void
put_sleb (byte_vector *section, int64_t value)
{
  for (; value < -64 || value > 63; value >>= 7)
    PUT_BYTES (section, (uint8_t)(value | 0x80));
  PUT_BYTES (section, value & 0x7f);
}

/* Operands take from one byte to three; a file's may be padded.  */
static void
put_random_instruction (struct dwarf_writer *w, struct expected *expected)
{
  uint64_t number = random_below (UINT64_C (1) << (1 + random_below (16)));
  int lines = (int)random_below (LINE_RANGE) + LINE_BASE;
  switch (random_below (10))
    {
    case 0:
      PUT_BYTES (&w->line, DW_LNS_advance_pc);
      put_uleb (&w->line, number);
      expected->now.address += 2 * number;
      break;
    case 1:
      PUT_BYTES (&w->line, DW_LNS_advance_line);
      put_sleb (&w->line, lines * (int64_t)number);
      expected->now.line += (uint32_t)(lines * (int64_t)number);
      break;
    case 2:
      expected->now.file = 1 + number % 3;
      PUT_BYTES (&w->line, DW_LNS_set_file, expected->now.file);
      for (uint64_t padding = random_below (3); padding > 0; padding--)
        {
          VECTOR_LAST (&w->line) |= 0x80;
          PUT_BYTES (&w->line, 0);
        }
      break;
    case 3:
      PUT_BYTES (&w->line, DW_LNS_negate_stmt, DW_LNS_set_column);
      put_uleb (&w->line, number);
      break;
    case 4:
      PUT_BYTES (&w->line, 0, 2, DW_LNE_set_discriminator, (uint8_t)number);
      break;
    default:
      put_row (w, 1 + number % 9, lines);
      expected->now.address += 2 * (1 + number % 9);
      expected->now.line += (uint32_t)lines;
      if (expected->rows.count == 0
          || VECTOR_LAST (&expected->rows).file != expected->now.file
          || VECTOR_LAST (&expected->rows).line != expected->now.line)
        VECTOR_APPEND (&expected->rows, expected->now);
    }
}

static void
long_random_programs (struct dwarf_writer *w)
{
  static const char *const paths[]
      = { NULL, "/src/a.c", "/src/inc/b.h", "/usr/c.h" };
  struct expected expected = { .now = { 0x100, 1, 1 } };
  begin_lines (w, 2, 1);
  put_set_address (w, expected.now.address);
  for (int i = 0; i < 20000; i++)
    put_random_instruction (w, &expected);
  put_end_sequence (w, 1);
  end_lines (w);
  begin_unit (w, DW_LANG_C);
  end_unit (w);
  const struct debug_unit *unit = decode (w, NULL);
  CHECK_NUMBER (unit->sequences[0].high, expected.now.address + 2);
  CHECK_NUMBER (unit->sequences[0].row_count, expected.rows.count);
  size_t wrong = 0;
  for (size_t i = 0;
       i < min_u64 (expected.rows.count, unit->sequences[0].row_count); i++)
    {
      struct line_row a = unit->rows[i], b = expected.rows.items[i];
      wrong += a.address != b.address || a.line != b.line
               || strcmp (unit->files[a.file].path.text, paths[b.file]) != 0;
    }
  CHECK_NUMBER (wrong, 0);
  free (expected.rows.items);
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
  RUN_IN_EACH_ENCODING (long_random_programs);
  return tap_finish ();
}
