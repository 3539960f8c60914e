/* Damage, or passing a limit, costs one unit and names the cause.  */

#include "testsuite/unit/describe.h"
#include "testsuite/unit/dwarf_writer.h"
#include "testsuite/unit/tap.h"

#define ATTRIBUTE_LIMIT 256
#define REFERENCE_LIMIT 100
#define RANGE_LIMIT (1 << 20)

static struct dwarf_writer file = { .encoding = { 5, 8, 4 } }, *const w
                                                               = &file;

static void
begin_sound_unit (uint64_t address)
{
  put_one_line (w, address, 1);
  begin_unit (w, DW_LANG_C);
  LEAF (w, subprogram, TEXT (name, "f"), CODE (address, 1));
}

/* Leave the second unit open.  */
static void
begin (void)
{
  begin_sound_unit (1);
  end_unit (w);
  begin_sound_unit (2);
}

/* Add a third unit, and require that only the second is lost, for CAUSE; or
   none, if that is NULL.  */
static void
expect (const char *cause)
{
  size_t offset = w->unit_start;
  end_unit (w);
  begin_sound_unit (3);
  end_unit (w);
  const struct debug_unit *units = decode (w, NULL);
  CHECK_TEXT (w->damage.first_cause, cause);
  CHECK_NUMBER (w->damage.unit_count, cause != NULL);
  CHECK_NUMBER (w->damage.first_offset, cause ? offset : 0);
  CHECK_TEXT (describe_scopes (&units[0]), "f 1-2; ");
  CHECK_TEXT (describe_lines (&units[1]), cause ? "" : "2=/src/a.c:1 3; ");
  CHECK ((units[1].scope_count == 0) == (cause != NULL));
  CHECK_TEXT (describe_lines (&units[2]), "3=/src/a.c:1 4; ");
  CHECK_TEXT (describe_scopes (&units[2]), "f 3-4; ");
  dwarf_writer_clear (w);
}

struct overwrite
{
  size_t offset;
  uint8_t byte;
  const char *cause;
};

static void
unit_headers (void)
{
  static const struct overwrite cases[] = {
    { 4, 6, "unknown version" },
    { 7, 3, "bad address size" },
    { 11, 1, "bad abbreviation table" },
    { 12, 9, "bad root entry" },
  };
  for (size_t i = 0; i < ARRAY_SIZE (cases); i++)
    {
      begin ();
      w->info.items[w->unit_start + cases[i].offset] = cases[i].byte;
      expect (cases[i].cause);
    }
}

static void
line_tables (void)
{
  static const struct overwrite cases[] = {
    { 3, 1, "its line table passes the end of the section" },
    { 4, 1, "unknown line table version" },
    { 11, 1, "bad line table header" },    /* Its length.  */
    { 13, 0, "bad line table header" },    /* Operations in an instruction. */
    { 16, 0, "bad line table header" },    /* The line range.  */
    { 17, 0, "bad line table header" },    /* The opcode base.  */
    { 34, 0xff, "bad line table header" }, /* How many directories.  */
  };
  for (size_t i = 0; i < ARRAY_SIZE (cases); i++)
    {
      begin ();
      w->line.items[w->table_start + cases[i].offset] = cases[i].byte;
      expect (cases[i].cause);
    }
}

static void
line_programs (void)
{
  begin ();
  PUT_BYTES (&w->line, DW_LNS_advance_pc, 0x80);
  end_lines (w);
  expect ("bad line program");

  begin ();
  PUT_BYTES (&w->line, DW_LNS_extended, 17, DW_LNE_set_address);
  put_number (w, &w->line, 1, 16);
  end_lines (w);
  expect ("bad line program");
}

static void
entries (void)
{
  begin ();
  PUT_BYTES (&w->info, 99);
  expect ("undefined abbreviation");

  begin ();
  LEAF (w, subprogram, { DW_AT_name, 0x7f, 0, NULL });
  expect ("truncated entry or unknown form");
}

static void
references (void)
{
  begin ();
  LEAF (w, subprogram, CODE (2, 1), NUMBER (abstract_origin, ref4, 5000));
  expect ("bad reference");

  begin ();
  LEAF (w, subprogram, CODE (2, 1), NUMBER (abstract_origin, ref_addr, 5000));
  expect ("bad reference");

  begin ();
  LEAF (w, subprogram, CODE (2, 1),
        NUMBER (specification, ref4, w->info.count - w->unit_start));
  expect ("bad reference");
}

static void
range_lists (void)
{
  for (int by_index = 0; by_index < 2; by_index++)
    {
      begin ();
      PUT_BYTES (&w->rnglists, DW_RLE_offset_pair, 1, 2, 0x40);
      LEAF (w, subprogram,
            { DW_AT_ranges, by_index ? DW_FORM_rnglistx : DW_FORM_sec_offset,
              by_index, NULL });
      expect ("bad range list");
    }
}

static void
a_cut_section_costs_its_last_unit_but_padding_costs_none (void)
{
  begin ();
  end_unit (w);
  put_number (w, &w->info, 0, 7);
  decode (w, NULL);
  CHECK (w->damage.unit_count == 0 && w->debug->units.count == 2);
  w->info.count -= 8;
  CHECK_TEXT (describe_scopes (decode (w, NULL)), "f 1-2; ");
  CHECK_TEXT (w->damage.first_cause,
              "its length passes the end of the section");
  dwarf_writer_clear (w);
}

static void
the_limit_on_attributes (void)
{
  for (int excess = 0; excess < 2; excess++)
    {
      struct attribute many[ATTRIBUTE_LIMIT + 2] = { { 0 } };
      for (int i = 0; i < ATTRIBUTE_LIMIT + excess; i++)
        many[i] = (struct attribute)NUMBER (name, flag_present, 0);
      begin ();
      put_entry (w, DW_TAG_subprogram, false, many);
      expect (excess ? "bad abbreviation table" : NULL);
    }
}

static void
the_limit_on_chains_of_references (void)
{
  for (int excess = 0; excess < 2; excess++)
    {
      begin ();
      uint64_t last = LEAF (w, subprogram, TEXT (name, "f"));
      for (int i = 1; i < REFERENCE_LIMIT + excess; i++)
        last = LEAF (w, subprogram, NUMBER (specification, ref4, last));
      LEAF (w, subprogram, NUMBER (specification, ref4, last), CODE (2, 1));
      expect (excess ? "bad reference" : NULL);
    }
}

/* Let USERS functions share one list of COUNT ranges, each SIZE bytes long. */
static void
share_ranges (int count, uint8_t size, int users)
{
  begin ();
  for (int i = 0; i < count; i++)
    PUT_BYTES (&w->rnglists, DW_RLE_offset_pair, 0, size);
  PUT_BYTES (&w->rnglists, DW_RLE_end_of_list);
  for (int i = 0; i < users; i++)
    LEAF (w, subprogram, NUMBER (ranges, sec_offset, 0));
}

static void
the_limits_on_ranges (void)
{
  share_ranges (RANGE_LIMIT - 1, 1, 1);
  expect (NULL);
  share_ranges (RANGE_LIMIT, 1, 1);
  expect ("bad range list");
  share_ranges (1000, 1, 1000);
  expect ("bad range list");
}

/* Repeat the last unit, as if many named the same tables.  */
static void
expect_overspending (int copies)
{
  end_unit (w);
  size_t size = w->info.count - w->unit_start;
  VECTOR_RESERVE (&w->info, copies * size);
  for (int i = 0; i < copies; i++)
    put_bytes (&w->info, w->info.items + w->unit_start, size);
  CHECK_TEXT (describe_scopes (decode (w, NULL)), "f 1-2; ");
  CHECK_TEXT (w->damage.first_cause,
              "its tables are shared past any real use");
  dwarf_writer_clear (w);
}

static void
the_limit_on_sharing_a_range_list (void)
{
  share_ranges (10000, 0, 1);
  expect_overspending (1000);
}

static void
the_limit_on_sharing_a_directory (void)
{
  static char directory[100000];
  begin_sound_unit (1);
  end_unit (w);
  put_one_line (w, 2, 1);
  w->last_code = 9;
  begin_bare_unit (w, 0);
  memset (directory, 'd', sizeof directory - 1);
  PARENT (w, compile_unit, { DW_AT_comp_dir, DW_FORM_strp, 0, directory },
          NUMBER (stmt_list, sec_offset, w->table_start));
  PARENT (w, subprogram, CODE (2, 1));
  LEAF (w, inlined_subroutine, CODE (2, 1), NUMBER (call_file, data1, 2));
  expect_overspending (2000);
}

/* The copies make the file large enough for threads.  */
static void
the_units_past_a_limit_do_not_depend_on_timing (void)
{
  size_t counts[4];
  for (size_t i = 0; i < ARRAY_SIZE (counts); i++)
    {
      share_ranges (10000, 0, 1);
      end_unit (w);
      size_t size = w->info.count - w->unit_start;
      VECTOR_RESERVE (&w->info, 30000 * size);
      for (int copy = 0; copy < 30000; copy++)
        put_bytes (&w->info, w->info.items + w->unit_start, size);
      CHECK (w->info.count > (size_t)512 << 10);
      w->jobs = 1 + (unsigned)i;
      decode (w, NULL);
      counts[i] = w->damage.unit_count;
      CHECK (counts[i] > 0);
      CHECK_NUMBER (counts[i], counts[0]);
      dwarf_writer_clear (w);
    }
}

static void
nesting_has_no_limit (void)
{
  begin ();
  PARENT (w, inlined_subroutine, NUMBER (high_pc, implicit_const, 1));
  for (int i = 0; i < 1000000; i++)
    put_uleb (&w->info, w->last_code);
  expect (NULL);
}

int
main (void)
{
  RUN (unit_headers);
  RUN (line_tables);
  RUN (line_programs);
  RUN (entries);
  RUN (references);
  RUN (range_lists);
  RUN (a_cut_section_costs_its_last_unit_but_padding_costs_none);
  RUN (the_limit_on_attributes);
  RUN (the_limit_on_chains_of_references);
  RUN (the_limits_on_ranges);
  RUN (the_limit_on_sharing_a_range_list);
  RUN (the_limit_on_sharing_a_directory);
  RUN (the_units_past_a_limit_do_not_depend_on_timing);
  RUN (nesting_has_no_limit);
  return tap_finish ();
}
